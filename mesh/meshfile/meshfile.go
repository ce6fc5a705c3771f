// Package meshfile reads and writes models in the format that a file name's extension gives, in any
// letter case: .gltf (read only), .glb, .obj, .ply or .stl.
//
// A program that needs one format can import its package alone.
package meshfile

import (
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/scarp3d/scarp/internal/fileformat"
	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/mesh"
)

// Is reports whether [Read] knows a name's extension.
func Is(name string) bool { return meshformat.ByExtension(name).Read != nil }

// CanWrite reports whether [Write] knows a name's extension.
func CanWrite(name string) bool {
	return slices.Contains(meshformat.WriteExtensions(), fileformat.Extension(name))
}

// Read returns the model in a file: validated, welded, and with normals and, where there are UVs,
// tangents. The files that it refers to must lie in its folder or below.
func Read(fsys fs.FS, name string) (*mesh.Model, error) {
	if !Is(name) {
		return nil, fmt.Errorf("%s: not a %s file", name, fileformat.OrList(meshformat.ReadExtensions()))
	}
	return meshformat.ByExtension(name).Read(fsys, name)
}

// Write writes a model to w, in the format of a file called name.
//
// An OBJ file's materials go in files beside it, which create makes, as in obj.WriteWithMaterials.
// With a nil create they are left out.
//
// A model in survey coordinates keeps its millimetres in every format. An STL file of one is recentred:
// stl.Offset and the file's header give the offset.
func Write(w io.Writer, name string, m *mesh.Model, create func(name string) (io.WriteCloser, error)) error {
	var err error
	switch format := meshformat.ByExtension(name); {
	case !CanWrite(name):
		return fmt.Errorf("%s: can write only %s", name, meshformat.WriteList())
	case format.WriteWithMaterials != nil && create != nil:
		err = format.WriteWithMaterials(w, m, name, create)
	default:
		err = format.Write(w, m)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
