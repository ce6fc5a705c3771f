// Package source is what the mesh readers share: limits, access to a model's files and images,
// notes, and the last steps that make a mesh ready to draw.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/mesh"
)

// Limits on one model. docs/meshes.md lists them for users.
const (
	MaxFileBytes = 2 << 30
	MaxTriangles = 50_000_000 // As stored: instances of a mesh count once.
	MaxVertices  = 3 * MaxTriangles
	MaxInstances = 1_000_000
	MaxNodeDepth = 1000
	maxImageSide = 16384
	maxPixels    = 1 << 30 // Of all images together.
	maxNotes     = 100
)

// File is a model's main file, and the way to those beside it.
type File struct {
	Name string // In the file system.
	Data []byte

	fsys   fs.FS
	notes  []string
	images map[string]*mesh.Texture
	pixels int
}

// Load reads a file and has parse turn it into a model. Errors name the file.
func Load(fsys fs.FS, name string, parse func(*File) (*mesh.Model, error)) (*mesh.Model, error) {
	data, err := readFile(fsys, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) == 0 {
		return nil, fmt.Errorf("%s: the file is empty", name)
	}
	f := &File{Name: name, Data: data, fsys: fsys, images: map[string]*mesh.Texture{}}
	m, err := parse(f)
	if err == nil {
		err = m.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if m.Triangles() == 0 {
		return nil, fmt.Errorf("%s: no faces: points, lines and curves cannot be drawn", name)
	}
	m.Notes = f.notes
	return m, nil
}

// Stem returns the file's name without its folder and extension.
func (f *File) Stem() string { return strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)) }

// Notef records something guessed or skipped, once.
func (f *File) Notef(format string, args ...any) {
	if len(f.notes) > maxNotes {
		return
	}
	note := fmt.Sprintf(format, args...)
	if slices.Contains(f.notes, note) {
		return
	}
	if len(f.notes) == maxNotes {
		note = "further notes are left out"
	}
	f.notes = append(f.notes, note)
}

// Resolve returns the name of the file that a reference in the file called from points to.
// It refuses to leave the model's folder.
func (f *File) Resolve(from, reference string) (string, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	name := path.Join(path.Dir(from), reference)
	folder := path.Dir(f.Name)
	absolute := path.IsAbs(reference) || strings.Contains(reference, ":")
	if absolute || !fs.ValidPath(name) || (folder != "." && !strings.HasPrefix(name, folder+"/")) {
		return "", errors.New("not a path inside the model's folder")
	}
	return name, nil
}

// Locate is Resolve for formats whose writers leave in paths from their own machine. Where the path
// leads nowhere, it takes a file of the same base name beside from, with a note.
func (f *File) Locate(from, reference string) (string, error) {
	name, err := f.existing(from, reference)
	if err == nil {
		return name, nil
	}
	beside, besideErr := f.existing(from, reference[strings.LastIndexAny(reference, `/\`)+1:])
	if besideErr != nil {
		return "", err
	}
	f.Notef("%.200q: %v; using %q", reference, err, beside)
	return beside, nil
}

func (f *File) existing(from, reference string) (string, error) {
	name, err := f.Resolve(from, reference)
	if err != nil {
		return "", err
	}
	_, err = fs.Stat(f.fsys, name)
	return name, cause(err)
}

// Read returns the contents of a file named by Resolve or Locate. Errors do not repeat the name.
func (f *File) Read(name string) ([]byte, error) { return readFile(f.fsys, name) }

func readFile(fsys fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > MaxFileBytes:
		return nil, fmt.Errorf("%d bytes is over the limit of %d", info.Size(), MaxFileBytes)
	}
	data, err := fs.ReadFile(fsys, name)
	return data, cause(err)
}

// cause strips the operation and path from an error, since callers name the file themselves.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// CheckCount refuses a count of things that is over its limit.
func CheckCount(things string, count, limit int) error {
	if count > limit {
		return fmt.Errorf("%d %s is over the limit of %d", count, things, limit)
	}
	return nil
}
