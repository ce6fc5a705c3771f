package gltf

import (
	"errors"
	"fmt"
	"slices"

	schema "github.com/qmuntal/gltf"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
)

// The primitive modes that have faces. Lower values are points and lines.
const (
	modeTriangles = 4 + iota
	modeStrip
	modeFan
)

func (p *primitiveJSON) mode() int {
	if p.Mode == nil {
		return modeTriangles
	}
	return *p.Mode
}

// triangles returns how many triangles a primitive with so many indices has.
func (p *primitiveJSON) triangles(indices int) int {
	switch p.mode() {
	case modeTriangles:
		return max(indices/3, 0)
	case modeStrip, modeFan:
		return max(indices, 2) - 2
	}
	return 0
}

// triangle returns the positions of triangle i's corners in the index list.
func (p *primitiveJSON) triangle(i int) [3]int {
	switch p.mode() {
	case modeStrip:
		return [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case modeFan:
		return [3]int{i + 1, i + 2, 0}
	}
	return [3]int{3 * i, 3*i + 1, 3*i + 2}
}

// triangleCount returns the number of triangles that a primitive declares. It leaves errors for addPrimitive to report.
func (r *reader) triangleCount(p *primitiveJSON) int {
	counted, ok := p.Attributes[schema.POSITION]
	if p.Indices != nil {
		counted = *p.Indices
	}
	a, err := item(r.doc.Accessors, counted, "accessor")
	if !ok || err != nil {
		return 0
	}
	// Clamped so that a sum of counts cannot overflow.
	return p.triangles(min(a.Count, 1<<40))
}

// addMesh adds a mesh to the model and returns its index, or -1 if it has no faces.
func (r *reader) addMesh(j *meshJSON, weldLimit float64) (int, error) {
	m := &mesh.Mesh{Name: j.Name, WeldLimit: weldLimit}
	for i := range j.Primitives {
		if err := r.addPrimitive(m, &j.Primitives[i]); err != nil {
			return 0, fmt.Errorf("primitive %d: %w", i, err)
		}
	}
	if len(m.Faces) == 0 {
		return -1, nil
	}
	r.model.Meshes = append(r.model.Meshes, m)
	const flat = 0 // The crease angle that glTF prescribes where normals are missing.
	if err := r.file.Finish(m, flat, nil); err != nil {
		return 0, err
	}
	r.file.NotePrecision(m)
	return len(r.model.Meshes) - 1, nil
}

func (r *reader) addPrimitive(m *mesh.Mesh, p *primitiveJSON) error {
	if p.mode() < 0 || p.mode() > modeFan {
		return fmt.Errorf("unknown mode %d", p.mode())
	}
	if _, ok := p.Attributes[schema.POSITION]; !ok || p.mode() < modeTriangles {
		r.file.Notef("points, lines and primitives without positions skipped")
		return nil
	}
	if len(p.Targets) > 0 {
		r.file.Notef("morph targets skipped")
	}
	use, err := r.material(p.Material)
	if err != nil {
		return err
	}
	set := r.attributeSet(p.Attributes)
	position := set.open(schema.POSITION, schema.AccessorVec3)
	normal := set.open(schema.NORMAL, schema.AccessorVec3)
	tangent := set.open(schema.TANGENT, schema.AccessorVec4)
	uv := set.open(fmt.Sprint("TEXCOORD_", use.uvSet), schema.AccessorVec2)
	uv2 := set.open(schema.TEXCOORD_1, schema.AccessorVec2)
	colour := set.open(schema.COLOR_0, schema.AccessorVec3, schema.AccessorVec4)
	if set.err != nil {
		return set.err
	}
	m.HasUV, m.HasUV2, m.HasColor = m.HasUV || uv != nil, m.HasUV2 || uv2 != nil, m.HasColor || colour != nil

	indices, count, err := r.indices(p, set.count)
	if err != nil {
		return err
	}
	if len(r.vertexOf) < set.count {
		r.vertexOf = make([]uint32, max(set.count, 2*len(r.vertexOf)))
	}
	var used []uint32
	triangles := p.triangles(count)
	m.Faces = slices.Grow(m.Faces, triangles)
	m.Vertices = slices.Grow(m.Vertices, min(count, set.count))
	for t := range triangles {
		face := mesh.Face{Sides: 3, Material: use.index}
		for k, i := range p.triangle(t) {
			if indices != nil {
				i = indices.index(i)
			}
			if i >= set.count {
				return fmt.Errorf("vertex index %d is out of range (%d vertices)", i, set.count)
			}
			if r.vertexOf[i] == 0 {
				v := mesh.Vertex{Color: attribute.White}
				position.copyTo(v.Position[:], i)
				normal.copyTo(v.Normal[:], i)
				tangent.copyTo(v.Tangent[:], i)
				uv.copyTo(v.UV[:], i)
				uv2.copyTo(v.UV2[:], i)
				colour.copyTo(v.Color[:], i)
				m.Vertices = append(m.Vertices, v)
				r.vertexOf[i], used = uint32(len(m.Vertices)), append(used, uint32(i))
			}
			face.Corners[k] = r.vertexOf[i] - 1
		}
		m.Faces = append(m.Faces, face)
	}
	for _, i := range used {
		r.vertexOf[i] = 0
	}
	return nil
}

// indices returns a primitive's indices, or nil if it takes its vertices in order, and their count.
func (r *reader) indices(p *primitiveJSON, vertices int) (a *accessor, count int, err error) {
	count = vertices
	if p.Indices != nil {
		a, err = r.accessor(*p.Indices, schema.AccessorScalar)
		if err != nil {
			return nil, 0, fmt.Errorf("indices: %w", err)
		}
		if !a.unsigned || a.normalized {
			return nil, 0, errors.New("indices are not unsigned integers")
		}
		count = a.count
	}
	if p.mode() == modeTriangles && count%3 != 0 {
		return nil, 0, fmt.Errorf("%d corners do not make whole triangles", count)
	}
	return a, count, nil
}
