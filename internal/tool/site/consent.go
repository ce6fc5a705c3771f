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

// Consent is what the command line says may be published. A scene file may be a stranger's, and can name any file
// that its user can read, so by itself it vouches only for its own folder.
type Consent struct {
	Input   string
	Sets    []string // as key=value
	Folders []string // of --allow
}

// outsideError lists the files that a scene would publish without consent.
type outsideError struct {
	Files   []string
	Folders []string // the fewest of the files' own folders that hold them all
}

func (e *outsideError) Error() string {
	const most = 50 // a folder of tiles may have thousands
	var files, flags []string
	for _, path := range e.Files[:min(len(e.Files), most)] {
		files = append(files, Printable(path))
	}
	if len(e.Files) > most {
		files = append(files, fmt.Sprintf("and %d more", len(e.Files)-most))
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

// check returns an error unless every file really lies, past any links, where the user has allowed.
func (c Consent) check(sources []*source) error {
	allowed, err := c.folders()
	if err != nil {
		return err
	}
	for _, s := range sources {
		if target, err := realPath(s.path); err == nil && c.names(s) {
			allowed = append(allowed, target)
		}
	}
	var files, folders []string
	for _, s := range sources {
		allowed := allowed
		if c.names(s) && !s.isFolder { // and with it its side files, or what a model refers to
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

// folders returns the real paths of those that are allowed whole.
func (c Consent) folders() (folders []string, err error) {
	given := c.Folders
	if c.isSceneFile() {
		given = append(slices.Clip(given), filepath.Dir(c.Input))
	}
	for _, dir := range given {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("--allow %s: there is no such folder", dir)
		}
		if dir, err = realPath(dir); err != nil {
			return nil, err
		}
		folders = append(folders, dir)
	}
	return folders, nil
}

func (c Consent) isSceneFile() bool {
	return strings.EqualFold(filepath.Ext(c.Input), ".toml") && scenefile.KindOf(c.Input) == scenefile.SceneFile
}

// names reports whether the command line itself gave a source.
func (c Consent) names(s *source) bool {
	return s.path == c.Input || slices.ContainsFunc(c.Sets, func(set string) bool {
		key, value, _ := strings.Cut(set, "=")
		setting := filepath.Ext(strings.TrimSpace(key)) // the rest may be spelt otherwise, as an object's name is for its index
		return value == s.path && slices.ContainsFunc(s.keys, func(key string) bool { return filepath.Ext(key) == setting })
	})
}

// withReferences adds to a model's real path those of the files that it refers to, none of which can be outside its folder.
func (s *source) withReferences(target string) []string {
	paths := []string{target}
	if s.kind != model || s.err != nil {
		return paths
	}
	root, err := os.OpenRoot(s.root)
	if err != nil {
		return paths
	}
	defer func() { _ = root.Close() }() // only read from
	if read, err := meshfile.Read(root.FS(), s.name); err == nil {
		for _, name := range read.Files {
			paths = append(paths, filepath.Join(s.root, name))
		}
	}
	return paths
}

// within reports whether a real path is another, or lies below it.
func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func outermost(folders []string) (outer []string) {
	for _, dir := range slices.Sorted(slices.Values(folders)) {
		if !slices.ContainsFunc(outer, func(other string) bool { return within(other, dir) }) {
			outer = append(outer, dir)
		}
	}
	return outer
}

// shortPaths sorts real paths, and spells those below the working folder from there.
func shortPaths(paths []string) (short []string) {
	here, _ := realPath(".")
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if relative, _ := filepath.Rel(here, path); within(here, path) {
			path = relative
		}
		short = append(short, path)
	}
	return short
}
