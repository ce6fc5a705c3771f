package impostor

import (
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// source is the mesh that is pictured.
type source struct {
	mesh      *mesh.Mesh
	points    [][3]float32 // of the vertices that faces use, relative to the centre
	vertices  []uint32     // the mesh's index of each point
	triangles []triangle
	surfaces  []surface
}

// triangle is counter-clockwise from its front.
type triangle struct {
	points  [3]uint32
	surface uint32
}

func newSource(m *mesh.Mesh, materials []material.Material, centre vec.V3) *source {
	if len(materials) == 0 {
		materials = []material.Material{material.New(nil)}
	}
	s := &source{mesh: m, surfaces: make([]surface, len(materials)), triangles: make([]triangle, 0, m.Triangles())}
	numbers := make([]uint32, len(m.Vertices)) // of each vertex's point, counted from 1
	for _, f := range m.Faces {
		index := min(uint(f.Material), uint(len(materials)-1)) // a negative one wraps round, and so gets the last
		if s.surfaces[index].Material == nil {
			s.surfaces[index] = newSurface(&materials[index], m.HasUV)
		}
		var points [4]uint32
		for k, vertex := range f.Corners[:f.Sides] {
			if numbers[vertex] == 0 {
				s.points = append(s.points, vec.Of(m.Vertices[vertex].Position).Sub(centre).Float32())
				s.vertices = append(s.vertices, vertex)
				numbers[vertex] = uint32(len(s.points))
			}
			points[k] = numbers[vertex] - 1
		}
		for k := 2; k < f.Sides; k++ {
			t := triangle{[3]uint32{points[0], points[k-1], points[k]}, uint32(index)}
			if materials[index].FrontFace == material.Clockwise {
				t.points[1], t.points[2] = t.points[2], t.points[1]
			}
			s.triangles = append(s.triangles, t)
		}
	}
	return s
}

func (s *source) vertex(t *triangle, corner int) *mesh.Vertex {
	return &s.mesh.Vertices[s.vertices[t.points[corner]]]
}

// areaVector is perpendicular to a triangle's front, and twice its area long.
func (s *source) areaVector(t *triangle) vec.V3 {
	a := vec.Of(s.points[t.points[0]])
	return vec.Of(s.points[t.points[1]]).Sub(a).Cross(vec.Of(s.points[t.points[2]]).Sub(a))
}

// attributes interpolates the UV and the colour at some barycentric weights.
func (s *source) attributes(t *triangle, weights [3]float32) (uv [2]float32, color [4]float32) {
	for k, weight := range weights {
		v := s.vertex(t, k)
		uv[0], uv[1] = uv[0]+weight*v.UV[0], uv[1]+weight*v.UV[1]
		for c := range color {
			color[c] += weight * v.Color[c]
		}
	}
	if !s.mesh.HasColor {
		color = [4]float32{1, 1, 1, 1}
	}
	return uv, color
}

// averageInto gives a material the settings that the atlas has no map for, as their means over the mesh's area.
func (s *source) averageInto(m *material.Material) {
	areas, total := make([]float64, len(s.surfaces)), 0.0
	for i := range s.triangles {
		area := s.areaVector(&s.triangles[i]).Len()
		areas[s.triangles[i].surface] += area
		total += area
	}
	m.Roughness = 0
	for i, area := range areas {
		if area == 0 {
			continue
		}
		from, share := &s.surfaces[i], area/total
		roughness := meanOf(from.set.Roughness, false)[channel(from.set.RoughnessChannel, material.ChannelGreen)]
		if from.set.Smoothness && from.set.Roughness != nil {
			roughness = 1 - roughness
		}
		metallic := meanOf(from.set.Metallic, false)[channel(from.set.MetallicChannel, material.ChannelBlue)]
		// The limits stop rounding from taking a sum out of its range.
		m.Roughness = min(m.Roughness+share*from.Roughness*float64(roughness), 1)
		m.Metallic = min(m.Metallic+share*from.Metallic*float64(metallic), 1)
		m.Translucency = min(m.Translucency+share*from.Translucency, 1)
		m.Sway = min(m.Sway+share*from.Sway, 1)
		emission := meanOf(from.set.Emission, true)
		for c := range m.Emission {
			m.Emission[c] += share * from.Emission[c] * float64(emission[c])
		}
	}
}
