package mesh

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh/internal/disjoint"
)

// star works out the normals at one welded point at a time. It writes only to that point's vertices, so stars can run in parallel.
type star struct {
	mesh   *Mesh
	owner  []uint32
	smooth smoothRule

	point   uint32
	corners []starCorner
	sum     vec.V3 // Of all the corners' normals, by angle.
	edges   []uint64
	splits  []cornerNormal // For all points so far.
}

type starCorner struct {
	id, vertex     uint32
	next, previous uint32 // The owners of the face's neighbouring corners.
	normal         vec.V3 // The face's, or zero if it has no area.
	angle          float64
	missing        bool // The vertex had no normal.
}

func (s *star) gather(point uint32, ids []uint32) {
	m := s.mesh
	at := func(vertex uint32) vec.V3 {
		p := &m.Vertices[vertex].Position
		return vec.V3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
	}
	s.point, s.sum, s.corners = point, vec.V3{}, slices.Grow(s.corners[:0], len(ids))[:len(ids)]
	here := at(point)
	for i, id := range ids {
		c, f, k := &s.corners[i], &m.Faces[id/4], id%4
		// The cross product of the diagonals suits warped and concave quads. A triangle counts as a quad with a repeated corner.
		next, previous, last := f.Corners[(k+1)%4], f.Corners[(k+3)%4], f.Corners[3]
		if f.Sides == 3 {
			next, previous, last = f.Corners[(k+1)%3], f.Corners[(k+2)%3], f.Corners[0]
		}
		c.normal, _ = unit(at(f.Corners[2]).Sub(at(f.Corners[0])).Cross(at(last).Sub(at(f.Corners[1]))))
		c.id, c.vertex, c.next, c.previous = id, f.Corners[k], s.owner[next], s.owner[previous]
		c.missing = m.Vertices[c.vertex].Normal == [3]float32{}
		forward, back := at(next).Sub(here), at(previous).Sub(here)
		c.angle = angleBetween(forward, back)
		if f.Sides == 4 && forward.Cross(back).Dot(c.normal) < 0 {
			c.angle = 2*math.Pi - c.angle
		}
		s.sum = s.sum.Add(c.normal.Scale(c.angle))
	}
}

// setNormals gives each vertex that has no normal that of its first corner, and notes the corners that need another.
func (s *star) setNormals() {
	if s.isSmoothRing() {
		if direction, ok := unit(s.sum); ok {
			for i := range s.corners {
				if c := &s.corners[i]; c.missing {
					n := &s.mesh.Vertices[c.vertex].Normal
					n[0], n[1], n[2] = float32(direction.X), float32(direction.Y), float32(direction.Z)
				}
			}
			return
		}
	}
	fans := s.smoothFans()
	sums := make([]vec.V3, fans.Number())
	for i, c := range s.corners {
		sums[fans[i]] = sums[fans[i]].Add(c.normal.Scale(c.angle))
	}
	for i, c := range s.corners {
		if !c.missing {
			continue
		}
		// A degenerate face has no normal, so it falls back on the sum over all faces.
		want := firstNonZeroDirection(sums[fans[i]], c.normal, s.sum)
		if have := &s.mesh.Vertices[c.vertex].Normal; *have == [3]float32{} || *have == want {
			*have = want
		} else {
			s.splits = append(s.splits, cornerNormal{c.id, want})
		}
	}
}

// joins reports whether the edge between two corners' faces is smooth. A face without area must not bridge the two sides of a hard edge.
func (s *star) joins(a, b *starCorner) bool {
	return a.normal != (vec.V3{}) && b.normal != (vec.V3{}) && s.smooth(int(a.id/4), int(b.id/4), a.normal.Dot(b.normal))
}

// isSmoothRing reports whether a walk across smooth edges passes each corner once and returns. Most points are like that.
func (s *star) isSmoothRing() bool {
	const maxCorners = 16 // Each step is a search.
	if len(s.corners) == 0 || len(s.corners) > maxCorners {
		return false
	}
	at := &s.corners[0]
	for step := range s.corners {
		i := 0
		for i < len(s.corners) && s.corners[i].next != at.previous {
			i++
		}
		if i == len(s.corners) || (i == 0) != (step == len(s.corners)-1) || at.previous == s.point || !s.joins(at, &s.corners[i]) {
			return false
		}
		at = &s.corners[i]
	}
	return true
}

// maxEdgeNeighbours bounds the faces compared across one non-manifold edge, to keep time linear.
const maxEdgeNeighbours = 8

// smoothFans groups the corners that have no hard edge between them. Each group shares one normal.
func (s *star) smoothFans() disjoint.Sets {
	s.edges = s.edges[:0] // Each has the owner of its far end, above the index of its corner.
	for i, c := range s.corners {
		for _, end := range [2]uint32{c.next, c.previous} {
			if end != s.point {
				s.edges = append(s.edges, uint64(end)<<32|uint64(i))
			}
		}
	}
	slices.Sort(s.edges)
	fans := disjoint.New(len(s.corners))
	for i, a := range s.edges {
		for _, b := range s.edges[i+1 : min(len(s.edges), i+1+maxEdgeNeighbours)] {
			if a>>32 != b>>32 {
				break
			}
			if s.joins(&s.corners[uint32(a)], &s.corners[uint32(b)]) {
				fans.Join(uint32(a), uint32(b))
			}
		}
	}
	return fans
}
