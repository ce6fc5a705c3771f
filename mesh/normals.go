package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/disjoint"
)

// GenerateNormals welds the mesh and gives a normal to every vertex whose Normal is zero.
//
// An edge is hard where its faces meet at more than the crease angle, in degrees: 0 shades flat
// and 180 smooths everything. Smoothing crosses UV seams. Vertices on hard edges are copied to the
// end of Vertices, so call [Mesh.Weld] afterwards if you need owners.
//
// Faces count by the angle of their corner (Thürmer and Wüthrich, "Computing Vertex Normals from
// Polygonal Facets", 1998), so the result does not depend on how a polygon was split.
func (m *Mesh) GenerateNormals(crease float64) {
	minCosine := math.Cos(vec.Radians(crease))
	m.generateNormals(func(_, _ int, cosine float64) bool { return crease > 0 && cosine >= minCosine })
}

// GenerateGroupNormals is [Mesh.GenerateNormals] with smoothing groups, one for each face, in place
// of an angle. An edge is smooth between faces of the same group. Group 0 is flat.
func (m *Mesh) GenerateGroupNormals(groups []uint32) {
	m.generateNormals(func(a, b int, _ float64) bool { return groups[a] != 0 && groups[a] == groups[b] })
}

// smoothRule says whether the edge between two faces is smooth, given the cosine between their normals.
type smoothRule func(a, b int, cosine float64) bool

func normalOf(v *Vertex) *[3]float32 { return &v.Normal }

func (m *Mesh) generateNormals(smooth smoothRule) {
	owner := m.Weld()
	if !hasMissingAttribute(m, normalOf) {
		return
	}
	faceNormals := make([]vec.V3, len(m.Faces))
	for i := range m.Faces {
		faceNormals[i] = m.faceNormal(&m.Faces[i])
	}
	fans := m.smoothFans(owner, faceNormals, smooth)
	fanSums := make([]vec.V3, fans.Number())
	// A degenerate face has no normal, so it falls back on the sum over all faces at each of its corners.
	pointSums := make([]vec.V3, len(m.Vertices))
	for i := range m.Faces {
		f, normal := &m.Faces[i], faceNormals[i]
		for k, vertex := range f.Corners[:f.Sides] {
			forward, back := m.cornerEdges(f, k)
			angle := angleBetween(forward, back)
			if f.Sides == 4 && forward.Cross(back).Dot(normal) < 0 {
				angle = 2*math.Pi - angle
			}
			fan := fans[cornerID(i, k)]
			fanSums[fan] = fanSums[fan].Add(normal.Scale(angle))
			pointSums[owner[vertex]] = pointSums[owner[vertex]].Add(normal.Scale(angle))
		}
	}
	fillMissingAttribute(m, normalOf, func(face, k int) [3]float32 {
		return firstNonZeroDirection(fanSums[fans[cornerID(face, k)]], faceNormals[face], pointSums[owner[m.Faces[face].Corners[k]]])
	})
	for i := range pointSums {
		if v := &m.Vertices[i]; v.Normal == [3]float32{} {
			v.Normal = firstNonZeroDirection(pointSums[owner[i]])
		}
	}
}

// firstNonZeroDirection returns the first candidate that has a direction, at length 1, or else +Y.
func firstNonZeroDirection(candidates ...vec.V3) [3]float32 {
	for _, c := range candidates {
		if direction, ok := unit(c); ok {
			return direction.Float32()
		}
	}
	return [3]float32{0, 1, 0}
}

// faceNormal returns a face's unit normal, or zero if it has no area. It uses the cross product of the diagonals, which suits
// warped and concave quads. A triangle counts as a quad with a repeated corner.
func (m *Mesh) faceNormal(f *Face) vec.V3 {
	at := func(k int) vec.V3 { return attribute.Widen(m.Vertices[f.Corners[k%f.Sides]].Position) }
	normal, _ := unit(at(2).Sub(at(0)).Cross(at(3).Sub(at(1))))
	return normal
}

// halfEdge is one face's side of an edge. An edge's ends are identified by their owners (see [Mesh.Weld]), and it is stored under
// the lower.
type halfEdge struct {
	high                  uint32 // The higher owner.
	lowCorner, highCorner uint32 // The face's corners at the two ends, by cornerID.
}

// maxEdgeNeighbours bounds the faces compared across one non-manifold edge, to keep time linear.
const maxEdgeNeighbours = 8

// smoothFans groups the corners that meet at a point with no hard edge between them. Each group shares one normal.
func (m *Mesh) smoothFans(owner []uint32, faceNormals []vec.V3, smooth smoothRule) disjoint.Sets {
	fans := disjoint.New(4 * len(m.Faces))
	edges, start := m.halfEdges(owner)
	for low := range owner {
		bucket := edges[start[low]:start[low+1]]
		slices.SortFunc(bucket, func(a, b halfEdge) int { return cmp.Compare(a.high, b.high) })
		for i, a := range bucket {
			for _, b := range bucket[i+1 : min(len(bucket), i+1+maxEdgeNeighbours)] {
				if b.high != a.high {
					break
				}
				faceA, faceB := int(a.lowCorner/4), int(b.lowCorner/4)
				na, nb := faceNormals[faceA], faceNormals[faceB]
				// A face without area must not bridge the two sides of a hard edge.
				if na != (vec.V3{}) && nb != (vec.V3{}) && smooth(faceA, faceB, na.Dot(nb)) {
					fans.Join(a.lowCorner, b.lowCorner)
					fans.Join(a.highCorner, b.highCorner)
				}
			}
		}
	}
	return fans
}

// halfEdges lists the sides of all faces by counting sort. Those whose lower owner is v are
// edges[start[v]:start[v+1]].
func (m *Mesh) halfEdges(owner []uint32) (edges []halfEdge, start []uint32) {
	each := func(visit func(low uint32, e halfEdge)) {
		for i, f := range m.Faces {
			for k := range f.Sides {
				next := (k + 1) % f.Sides
				if a, b := owner[f.Corners[k]], owner[f.Corners[next]]; a < b {
					visit(a, halfEdge{b, cornerID(i, k), cornerID(i, next)})
				} else if b < a {
					visit(b, halfEdge{a, cornerID(i, next), cornerID(i, k)})
				}
			}
		}
	}
	start = make([]uint32, len(owner)+1)
	each(func(low uint32, _ halfEdge) { start[low]++ })
	for v := range owner {
		start[v+1] += start[v]
	}
	edges = make([]halfEdge, start[len(owner)])
	each(func(low uint32, e halfEdge) {
		start[low]--
		edges[start[low]] = e
	})
	return edges, start
}
