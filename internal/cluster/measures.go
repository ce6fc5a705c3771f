package cluster

import (
	"fmt"
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/vec"
)

// maxLooseTriangles is the size up to which a separate part counts towards [Measures.LooseShare]: a card, a bent blade or a brick.
const maxLooseTriangles = 12

// sums is the measures of some triangles.
type sums struct {
	box                                         box
	area, uvArea, looseArea, squaredEdge, bulge float64
}

// measure describes a surface that has triangles.
func (s *surface) measure(parts *components) (Measures, error) {
	const blockSize = 1 << 13
	blocks := make([]sums, (len(s.triangles)+blockSize-1)/blockSize)
	parallel.For(len(blocks), func(i int) {
		blocks[i].box = emptyBox()
		for _, t := range s.triangles[i*blockSize : min((i+1)*blockSize, len(s.triangles))] {
			blocks[i].add(s, t.vertices, parts.triangles[parts.roots[s.points[t.vertices[0]]]] <= maxLooseTriangles)
		}
	})
	all := sums{box: emptyBox()}
	for _, b := range blocks {
		all.box.grow(&b.box.lo)
		all.box.grow(&b.box.hi)
		all.area, all.uvArea, all.looseArea = all.area+b.area, all.uvArea+b.uvArea, all.looseArea+b.looseArea
		all.squaredEdge, all.bulge = max(all.squaredEdge, b.squaredEdge), max(all.bulge, b.bulge)
	}
	for k := range 3 {
		if reach := max(-all.box.lo[k], all.box.hi[k]); reach > maxCoordinate {
			return Measures{}, fmt.Errorf("the mesh reaches %g units from its origin, which is over the limit of %g", reach, maxCoordinate)
		}
	}
	return Measures{
		Min: all.box.lo, Max: all.box.hi, Area: float32(min(all.area, math.MaxFloat32)), UVArea: float32(min(all.uvArea, math.MaxFloat32)),
		LongestEdge: float32(math.Sqrt(all.squaredEdge)), Bulge: float32(all.bulge), LooseShare: float32(all.looseArea / max(all.area, math.SmallestNonzeroFloat64)),
	}, nil
}

func (m *sums) add(s *surface, vertices [3]uint32, loose bool) {
	var p, uv [3]vec.V3
	for k, vertex := range vertices {
		position := &s.vertices[s.points[vertex]].Position
		m.box.grow(position)
		p[k], uv[k] = widen(position), vec.V3{X: float64(s.vertices[vertex].UV[0]), Y: float64(s.vertices[vertex].UV[1])}
	}
	for k, vertex := range vertices {
		forward, back, normal := p[(k+1)%3].Sub(p[k]), p[(k+2)%3].Sub(p[k]), widen(&s.vertices[vertex].Normal)
		m.squaredEdge = max(m.squaredEdge, forward.Dot(forward))
		if length := normal.Len(); length > 0 {
			m.bulge = max(m.bulge, max(math.Abs(forward.Dot(normal)), math.Abs(back.Dot(normal)))/length)
		}
	}
	area := areaNormal(p[0], p[1], p[2]).Len()
	m.area += area
	m.uvArea += math.Abs(areaNormal(uv[0], uv[1], uv[2]).Z)
	if loose {
		m.looseArea += area
	}
}

// areaNormal returns a triangle's normal, with its area as the length.
func areaNormal(a, b, c vec.V3) vec.V3 { return b.Sub(a).Cross(c.Sub(a)).Scale(0.5) }
