package viewer

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"io"
	"path/filepath"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/atomicfile"
	"github.com/scarp3d/scarp/internal/export"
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
func (v *Viewer) ExportMesh(w io.Writer, name string) error { return v.exportMesh(w, name, nil) }

func (v *Viewer) exportMesh(w io.Writer, name string, create func(string) (io.WriteCloser, error)) error {
	s := &v.stage
	if v.good == nil || s.renderer == nil {
		return errNoScene
	} else if !meshfile.CanWrite(name) {
		return fmt.Errorf("a mesh must be .glb, .obj, .ply or .stl, not %q", filepath.Ext(name))
	}
	s.unread = false // the counts will be the export's
	model, err := s.renderer.Export(v.scene(), scarp.ExportOptions{Width: v.width, Height: v.height})
	if err != nil {
		return err
	}
	if extension(name) == ".ply" {
		export.Seamless(model.Meshes[0])
	}
	return meshfile.Write(w, name, model, create)
}

// Save writes a file whole or not at all, and says so: the scene as .toml, the picture as .png, or else the mesh.
func (v *Viewer) Save(path string) (saved bool) {
	err := atomicfile.Write(path, func(w io.Writer) error {
		switch extension(path) {
		case ".toml":
			return v.WriteScene(w, filepath.Dir(path))
		case ".png":
			return v.Screenshot(w)
		}
		if !meshfile.CanWrite(path) {
			return errors.New("the name must end in .toml, .png, .glb, .obj, .ply or .stl")
		}
		return v.exportMesh(w, filepath.Base(path), func(name string) (io.WriteCloser, error) {
			return &sideFile{path: filepath.Join(filepath.Dir(path), name)}, nil
		})
	})
	if err != nil {
		v.Fail(err)
		return false
	}
	if v.Tell("Saved " + path); extension(path) == ".toml" {
		v.want.origin.saved = path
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

// sideFile is an OBJ file's material library or one of its images. It is written whole when closed.
type sideFile struct {
	bytes.Buffer
	path string
}

func (f *sideFile) Close() error {
	return atomicfile.Write(f.path, func(w io.Writer) error {
		_, err := f.WriteTo(w)
		return err
	})
}
