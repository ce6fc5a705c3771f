package modelfile

import (
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// weldByPosition merges the vertices at each position into one, with their mean normal and colour, and drops the UVs.
// It is for formats whose readers treat a seam of split vertices as a hole.
func weldByPosition(m *mesh.Mesh) {
	type sum struct {
		normal, color vec.V3
		count         float64
	}
	var sums []sum
	var vertices []mesh.Vertex
	index := make(map[[3]float32]uint32, len(m.Vertices))
	for _, v := range m.Vertices {
		i, found := index[v.Position]
		if !found {
			i = uint32(len(vertices))
			index[v.Position] = i
			vertices, sums = append(vertices, mesh.Vertex{Position: v.Position, Normal: v.Normal}), append(sums, sum{})
		}
		sums[i] = sum{sums[i].normal.Add(widen(v.Normal)), sums[i].color.Add(widen([3]float32(v.Color[:3]))), sums[i].count + 1}
	}
	for i, s := range sums {
		color := s.color.Scale(1 / s.count).Float32()
		vertices[i].Color = [4]float32{color[0], color[1], color[2], 1}
		if s.normal.Len() > 0 {
			vertices[i].Normal = s.normal.Unit().Float32()
		}
	}
	for i := range m.Faces {
		f := &m.Faces[i]
		for k := range f.Sides {
			f.Corners[k] = index[m.Vertices[f.Corners[k]].Position]
		}
	}
	m.Vertices, m.HasUV = vertices, false
}

func widen(v [3]float32) vec.V3 { return vec.V3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }
