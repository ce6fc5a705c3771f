// Package export holds what the mesh writers share: validation, flattening of instances, double-precision positions and encoded
// images.
package export

import (
	"errors"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
)

// BufferSize is how many bytes writers gather before each write.
const BufferSize = 1 << 16

// Check refuses a model that would make a broken file, before anything is written.
func Check(m *mesh.Model) error {
	if err := m.Validate(); err != nil {
		return err
	}
	if m.Triangles() == 0 {
		return errors.New("the model has no faces to write")
	}
	lo, hi := m.Bounds()
	if !(max(-slices.Min(lo[:]), slices.Max(hi[:])) <= math.MaxFloat32) {
		return errors.New("the model's instances reach beyond the range of single precision")
	}
	return nil
}

// HasNormals reports whether any vertex has a normal.
func HasNormals(m *mesh.Mesh) bool {
	for i := range m.Vertices {
		if m.Vertices[i].Normal != [3]float32{} {
			return true
		}
	}
	return false
}

// Transformed returns a mesh with a transform applied. If the transform mirrors, the faces are reversed so that they still face
// out. The result may be m itself, and must not be modified.
func Transformed(m *mesh.Mesh, t mesh.Transform) *mesh.Mesh {
	if t == mesh.Identity() {
		return m
	}
	x, y, z := vec.V3{X: t[0], Y: t[1], Z: t[2]}, vec.V3{X: t[4], Y: t[5], Z: t[6]}, vec.V3{X: t[8], Y: t[9], Z: t[10]}
	linear := [3]vec.V3{x, y, z}
	// The cofactors are the inverse transpose times the determinant, and exist where that is zero.
	cofactors := [3]vec.V3{y.Cross(z), z.Cross(x), x.Cross(y)}
	placed := *m
	placed.Faces = OrientedFaces(m.Faces, t)
	sign := 1.0
	if t.Determinant() < 0 {
		sign = -1
	}
	placed.Vertices = slices.Clone(m.Vertices)
	for i := range placed.Vertices {
		v := &placed.Vertices[i]
		v.Position = times(linear, v.Position).Add(vec.V3{X: t[12], Y: t[13], Z: t[14]}).Float32()
		v.Normal = attribute.Direction(times(cofactors, v.Normal).Scale(sign))
		tangent := attribute.Direction(times(linear, [3]float32(v.Tangent[:3])))
		v.Tangent = [4]float32{tangent[0], tangent[1], tangent[2], v.Tangent[3] * float32(sign)}
	}
	return &placed
}

// OrientedFaces returns the faces, reversed if the transform mirrors.
func OrientedFaces(faces []mesh.Face, t mesh.Transform) []mesh.Face {
	if t.Determinant() < 0 {
		faces = slices.Clone(faces)
		for i := range faces {
			slices.Reverse(faces[i].Corners[1:faces[i].Sides])
		}
	}
	return faces
}

func times(columns [3]vec.V3, p [3]float32) vec.V3 {
	v := attribute.Widen(p)
	return columns[0].Scale(v.X).Add(columns[1].Scale(v.Y)).Add(columns[2].Scale(v.Z))
}
