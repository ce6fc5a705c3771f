// Package meshfile reads and writes models in the format that a file name's extension gives, in any
// letter case: .gltf (read only), .glb, .obj, .ply or .stl.
//
// A program that needs one format can import its package alone.
package meshfile

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/gltf"
	"github.com/scarp3d/scarp/mesh/obj"
	"github.com/scarp3d/scarp/mesh/ply"
	"github.com/scarp3d/scarp/mesh/stl"
)

type format struct {
	read  func(fs.FS, string) (*mesh.Model, error)
	write func(io.Writer, *mesh.Model) error
}

var formats = map[string]format{
	".gltf": {read: gltf.Read},
	".glb":  {gltf.Read, gltf.Write},
	".obj":  {obj.Read, obj.Write},
	".ply":  {ply.Read, ply.Write},
	".stl":  {stl.Read, stl.Write},
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Is reports whether [Read] knows a name's extension.
func Is(name string) bool { return formats[extension(name)].read != nil }

// CanWrite reports whether [Write] knows a name's extension.
func CanWrite(name string) bool { return formats[extension(name)].write != nil }

// Read returns the model in a file: validated, welded, and with normals and, where there are UVs,
// tangents. The files that it refers to must lie in its folder or below.
func Read(fsys fs.FS, name string) (*mesh.Model, error) {
	if !Is(name) {
		return nil, fmt.Errorf("%s: not a .gltf, .glb, .obj, .ply or .stl file", name)
	}
	return formats[extension(name)].read(fsys, name)
}

// Write writes a model to w, in the format of a file called name.
//
// An OBJ file's materials go in files beside it, which create makes, as in [obj.WriteWithMaterials].
// With a nil create they are left out.
//
// A model in survey coordinates keeps its millimetres in every format. An STL file of one is recentred:
// [stl.Offset] and the file's header give the offset.
func Write(w io.Writer, name string, m *mesh.Model, create func(name string) (io.WriteCloser, error)) error {
	var err error
	switch {
	case !CanWrite(name):
		return fmt.Errorf("%s: can write only .glb, .obj, .ply or .stl", name)
	case extension(name) == ".obj" && create != nil:
		err = obj.WriteWithMaterials(w, m, name, create)
	default:
		err = formats[extension(name)].write(w, m)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
