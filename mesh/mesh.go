package mesh

import (
	"fmt"
	"math"

	"github.com/scarp3d/scarp/mesh/internal/blocks"
)

// Vertex is a corner of one or more faces, in the mesh's own space.
type Vertex struct {
	Position, Normal [3]float32
	// Tangent points along increasing U. Its fourth component is the handedness, 1 or -1: as in glTF, the bitangent is
	// cross(Normal, Tangent) times that, and points towards the top of the image.
	Tangent [4]float32
	// UV has its origin at the top left of the image, as in glTF.
	UV [2]float32
	// UV2 is a second UV set, for lightmaps. Faces within one of its islands must not overlap.
	UV2 [2]float32
	// Color is linear RGB and alpha. It is white where the source has none.
	Color [4]float32
}

// Face is a triangle or a quad, counter-clockwise from the front.
type Face struct {
	Corners  [4]uint32 // Indices into Mesh.Vertices. A triangle leaves the last unused.
	Sides    int       // 3 or 4.
	Material int       // An index into Model.Materials, or -1 for none.
}

// Mesh is one surface. Faces of different materials share a mesh, so that it can be displaced
// without tearing between them.
type Mesh struct {
	Name            string
	Vertices        []Vertex
	Faces           []Face
	HasUV, HasColor bool
	HasUV2          bool
	// Origin is zero unless the mesh was read in survey coordinates (such as UTM), which are too large for float32. Then it is the
	// point, in those coordinates, that positions are relative to. It is only a record: the instance's transform is what moves the
	// mesh there.
	Origin [3]float64
	// WeldLimit, if above 0, caps the distance by which [Mesh.Weld] may move a vertex. Readers set it for a mesh in survey
	// coordinates, where a millionth of the size can exceed a millimetre.
	WeldLimit float64
}

// Validate reports the first value that cannot be drawn: a number that is not finite, a corner
// out of range, or a face that is neither a triangle nor a quad. Degenerate and non-manifold faces
// are legal. The other methods of Mesh expect a mesh that passes.
func (m *Mesh) Validate() error {
	if err := blocks.FirstError(len(m.Vertices), m.validateVertices); err != nil {
		return err
	}
	return blocks.FirstError(len(m.Faces), m.validateFaces)
}

func (m *Mesh) validateVertices(start, end int) error {
	for i := start; i < end; i++ {
		v := &m.Vertices[i]
		// A sum is finite only if all its terms are, and is quicker to check.
		sum := (v.Position[0] + v.Position[1] + v.Position[2]) + (v.Normal[0] + v.Normal[1] + v.Normal[2]) +
			(v.Tangent[0] + v.Tangent[1] + v.Tangent[2] + v.Tangent[3]) + (v.UV[0] + v.UV[1] + v.UV2[0] + v.UV2[1]) +
			(v.Color[0] + v.Color[1] + v.Color[2] + v.Color[3])
		switch {
		case math.Abs(float64(sum)) <= math.MaxFloat32:
		case !finite(v.Position[:]):
			return fmt.Errorf("vertex %d: position %v is not finite", i, v.Position)
		case !finite(v.Normal[:]):
			return fmt.Errorf("vertex %d: normal %v is not finite", i, v.Normal)
		case !finite(v.Tangent[:]):
			return fmt.Errorf("vertex %d: tangent %v is not finite", i, v.Tangent)
		case !finite(v.UV[:]):
			return fmt.Errorf("vertex %d: UV %v is not finite", i, v.UV)
		case !finite(v.UV2[:]):
			return fmt.Errorf("vertex %d: second UV %v is not finite", i, v.UV2)
		case !finite(v.Color[:]):
			return fmt.Errorf("vertex %d: colour %v is not finite", i, v.Color)
		}
	}
	return nil
}

func (m *Mesh) validateFaces(start, end int) error {
	for i := start; i < end; i++ {
		f := &m.Faces[i]
		if f.Sides != 3 && f.Sides != 4 {
			return fmt.Errorf("face %d has %d sides, not 3 or 4", i, f.Sides)
		}
		for _, c := range f.Corners[:f.Sides] {
			if int(c) >= len(m.Vertices) {
				return fmt.Errorf("face %d: vertex index %d is out of range (%d vertices)", i, c, len(m.Vertices))
			}
		}
	}
	return nil
}

// Triangles returns the number of triangles, with a quad counted as two.
func (m *Mesh) Triangles() int {
	n := 0
	for i := range m.Faces {
		n += m.Faces[i].Sides - 2
	}
	return n
}

// usedVertices marks the vertices that belong to a face.
func (m *Mesh) usedVertices() []bool {
	used := make([]bool, len(m.Vertices))
	for i := range m.Faces {
		f := &m.Faces[i]
		for _, c := range f.Corners[:f.Sides] {
			used[c] = true
		}
	}
	return used
}

func finite[F float32 | float64](values []F) bool {
	for _, v := range values {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return false
		}
	}
	return true
}
