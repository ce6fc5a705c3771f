package site

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/scarp3d/scarp/scenefile"
)

// Consent is what the command line allows to be published. A scene file may come from a stranger and can name any
// readable file, so by itself it allows only the files in its own folder.
type Consent struct {
	Input   string   // the command's argument
	Sets    []string // as key=value
	Folders []string // given with --allow
}

// outsideError lists the files that a scene would publish without consent.
type outsideError struct {
	Files   []string
	Folders []string // to suggest for --allow: the files' folders, without those nested in another
}

func (e *outsideError) Error() string {
	const maxListed = 50 // a folder of tiles may have thousands
	var files, flags []string
	for _, path := range e.Files[:min(len(e.Files), maxListed)] {
		files = append(files, Printable(path))
	}
	if len(e.Files) > maxListed {
		files = append(files, fmt.Sprintf("and %d more", len(e.Files)-maxListed))
	}
	for _, dir := range e.Folders {
		flags = append(flags, "--allow "+shellWord(dir))
	}
	return fmt.Sprintf("the scene would publish files from outside its own folder: %s; if they may go out, add %s",
		strings.Join(files, ", "), strings.Join(flags, " "))
}

// Printable quotes a name that holds a character which could disguise it on a terminal.
func Printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return strconv.Quote(name)
	}
	return name
}

var plainWord = regexp.MustCompile(`^[\w./:+-]+$`)

// shellWord quotes a path for a POSIX shell, or on Windows for both of its shells.
func shellWord(path string) string {
	switch slashed := filepath.ToSlash(path); {
	case plainWord.MatchString(slashed):
		return slashed
	case runtime.GOOS == "windows" && !strings.ContainsAny(path, "$`"):
		return `"` + slashed + `"`
	case runtime.GOOS == "windows": // PowerShell would expand those
		return "'" + strings.ReplaceAll(slashed, "'", "''") + "'"
	case Printable(path) != path:
		var escaped strings.Builder
		for _, b := range []byte(path) {
			fmt.Fprintf(&escaped, `\x%02x`, b)
		}
		return "$'" + escaped.String() + "'"
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// check returns an error unless every file, with symbolic links resolved, lies where the user has allowed.
func (c Consent) check(sources []*source) error {
	allowed, err := c.folders()
	if err != nil {
		return err
	}
	for _, s := range sources {
		if target, err := realPath(s.path); err == nil && c.namesDirectly(s) {
			allowed = append(allowed, target)
		}
	}
	var files, folders []string
	for _, s := range sources {
		allowed := allowed
		if c.namesDirectly(s) && !s.isFolder { // also allows a raster's side files, and the files that a model refers to
			allowed = append(slices.Clip(allowed), filepath.Dir(filepath.Join(s.root, s.name)))
		}
		for _, name := range s.files {
			target, err := realPath(filepath.Join(s.root, name))
			if err != nil {
				return err
			} else if slices.ContainsFunc(allowed, func(dir string) bool { return within(dir, target) }) {
				continue
			}
			files, folders = append(files, s.withReferences(target)...), append(folders, filepath.Dir(target))
			if s.isFolder && name == s.name { // it could not be listed
				folders[len(folders)-1] = target
			}
		}
	}
	if files == nil {
		return nil
	}
	return &outsideError{shortPaths(files), shortPaths(outermost(folders))}
}

// folders returns the real paths of the folders whose whole content is allowed.
func (c Consent) folders() (folders []string, err error) {
	given := c.Folders
	if c.isSceneFile() {
		given = append(slices.Clip(given), filepath.Dir(c.Input))
	}
	for _, dir := range given {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("--allow %s: there is no such folder", dir)
		}
		dir, err = realPath(dir)
		if err != nil {
			return nil, err
		}
		folders = append(folders, dir)
	}
	return folders, nil
}

func (c Consent) isSceneFile() bool {
	return strings.EqualFold(filepath.Ext(c.Input), ".toml") && scenefile.KindOf(c.Input) == scenefile.SceneFile
}

// namesDirectly reports whether the command line itself gave a source, as the input or in --set.
func (c Consent) namesDirectly(s *source) bool {
	return s.path == c.Input || slices.ContainsFunc(c.Sets, func(set string) bool {
		key, value, _ := strings.Cut(set, "=")
		setting := filepath.Ext(strings.TrimSpace(key)) // only the key's last part is compared, since an object may be given by name or by index
		return value == s.path && slices.ContainsFunc(s.keys, func(key string) bool { return filepath.Ext(key) == setting })
	})
}

// withReferences returns a file's real path and, for a model, the paths of the files that it refers to.
// Those cannot be outside the model's folder.
func (s *source) withReferences(target string) []string {
	paths := []string{target}
	if s.kind != modelSource || s.err != nil {
		return paths
	}
	root, err := os.OpenRoot(s.root)
	if err != nil {
		return paths
	}
	defer func() { _ = root.Close() }() // opened only for reading
	if read, err := meshfile.Read(root.FS(), s.name); err == nil {
		for _, name := range read.Files {
			paths = append(paths, filepath.Join(s.root, name))
		}
	}
	return paths
}

// within reports whether a real path is dir or lies below it.
func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// outermost drops the folders that lie within another of the list.
func outermost(folders []string) (outer []string) {
	for _, dir := range slices.Sorted(slices.Values(folders)) {
		if !slices.ContainsFunc(outer, func(other string) bool { return within(other, dir) }) {
			outer = append(outer, dir)
		}
	}
	return outer
}

// shortPaths sorts real paths, and makes those below the working folder relative.
func shortPaths(paths []string) (short []string) {
	workingDir, _ := realPath(".")
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if relative, _ := filepath.Rel(workingDir, path); within(workingDir, path) {
			path = relative
		}
		short = append(short, path)
	}
	return short
}
