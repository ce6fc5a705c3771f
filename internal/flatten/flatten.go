// Package flatten applies an instance's transform and colour to its mesh, and merges a model's instances into one mesh.
package flatten

import (
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// maxMerged is the most triangles that are merged into one mesh.
const maxMerged = 10_000_000

// Model returns a valid model as one mesh, whose faces keep their materials' indices. It may be the model's own.
func Model(m *mesh.Model) (*mesh.Mesh, error) {
	if len(m.Instances) == 1 {
		return Instance(m.Meshes[m.Instances[0].Mesh], m.Instances[0]), nil
	}
	if count := m.Triangles(); count > maxMerged {
		return nil, fmt.Errorf("its parts have %d triangles together, which is over the limit of %d for merging them", count, maxMerged)
	}
	var vertices, faces int
	for _, in := range m.Instances {
		vertices, faces = vertices+len(m.Meshes[in.Mesh].Vertices), faces+len(m.Meshes[in.Mesh].Faces)
	}
	if vertices > 3*maxMerged {
		return nil, fmt.Errorf("its parts have %d vertices together, which is over the limit of %d for merging them", vertices, 3*maxMerged)
	}
	merged := &mesh.Mesh{Vertices: make([]mesh.Vertex, 0, vertices), Faces: make([]mesh.Face, 0, faces)}
	for _, in := range m.Instances {
		part, first := Instance(m.Meshes[in.Mesh], in), uint32(len(merged.Vertices))
		merged.HasUV, merged.HasColor = merged.HasUV || part.HasUV, merged.HasColor || part.HasColor
		for _, v := range part.Vertices {
			if !part.HasColor {
				v.Color = white
			}
			merged.Vertices = append(merged.Vertices, v)
		}
		for _, f := range part.Faces {
			for k := range f.Sides {
				f.Corners[k] += first
			}
			merged.Faces = append(merged.Faces, f)
		}
	}
	return merged, nil
}

var white = [4]float32{1, 1, 1, 1}

// Instance returns a mesh with an instance's transform applied, and its colour multiplied into the vertices'. If the transform
// mirrors, the faces are reversed so that they still face out. The result may be m itself, and must not be modified.
func Instance(m *mesh.Mesh, in mesh.Instance) *mesh.Mesh {
	if in.Transform == mesh.Identity() && in.Color == nil {
		return m
	}
	placed := *m
	placed.Faces, placed.Vertices = OrientedFaces(m.Faces, in.Transform), slices.Clone(m.Vertices)
	if in.Transform != mesh.Identity() {
		transform(placed.Vertices, in.Transform)
	}
	if in.Color != nil {
		placed.HasColor = true
		for i := range placed.Vertices {
			color := &placed.Vertices[i].Color
			if !m.HasColor {
				*color = white
			}
			for k, factor := range in.Color {
				color[k] *= float32(factor)
			}
		}
	}
	return &placed
}

func transform(vertices []mesh.Vertex, t mesh.Transform) {
	x, y, z := vec.V3{X: t[0], Y: t[1], Z: t[2]}, vec.V3{X: t[4], Y: t[5], Z: t[6]}, vec.V3{X: t[8], Y: t[9], Z: t[10]}
	linear := [3]vec.V3{x, y, z}
	// The cofactors are the inverse transpose times the determinant, and exist where that is zero.
	cofactors := [3]vec.V3{y.Cross(z), z.Cross(x), x.Cross(y)}
	sign := 1.0
	if t.Determinant() < 0 {
		sign = -1
	}
	for i := range vertices {
		v := &vertices[i]
		v.Position = times(linear, v.Position).Add(vec.V3{X: t[12], Y: t[13], Z: t[14]}).Float32()
		v.Normal = direction(times(cofactors, v.Normal).Scale(sign))
		tangent := direction(times(linear, [3]float32(v.Tangent[:3])))
		v.Tangent = [4]float32{tangent[0], tangent[1], tangent[2], v.Tangent[3] * float32(sign)}
	}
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
	v := vec.Of(p)
	return columns[0].Scale(v.X).Add(columns[1].Scale(v.Y)).Add(columns[2].Scale(v.Z))
}

// direction returns v at length 1, or zero if it has no direction.
func direction(v vec.V3) [3]float32 {
	if length := v.Len(); !(length > 0) || math.IsInf(length, 0) {
		return [3]float32{}
	}
	return v.Unit().Float32()
}
