// Package save writes what the viewer shows to a file: the scene, a screenshot or a mesh.
package save

import (
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/internal/tool/modelfile"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/internal/tool/viewer/display"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/internal/tool/viewer/notice"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// Saver names, checks and writes output files. It has no state of its own.
type Saver struct {
	Document document.Document
	Display  *display.Display
	Notices  *notice.Board
}

// Save writes a file atomically, and tells the user: the scene as .toml, the picture as .png, or else the mesh.
// The front end must have asked before it replaces any file but the scene's own. If nothing is saved,
// there is an error notice or a [document.Files.Question].
func (s Saver) Save(path string) (saved bool) {
	notes, err := s.write(path)
	if err == nil {
		s.Notices.Tell(strings.Join(append([]string{"Saved " + path}, notes...), "\n"))
	} else if !errors.Is(err, document.ErrQuestion) {
		s.Notices.Fail(err)
	}
	return err == nil
}

// Check returns an error if [Saver.Save] would refuse a path, for its extension or because the scene reads that file.
func (s Saver) Check(path string) error {
	switch extension := document.Extension(path); {
	case s.Document.History.Current() == nil:
		return document.ErrNoScene
	case extension != ".toml" && extension != ".png" && !meshfile.CanWrite(path):
		return fmt.Errorf("%s: the name must end in .toml, .png, %s", path, meshformat.WriteList())
	}
	return s.Document.Files.Guard().Check(outputAt(path))
}

func (s Saver) write(path string) (notes []string, err error) {
	if err := s.Check(path); err != nil {
		return nil, err
	}
	files := s.Document.Files
	switch document.Extension(path) {
	case ".toml":
		return nil, files.Save(outputAt(path))
	case ".png":
		return nil, files.Guard().Write(outputAt(path), s.WriteScreenshot)
	}
	model, err := s.Display.Mesh(meshformat.ByExtension(path).WritesInstances)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	notes, err = modelfile.Save(files.Guard(), outputAt(path), model)
	return slices.Concat(model.Notes, notes), err
}

// outputAt describes a path that the user has chosen, and so may be replaced.
func outputAt(path string) output.File {
	switch document.Extension(path) {
	case ".toml":
		return output.File{Path: path, Role: "the saved scene", Named: true, Updates: true}
	case ".png":
		return output.Named(path, "the screenshot")
	}
	return output.Named(path, "the exported mesh")
}

// WriteScreenshot writes the picture as a PNG file, without the controls.
func (s Saver) WriteScreenshot(w io.Writer) error {
	picture, err := s.Display.Image()
	if err != nil {
		return err
	}
	return png.Encode(w, picture)
}

// WriteMesh writes the whole surface, in the detail of the picture, in the format of a file's name. An OBJ file gets no materials.
func (s Saver) WriteMesh(w io.Writer, name string) error {
	if !meshfile.CanWrite(name) {
		return fmt.Errorf("a mesh must be %s, not %q", meshformat.WriteList(), filepath.Ext(name))
	}
	model, err := s.Display.Mesh(meshformat.ByExtension(name).WritesInstances)
	if err != nil {
		return err
	}
	if err := modelfile.Write(w, name, model, nil); err != nil {
		return err
	}
	if notes := slices.Concat(model.Notes, modelfile.Notes(name, model)); len(notes) > 0 {
		s.Notices.Tell(strings.Join(notes, "\n"))
	}
	return nil
}

// SuggestedName returns a file name, with no folder, for the scene (".toml"), a screenshot (".png") or an exported mesh.
// The last two never share a name with a file that the scene reads, in any letter case or with any extension.
func (s Saver) SuggestedName(extension string) string {
	name, inputs := "scene", s.Document.Files.Watched()
	if current := s.Document.History.Current(); current != nil {
		name, inputs = current.Source.Title(), append(inputs, current.Source.Input) // Watched leaves out a URL
	}
	if extension == ".toml" {
		return name + extension
	}
	suffix := "-export"
	if extension == ".png" {
		suffix = "-screenshot"
	}
	stem := name
	clashes := func(path string) bool {
		return !document.IsBuiltIn(path) && strings.EqualFold(document.NameOf(path), stem)
	}
	for n := 1; slices.ContainsFunc(inputs, clashes); n++ {
		stem = name + suffix
		if n > 1 {
			stem = fmt.Sprint(stem, "-", n)
		}
	}
	return stem + extension
}

// FreeName returns a path, with a number added if a file is already there.
func FreeName(path string) string {
	for n := 1; ; n++ {
		if _, err := os.Lstat(output.Numbered(path, n)); err != nil {
			return output.Numbered(path, n)
		}
	}
}
