package site

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/output"
)

const fileRole = "a file of the site"

// CheckFolder returns an error if a file that Scarp did not write has the name of one of the page's files.
// It lets a command fail before any long work.
func CheckFolder(dir string) error {
	earlier := readRecord(dir)
	path := filepath.Join(dir, recordName)
	if _, err := os.Lstat(path); err == nil && !output.Sealed(path) {
		return &output.ForeignError{File: output.File{Path: path, Role: fileRole}}
	}
	for _, name := range append(webFiles(), manifestName, stillName, wasmName, runtimeName) {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil && earlier[name] == "" && (earlier == nil || !isAppearanceFile(name)) {
			return &output.ForeignError{File: output.File{Path: path, Role: fileRole}}
		}
	}
	return nil
}

// isAppearanceFile reports whether a file affects only the page's appearance, so that the user's version works with any release.
func isAppearanceFile(name string) bool {
	return !strings.HasPrefix(name, sceneFolder+"/") && slices.Contains([]string{".html", ".css", ".svg", ".jpg"}, path.Ext(name))
}

// installation moves a staged site into the output folder, working around the files there that it may not replace.
// All names are paths within the site, with forward slashes.
type installation struct {
	ctx   context.Context
	dir   string
	guard *output.Guard

	earlier record                // of the site that is being replaced, or nil
	present map[string]string     // a cache of the checksums of the folder's current files
	staged  map[string]stagedFile // the new site's files, by final name
	removed []string              // obsolete files that the batch deletes
	report  Report
}

type stagedFile struct{ path, checksum string }

// action is what to do with one staged file, given what the folder has under its name.
type action int

const (
	write     action = iota // the name is free, or holds an unchanged file of Scarp's
	upToDate                // the existing file has the same content
	keepUsers               // the existing file is the user's, and the site works with it
	blocked                 // the existing file is the user's or an input, and the site would not work with it
)

func (in *installation) path(name string) string { return filepath.Join(in.dir, name) }

func (in *installation) checksum(name string) string {
	if _, known := in.present[name]; !known {
		in.present[name] = checksum(in.path(name))
	}
	return in.present[name]
}

// file describes a name to the guard. Its checksum is not cached, since the guard checks again just before the commit.
func (in *installation) file(name string) output.File {
	return output.File{Path: in.path(name), Role: fileRole, Ours: func(path string) bool {
		return in.earlier[name] != "" && checksum(path) == in.earlier[name]
	}}
}

func (in *installation) decide(name string, f stagedFile) action {
	_, err := os.Lstat(in.path(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return write
	case in.checksum(name) == f.checksum:
		return upToDate
	case err == nil && in.guard.Check(in.file(name)) == nil:
		return write
	case err == nil && (isAppearanceFile(name) || in.earlier[name] == f.checksum): // or Scarp's version has not changed since the user edited it
		return keepUsers
	}
	return blocked
}

// install adds to a batch the writes and removals that turn the folder into the staged site.
func (in *installation) install(files *output.Batch, stage string, m manifest) error {
	in.earlier, in.present, in.staged = readRecord(in.dir), map[string]string{}, map[string]stagedFile{}
	sizes, err := sizesIn(stage)
	if err != nil {
		return err
	}
	scene := map[string]stagedFile{}
	for name := range sizes {
		f := stagedFile{filepath.Join(stage, name), checksum(filepath.Join(stage, name))}
		if inScene, ok := strings.CutPrefix(name, sceneFolder+"/"); ok {
			scene[inScene] = f
		} else {
			in.staged[name] = f
		}
	}
	if err := in.placeScene(scene, &m); err != nil {
		return err
	}
	text, err := json.MarshalIndent(m, "", "  ")
	if err == nil {
		err = folder{in.ctx, stage}.writeBytes(manifestName, text)
	}
	if err != nil {
		return err
	}
	in.staged[manifestName] = stagedFile{filepath.Join(stage, manifestName), checksumOf(text)}
	in.stageAlternativePage()
	in.noteStrayFiles(stage)

	in.report.Files = map[string]int64{}
	written := record{}
	for _, name := range slices.Sorted(maps.Keys(in.staged)) {
		written[name], err = in.put(files, name)
		if err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.earlier)) {
		if _, stays := in.staged[name]; !stays && in.removeObsolete(files, name) {
			written[name] = in.earlier[name]
		}
	}
	text, err = written.encode()
	if err != nil {
		return err
	}
	in.report.Files[recordName] = int64(len(text))
	return files.Write(output.File{Path: in.path(recordName), Role: fileRole}, func(w io.Writer) error { _, err := w.Write(text); return err })
}

