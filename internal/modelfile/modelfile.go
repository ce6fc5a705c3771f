// Package modelfile writes an export, for the command line and the viewer alike.
package modelfile

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp/internal/atomicfile"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// Write is [meshfile.Write] for an export, whose mesh it may change to suit the format.
func Write(w io.Writer, name string, model *mesh.Model, create func(name string) (io.WriteCloser, error)) error {
	if strings.EqualFold(filepath.Ext(name), ".ply") {
		seamless(model.Meshes[0])
	}
	return meshfile.Write(w, name, model, create)
}

// Save writes an export and the files that go beside it, all or none.
func Save(path string, model *mesh.Model) error {
	return atomicfile.Together(func(files *atomicfile.Batch) error {
		return files.Write(path, func(w io.Writer) error {
			return Write(w, filepath.Base(path), model, func(name string) (io.WriteCloser, error) {
				return files.Create(filepath.Join(filepath.Dir(path), name))
			})
		})
	})
}
