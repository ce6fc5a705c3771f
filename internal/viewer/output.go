package viewer

import (
	"fmt"
	"image/png"
	"io"
	"path/filepath"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/atomicfile"
	"github.com/scarp3d/scarp/internal/modelfile"
	"github.com/scarp3d/scarp/internal/output"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/scarp3d/scarp/scenefile"
)

// WriteScene writes the scene, with the camera where it is now, as a TOML file that is to lie in a folder.
func (v *Viewer) WriteScene(w io.Writer, dir string) error {
	if v.want == nil {
		return errNoScene
	}
	doc := v.want.doc.Clone()
	if err := v.putCamera(doc); err != nil {
		return err
	}
	return doc.Write(w, dir)
}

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
		return fmt.Errorf("a mesh must be .glb, .obj, .ply or .stl, not %q", filepath.Ext(name))
	}
	model, err := v.export()
	if err != nil {
		return err
	}
	return modelfile.Write(w, name, model, nil)
}

func (v *Viewer) export() (*mesh.Model, error) {
	s := &v.stage
	if v.good == nil || s.renderer == nil {
		return nil, errNoScene
	}
	s.unread = false // the counts will be the export's
	return s.renderer.Export(v.scene(), scarp.ExportOptions{Width: v.width, Height: v.height})
}

func (v *Viewer) write(path string) error {
	switch {
	case extension(path) == ".toml":
		return atomicfile.Write(path, func(w io.Writer) error { return v.WriteScene(w, filepath.Dir(path)) })
	case extension(path) == ".png":
		return atomicfile.Write(path, v.Screenshot)
	case !meshfile.CanWrite(path):
		return fmt.Errorf("%s: the name must end in .toml, .png, .glb, .obj, .ply or .stl", path)
	}
	model, err := v.export()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	_, err = modelfile.Save(new(output.Guard), output.Named(path, "the exported mesh"), model)
	return err
}

// Save writes a file whole or not at all, and says so: the scene as .toml, the picture as .png, or else the mesh.
func (v *Viewer) Save(path string) (saved bool) {
	if err := v.write(path); err != nil {
		v.Fail(err)
		return false
	}
	if v.Tell("Saved " + path); extension(path) == ".toml" {
		v.want.origin.saved = path
		v.MarkSaved()
		if doc, err := scenefile.Open(path, nil); err == nil {
			v.want.origin.written = placing(doc)
		}
	}
	return true
}

// ScenePath returns the file that the scene was last saved as, or else a suggestion for one.
func (v *Viewer) ScenePath() (path string, saved bool) {
	if v.want == nil {
		return "", false
	}
	switch o := v.want.origin; {
	case o.saved != "":
		return o.saved, true
	case extension(o.input) == ".toml":
		return o.input, false
	default:
		return o.name + ".toml", false
	}
}
