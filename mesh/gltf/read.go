// Package gltf reads glTF 2 files, as .gltf or .glb, and writes .glb.
//
// Reading flattens the default scene's nodes into instances. All the primitives of a glTF mesh make
// one [mesh.Mesh]. Animations, skins and morph targets are not applied. A file that requires an
// extension other than these is refused:
//
//   - EXT_mesh_gpu_instancing, with an instance's colour in _COLOR_0
//   - EXT_texture_webp
//   - KHR_materials_emissive_strength
//   - KHR_mesh_quantization
//   - KHR_texture_transform
package gltf

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/source"
)

func init() {
	meshformat.Register(meshformat.Format{
		Name: "glTF", Extensions: []string{".gltf", ".glb"}, Read: Read, MetresYUp: true, WriteExtension: ".glb", Write: Write, WritesInstances: true,
	})
}

// Read returns the default scene of a glTF or GLB file, with the meshes and materials that it uses.
func Read(fsys fs.FS, name string) (*mesh.Model, error) { return source.Load(fsys, name, parse) }

type reader struct {
	file  *source.File
	doc   *document
	isGLB bool
	model *mesh.Model

	length, work int // See maxAmplification.

	buffers   map[int][]byte    // The buffers loaded so far, by index.
	files     map[string][]byte // The files loaded so far, since buffers may share one.
	accessors map[int]*accessor
	materials map[int]materialUse
	// vertexOf maps the current primitive's vertex indices to the mesh's, plus one; 0 is unmapped. It is reused, so that many
	// primitives over one large accessor each cost only the vertices that they use.
	vertexOf []uint32
}

func parse(f *source.File) (*mesh.Model, error) {
	text, isGLB, err := readJSON(f)
	if err != nil {
		return nil, err
	}
	doc, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	for _, name := range doc.ExtensionsRequired {
		if !slices.Contains(supported, name) {
			return nil, fmt.Errorf("required extension %.80q is not supported", name)
		}
	}
	for _, name := range doc.ExtensionsUsed {
		if !slices.Contains(supported, name) {
			f.Notef("extension %.80q skipped", name)
		}
	}
	if len(doc.Animations)+len(doc.Skins) > 0 {
		f.Notef("animations and skins skipped")
	}
	r := reader{
		file: f, doc: doc, isGLB: isGLB, model: &mesh.Model{},
		buffers: map[int][]byte{}, files: map[string][]byte{},
		accessors: map[int]*accessor{}, materials: map[int]materialUse{},
	}
	r.measure()
	placements, err := r.placements()
	if err != nil {
		return nil, err
	}
	if err := r.checkSize(placements); err != nil {
		return nil, err
	}
	instances := 0
	for _, p := range placements {
		instances += p.count
	}
	r.model.Instances = make([]mesh.Instance, 0, instances)
	indices := map[int]int{} // From the file's meshes to the model's, or -1 for one without faces.
	for _, p := range placements {
		index, ok := indices[p.mesh]
		if !ok {
			index, err = r.addMesh(doc.Meshes[p.mesh], p.weldLimit())
			if err != nil {
				return nil, fmt.Errorf("mesh %d: %w", p.mesh, err)
			}
			indices[p.mesh] = index
		}
		if index >= 0 {
			p.addInstances(r.model, index)
		}
	}
	return r.model, nil
}
