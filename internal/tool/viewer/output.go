package viewer

import (
	"errors"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/internal/tool/modelfile"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// Screenshot writes the picture as a PNG file, without the controls, and with as many samples as the scene asks of a still.
func (v *Viewer) Screenshot(w io.Writer) error {
	s := &v.stage
	if v.good == nil || s.renderer == nil {
		return errNoScene
	}
	picture, err := s.renderer.Image(v.scene(), v.view, v.width, v.height)
	if err != nil {
		return err
	}
	return png.Encode(w, picture)
}

// ExportMesh writes the whole surface, in the detail of the picture, in the format of a file's name. An OBJ file has no materials.
func (v *Viewer) ExportMesh(w io.Writer, name string) error {
	if !meshfile.CanWrite(name) {
		return fmt.Errorf("a mesh must be %s, not %q", meshformat.WriteList(), filepath.Ext(name))
	}
	model, err := v.export()
	if err != nil {
		return err
	}
	if err := modelfile.Write(w, name, model, nil); err != nil {
		return err
	}
	if notes := modelfile.Notes(name, model); notes != nil {
		v.Tell(strings.Join(notes, "\n"))
	}
	return nil
}

func (v *Viewer) export() (*mesh.Model, error) {
	s := &v.stage
	if v.good == nil || s.renderer == nil {
		return nil, errNoScene
	}
	s.unread = false // the counts will be the export's
	return s.renderer.Export(v.scene(), scarp.ExportOptions{Width: v.width, Height: v.height})
}

// guard knows every file that the scene reads.
func (v *Viewer) guard() *output.Guard {
	guard := new(output.Guard)
	for _, s := range []*step{v.want, v.shown.step} {
		if guard.ReadsDocument(s.origin.input, s.doc); s.origin.file != nil {
			guard.ReadsDocument(s.origin.file.path, s.doc)
		}
	}
	guard.ReadsBuild(v.shown.Build)
	return guard
}

// outputAt takes the user to have agreed that any file at a path be replaced.
func outputAt(path string) output.File {
	switch extension(path) {
	case ".toml":
		return output.File{Path: path, Role: "the saved scene", Named: true, Updates: true}
	case ".png":
		return output.Named(path, "the screenshot")
	}
	return output.Named(path, "the exported mesh")
}

// CheckSave returns an error if [Viewer.Save] would refuse a path: for its extension, or as that of a file that the scene reads.
func (v *Viewer) CheckSave(path string) error {
	switch kind := extension(path); {
	case v.want == nil:
		return errNoScene
	case kind != ".toml" && kind != ".png" && !meshfile.CanWrite(path):
		return fmt.Errorf("%s: the name must end in .toml, .png, %s", path, meshformat.WriteList())
	}
	return v.guard().Check(outputAt(path))
}

func (v *Viewer) write(path string) (notes []string, err error) {
	if err := v.CheckSave(path); err != nil {
		return nil, err
	}
	switch extension(path) {
	case ".toml":
		return nil, v.saveScene(v.guard(), outputAt(path))
	case ".png":
		return nil, v.guard().Write(outputAt(path), v.Screenshot)
	}
	model, err := v.export()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return modelfile.Save(v.guard(), outputAt(path), model)
}

// Save writes a file whole or not at all, and says so: the scene as .toml, the picture as .png, or else the mesh.
// The front end has asked before it replaces any but the scene's own file. If nothing is saved, there is an error or a [Viewer.Question].
func (v *Viewer) Save(path string) (saved bool) {
	notes, err := v.write(path)
	if err == nil {
		v.Tell(strings.Join(append([]string{"Saved " + path}, notes...), "\n"))
	} else if !errors.Is(err, errAsked) {
		v.Fail(err)
	}
	return err == nil
}
