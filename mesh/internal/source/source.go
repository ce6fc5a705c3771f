// Package source holds what the mesh readers share. [Load] gives a reader a [File], through which it reaches the model's other
// files and images within the limits, and leaves notes. A [Builder] collects geometry, and [File.Finish] generates missing normals
// and tangents.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/mesh"
)

const maxNotes = 100

// File is a model's main file. It also gives access to the files that the model refers to.
type File struct {
	Name string // In the file system.
	Size int    // In bytes. Nothing is loaded up front, so that a reader can reject a large file from its header.

	fsys   fs.FS
	used   map[string]bool
	notes  []string
	images map[string]*mesh.Texture
	pixels int
}

// Load calls parse on a file and validates the resulting model. Errors name the file.
func Load(fsys fs.FS, name string, parse func(*File) (*mesh.Model, error)) (*mesh.Model, error) {
	f := &File{Name: name, fsys: fsys, used: map[string]bool{name: true}, images: map[string]*mesh.Texture{}}
	m, err := f.load(parse)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	m.Files, m.Notes = slices.Sorted(maps.Keys(f.used)), f.notes
	return m, nil
}

func (f *File) load(parse func(*File) (*mesh.Model, error)) (m *mesh.Model, err error) {
	f.Size, err = f.SizeOf(f.Name)
	if err != nil {
		return nil, err
	}
	if f.Size == 0 {
		return nil, errors.New("the file is empty")
	}
	m, err = parse(f)
	if err != nil {
		return nil, err
	}
	if err := m.Validate(); err != nil {
		return nil, err
	}
	if m.Triangles() == 0 {
		return nil, errors.New("no faces: points, lines and curves cannot be drawn")
	}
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
