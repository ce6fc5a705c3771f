package mesh

import (
	"math"
	"slices"
	"sort"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh/internal/blocks"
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
	corners, start := m.cornersByOwner(owner)
	splits := make([][]cornerNormal, blocks.Count(len(owner)))
	blocks.Each(len(owner), func(first, end int) {
		s := star{mesh: m, owner: owner, smooth: smooth}
		for point := first; point < end; point++ {
			s.gather(uint32(point), corners[start[point]:start[point+1]])
			s.setNormals()
		}
		splits[first/blocks.Size] = s.splits
	})
	// A vertex that no face uses takes the sum over all faces at its position.
	s, known := star{mesh: m, owner: owner}, map[uint32][3]float32{}
	for i, point := range owner {
		if used := point == uint32(i) && start[i+1] > start[i] && m.Faces[corners[start[i]]/4].Corners[corners[start[i]]%4] == point; used {
			continue
		}
		if v := &m.Vertices[i]; v.Normal == [3]float32{} {
			if _, ok := known[point]; !ok {
				s.gather(point, corners[start[point]:start[point+1]])
				known[point] = firstNonZeroDirection(s.sum)
			}
			v.Normal = known[point]
		}
	}
	m.splitVertices(slices.Concat(splits...))
}

// cornerNormal is a corner whose normal differs from that of its vertex.
type cornerNormal struct {
	corner uint32 // By cornerID.
	normal [3]float32
}

// splitVertices gives corners copies of their vertices with other normals, in the order of the faces.
func (m *Mesh) splitVertices(splits []cornerNormal) {
	sort.Slice(splits, func(i, j int) bool { return splits[i].corner < splits[j].corner })
	type variant struct {
		vertex uint32
		normal [3]float32
	}
	copies, sources := map[variant]uint32{}, []variant{}
	for _, split := range splits {
		vertex := &m.Faces[split.corner/4].Corners[split.corner%4]
		want := variant{*vertex, split.normal}
		index, ok := copies[want]
		if !ok {
			index = uint32(len(m.Vertices) + len(sources))
			copies[want], sources = index, append(sources, want)
		}
		*vertex = index
	}
	m.Vertices = slices.Grow(m.Vertices, len(sources))
	for _, source := range sources {
		v := m.Vertices[source.vertex]
		v.Normal = source.normal
		m.Vertices = append(m.Vertices, v)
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