// placeScene chooses free names for the scene's files, and records them in the manifest. If the scene file's name is
// blocked, it is numbered. If any other name is blocked, the whole scene moves into a numbered subfolder.
func (in *installation) placeScene(scene map[string]stagedFile, m *manifest) error {
	const maxAttempts = 100
	sceneFile := m.Scene
	for n := 1; n <= maxAttempts; n++ {
		prefix, placed := "", map[string]stagedFile{}
		if n > 1 {
			prefix = strconv.Itoa(n) + "/"
		}
		for name, f := range scene {
			free := prefix + name
			for k := 2; name == sceneFile && k <= maxAttempts && in.decide(sceneFolder+"/"+free, f) == blocked; k++ {
				free = prefix + output.Numbered(name, k)
			}
			if name == sceneFile {
				m.Scene = free
			}
			if in.decide(sceneFolder+"/"+free, f) != blocked {
				placed[free] = f
			}
		}
		if len(placed) < len(scene) {
			continue
		}
		m.Files = map[string]int64{}
		for name, f := range placed {
			in.staged[sceneFolder+"/"+name], m.Files[name] = f, in.finalSize(sceneFolder+"/"+name, f)
		}
		return nil
	}
	return &output.ForeignError{File: in.file(sceneFolder)}
}

// finalSize returns the size in bytes of the file that the site will have under a name: the staged one, or the user's.
func (in *installation) finalSize(name string, f stagedFile) int64 {
	if in.decide(name, f) == keepUsers {
		f.path = in.path(name)
	}
	if info, err := os.Stat(f.path); err == nil {
		return info.Size()
	}
	return 0
}

var elementID = regexp.MustCompile(` id="[^"]+"`)

// stageAlternativePage stages Scarp's page under a free name too, if the user's page lacks elements that the scripts need.
func (in *installation) stageAlternativePage() {
	page := in.staged[pageName]
	if in.decide(pageName, page) != keepUsers {
		return
	}
	ours, _ := os.ReadFile(page.path)
	theirs, _ := os.ReadFile(in.path(pageName))
	if !slices.ContainsFunc(elementID.FindAll(ours, -1), func(id []byte) bool { return !bytes.Contains(theirs, id) }) {
		return
	}
	name := pageName
	for n := 2; in.decide(name, page) >= keepUsers; n++ {
		name = output.Numbered(pageName, n)
	}
	in.staged[name] = page
	in.notef("%s lacks parts of the page that this Scarp writes, so it may not work; the new page is %s", in.path(pageName), in.path(name))
}

// put adds a staged file to the batch if it is needed, and returns the checksum to record.
func (in *installation) put(files *output.Batch, name string) (string, error) {
	f := in.staged[name]
	in.report.Files[name] = in.finalSize(name, f)
	switch in.decide(name, f) {
	case upToDate:
		return f.checksum, nil
	case keepUsers:
		in.notef("%s is kept, since Scarp did not write it as it is; delete it to get Scarp's own", in.path(name))
		if earlier, known := in.earlier[name]; known {
			return earlier, nil
		}
		return f.checksum, nil
	case blocked:
		if err := in.guard.Check(in.file(name)); err != nil {
			return "", err
		}
		return "", &output.ForeignError{File: in.file(name)}
	}
	if err := files.Folder(filepath.Dir(in.path(name))); err != nil {
		return "", err
	}
	return f.checksum, files.Write(in.file(name), func(w io.Writer) error { return copyStream(cancellableWriter{in.ctx, w}, f.path) })
}

// removeObsolete removes a file that only the earlier site had. It reports true if the file may not be removed.
func (in *installation) removeObsolete(files *output.Batch, name string) (stays bool) {
	if _, err := os.Lstat(in.path(name)); err != nil {
		return false
	}
	err := in.guard.Check(in.file(name))
	if err == nil && files.Remove(in.file(name)) == nil {
		in.removed = append(in.removed, name)
		return false
	}
	why := "it has been changed"
	if errors.As(err, new(*output.ClashError)) {
		why = "it is an input"
	}
	in.notef("%s is no longer part of the site, but is kept since %s; move it away unless it may be published", in.path(name), why)
	return true
}

// noteStrayFiles warns of files that are not part of the site but would be uploaded with it. It looks only in the
// scene's folder, and for temporary files left by a run that was killed.
func (in *installation) noteStrayFiles(stage string) {
	_ = fs.WalkDir(os.DirFS(in.dir), ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read is not published
		_, isStaged := in.staged[name]
		switch inScene := strings.HasPrefix(name+"/", sceneFolder+"/"); {
		case err != nil || name == "." || entry.IsDir() && inScene:
			return nil
		case !isStaged && in.earlier[name] == "" && (inScene || strings.HasPrefix(name, ".scarp-")) && name != filepath.Base(stage):
			in.notef("%s is no part of the site, but would go out with it; move it away unless it may be published", Printable(in.path(name)))
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
}

func (in *installation) removeEmptyFolders() {
	for _, name := range in.removed {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if info, err := os.Lstat(in.path(dir)); err != nil || !info.IsDir() || os.Remove(in.path(dir)) != nil {
				break
			}
		}
	}
}

func (in *installation) notef(format string, args ...any) {
	in.report.Notes = append(in.report.Notes, fmt.Sprintf(format, args...))
}
