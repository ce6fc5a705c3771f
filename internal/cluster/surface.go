package cluster

import (
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/memory"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// The limits of a mesh. The first leaves float32 room for spheres and errors, which outgrow the mesh.
const (
	maxCoordinate = 1e30
	maxMaterials  = math.MaxUint16 + 1
)

// withNormalsAndTangents returns the mesh if it has those, and otherwise a copy that has.
func withNormalsAndTangents(m *mesh.Mesh) *mesh.Mesh {
	const creaseAngle = 60 // in degrees
	var lacksNormal, lacksTangent bool
	for i := range m.Vertices {
		lacksNormal = lacksNormal || m.Vertices[i].Normal == [3]float32{}
		lacksTangent = lacksTangent || m.HasUV && m.Vertices[i].Tangent == [4]float32{}
	}
	if !lacksNormal && !lacksTangent {
		return m
	}
	clone := &mesh.Mesh{Vertices: slices.Clone(m.Vertices), Faces: slices.Clone(m.Faces), HasUV: m.HasUV, WeldLimit: m.WeldLimit}
	if lacksNormal {
		clone.GenerateNormals(creaseAngle)
	}
	clone.GenerateTangents()
	return clone
}

// surface is a mesh as welded triangles.
type surface struct {
	vertices  []mesh.Vertex
	points    []uint32 // for each vertex, the first at the same position
	triangles []surfaceTriangle
	materials []int
}

type surfaceTriangle struct {
	vertices [3]uint32
	slot     uint16
}

func newSurface(m *mesh.Mesh) (*surface, error) {
	s := &surface{vertices: m.Vertices, points: m.WeldOwners(), triangles: memory.Large[surfaceTriangle](m.Triangles())[:0]}
	firstEqual, slots, slot := s.firstEqualVertices(), map[int]int{}, 0
	for i := range m.Faces {
		yieldEvery(i)
		f := &m.Faces[i]
		corners, sides := s.distinctCorners(f)
		if sides < 3 {
			continue
		}
		if len(s.materials) == 0 || s.materials[slot] != f.Material {
			if _, known := slots[f.Material]; !known {
				slots[f.Material], s.materials = len(s.materials), append(s.materials, f.Material)
			}
			slot = slots[f.Material]
		}
		for k := range sides - 2 {
			s.triangles = append(s.triangles, surfaceTriangle{[3]uint32{firstEqual[corners[0]], firstEqual[corners[k+1]], firstEqual[corners[k+2]]}, uint16(slot)})
		}
	}
	if len(s.materials) > maxMaterials {
		return nil, fmt.Errorf("%d materials in one mesh is over the limit of %d", len(s.materials), maxMaterials)
	}
	return s, nil
}

// yieldEvery lets a browser run now and then, in a long loop of small steps.
func yieldEvery(i int) {
	if i%8192 == 0 {
		parallel.Yield()
	}
}

// firstEqualVertices returns, for each vertex, the first that is welded to it and has the same attributes.
func (s *surface) firstEqualVertices() []uint32 {
	const maxCompared = 32 // which keeps the time linear at the tip of a flat-shaded cone
	// next lists the different vertices at each point, from the point's own. The list ends with 0.
	first, next := make([]uint32, len(s.points)), make([]uint32, len(s.points))
	for i, point := range s.points {
		yieldEvery(i)
		first[i] = uint32(i)
		if point == uint32(i) {
			continue
		}
		v, other := s.vertices[i], point
		for range maxCompared {
			v.Position = s.vertices[other].Position
			if v == s.vertices[other] {
				first[i] = other
				break
			}
			other = next[other]
			if other == 0 {
				break
			}
		}
		if first[i] == uint32(i) {
			next[i], next[point] = next[point], uint32(i)
		}
	}
	return first
}

// distinctCorners returns a face without its sides of zero length. A concave quad is rotated to start at its reflex corner,
// so that the diagonal from there lies inside it. Fewer than three sides are left of a degenerate face.
func (s *surface) distinctCorners(f *mesh.Face) (c [4]uint32, sides int) {
	for k, corner := range f.Corners[:f.Sides] {
		next := f.Corners[0]
		if k+1 < f.Sides {
			next = f.Corners[k+1]
		}
		if s.points[corner] != s.points[next] {
			c[sides] = corner
			sides++
		}
	}
	if sides < 4 {
		return c, sides
	}
	if s.points[c[0]] == s.points[c[2]] || s.points[c[1]] == s.points[c[3]] {
		return c, 0
	}
	p := [4]vec.V3{s.position(c[0]), s.position(c[1]), s.position(c[2]), s.position(c[3])}
	normal := p[2].Sub(p[0]).Cross(p[3].Sub(p[1]))
	for k := range 4 {
		if p[(k+1)%4].Sub(p[k]).Cross(p[(k+3)%4].Sub(p[k])).Dot(normal) < 0 {
			return [4]uint32{c[k], c[(k+1)%4], c[(k+2)%4], c[(k+3)%4]}, 4
		}
	}
	return c, 4
}

func (s *surface) position(vertex uint32) vec.V3 {
	return widen(&s.vertices[s.points[vertex]].Position)
}

func widen(p *[3]float32) vec.V3 { return vec.V3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])} }

func (s *surface) face(triangle uint32) (f face) {
	t := &s.triangles[triangle]
	for k, vertex := range t.vertices {
		f.corners[k] = Corner{vertex, s.points[vertex]}
	}
	f.slot = t.slot
	return f
}
