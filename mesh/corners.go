package mesh

import (
	"math"

	"github.com/scarp3d/scarp/internal/memory"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
)

// cornerID returns a mesh-wide index for corner k of a face. Every face takes four indices, even a triangle.
func cornerID(face, k int) uint32 { return uint32(4*face + k) }

// cornerVertices returns the vertex at corner k of a face, and the next and previous vertices of that face.
func (m *Mesh) cornerVertices(f *Face, k int) (at, next, previous *Vertex) {
	return &m.Vertices[f.Corners[k]], &m.Vertices[f.Corners[(k+1)%f.Sides]], &m.Vertices[f.Corners[(k+f.Sides-1)%f.Sides]]
}

// cornerEdges returns the two edges that leave corner k of a face, the counter-clockwise one first.
func (m *Mesh) cornerEdges(f *Face, k int) (forward, back vec.V3) {
	at, next, previous := m.cornerVertices(f, k)
	p := attribute.Widen(at.Position)
	return attribute.Widen(next.Position).Sub(p), attribute.Widen(previous.Position).Sub(p)
}

func angleBetween(a, b vec.V3) float64 { return math.Atan2(a.Cross(b).Len(), a.Dot(b)) }

// cornersByOwner lists the corners at each welded point, in order, by counting sort. Those whose owner is v are
// corners[start[v]:start[v+1]].
func (m *Mesh) cornersByOwner(owner []uint32) (corners, start []uint32) {
	start = memory.Large[uint32](len(owner) + 2)
	for i := range m.Faces {
		f := &m.Faces[i]
		for _, vertex := range f.Corners[:f.Sides] {
			start[owner[vertex]+2]++
		}
	}
	for v := range owner {
		start[v+2] += start[v+1]
	}
	corners = memory.Large[uint32](int(start[len(owner)+1]))
	for i := range m.Faces {
		f := &m.Faces[i]
		for k, vertex := range f.Corners[:f.Sides] {
			next := &start[owner[vertex]+1]
			corners[*next] = cornerID(i, k)
			*next++
		}
	}
	return corners, start
}

// fillMissingAttribute sets an attribute on each vertex where it is zero. Values are given per corner and must not be zero. A
// vertex whose corners get different values is split.
func fillMissingAttribute[T comparable](m *Mesh, field func(*Vertex) *T, value func(face, k int) T) {
	var zero T
	missing := make([]bool, len(m.Vertices))
	for i := range m.Vertices {
		missing[i] = *field(&m.Vertices[i]) == zero
	}
	type variant struct {
		vertex uint32
		value  T
	}
	copies := map[variant]uint32{}
	for face := range m.Faces {
		f := &m.Faces[face]
		for k, vertex := range f.Corners[:f.Sides] {
			if !missing[vertex] {
				continue
			}
			want := variant{vertex, value(face, k)}
			if have := field(&m.Vertices[vertex]); *have == zero || *have == want.value {
				*have = want.value
				continue
			}
			index, ok := copies[want]
			if !ok {
				index = uint32(len(m.Vertices))
				copies[want] = index
				m.Vertices = append(m.Vertices, m.Vertices[vertex])
				*field(&m.Vertices[index]) = want.value
			}
			f.Corners[k] = index
		}
	}
}

// hasMissingAttribute reports whether any vertex has an attribute at zero.
func hasMissingAttribute[T comparable](m *Mesh, field func(*Vertex) *T) bool {
	var zero T
	for i := range m.Vertices {
		if *field(&m.Vertices[i]) == zero {
			return true
		}
	}
	return false
}
