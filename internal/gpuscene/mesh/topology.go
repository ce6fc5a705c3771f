// Package gpumesh puts meshes on the GPU as patches for the tessellator. wgsl/gpuscene/mesh reads what it writes.
//
// Displaced meshes tear where faces meet but disagree: at UV seams, poles and hard edges. Here every
// edge and corner has one owner among its faces, and the others evaluate their points on it as the owner.
package gpumesh

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// topology is a welded mesh with the neighbours of its faces.
type topology struct {
	vertices []mesh.Vertex
	place    []uint32    // for each vertex, the first at its position
	faces    []mesh.Face // quads first
	quads    int
	edges    map[[2]uint32][]side // by the places of their ends, least first; the first side owns the edge
	corners  []side               // the owner of each place
}

// side is a corner of a face, or the edge from there to the next corner.
type side struct{ face, index int32 }

func widen(p [3]float32) vec.V3 { return vec.V3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])} }

func unitOr(v, fallback vec.V3) vec.V3 {
	if length := v.Len(); length > 0 {
		return v.Scale(1 / length)
	}
	return fallback
}

func newTopology(source *mesh.Mesh) (*topology, error) {
	if err := source.Validate(); err != nil {
		return nil, err
	}
	m := &mesh.Mesh{Vertices: slices.Clone(source.Vertices), Faces: slices.Clone(source.Faces), HasUV: source.HasUV, WeldLimit: source.WeldLimit}
	const crease = 60 // degrees; only for a mesh that was made without normals
	if slices.ContainsFunc(m.Vertices, func(v mesh.Vertex) bool { return v.Normal == [3]float32{} }) {
		m.GenerateNormals(crease)
	}
	if slices.ContainsFunc(m.Vertices, func(v mesh.Vertex) bool { return v.Tangent == [4]float32{} }) {
		m.GenerateTangents()
	}
	t := &topology{place: m.Weld(), vertices: m.Vertices}

	var triangles []mesh.Face
	for _, face := range m.Faces {
		for _, part := range t.sound(face) {
			if part.Sides == 4 {
				t.faces = append(t.faces, part)
			} else {
				triangles = append(triangles, part)
			}
		}
	}
	t.quads, t.faces = len(t.faces), append(t.faces, triangles...)

	t.edges, t.corners = make(map[[2]uint32][]side, 2*len(t.faces)), slices.Repeat([]side{{face: -1}}, len(t.vertices))
	for i, face := range t.faces {
		for k := range face.Sides {
			s := side{int32(i), int32(k)}
			t.edges[t.edgeKey(s)] = append(t.edges[t.edgeKey(s)], s)
			if owner := &t.corners[t.place[face.Corners[k]]]; owner.face < 0 {
				*owner = s
			}
		}
	}
	return t, nil
}

// sound returns what is left of a face as patches that do not fold: without edges of no length,
// and with a concave quad cut in two.
func (t *topology) sound(face mesh.Face) []mesh.Face {
	kept := mesh.Face{Material: face.Material}
	for k, corner := range face.Corners[:face.Sides] {
		if t.place[corner] != t.place[face.Corners[(k+1)%face.Sides]] {
			kept.Corners[kept.Sides] = corner
			kept.Sides++
		}
	}
	c := kept.Corners
	switch {
	case kept.Sides == 3:
		return []mesh.Face{kept}
	case kept.Sides < 3 || t.place[c[0]] == t.place[c[2]] || t.place[c[1]] == t.place[c[3]]:
		return nil
	}
	normal := t.areaNormal(kept)
	for k := range 4 {
		here, next, before := t.position(c[k]), t.position(c[(k+1)%4]), t.position(c[(k+3)%4])
		if next.Sub(here).Cross(before.Sub(here)).Dot(normal) < 0 {
			return []mesh.Face{
				{Corners: [4]uint32{c[k], c[(k+1)%4], c[(k+2)%4]}, Sides: 3, Material: face.Material},
				{Corners: [4]uint32{c[k], c[(k+2)%4], c[(k+3)%4]}, Sides: 3, Material: face.Material},
			}
		}
	}
	return []mesh.Face{kept}
}

func (t *topology) position(vertex uint32) vec.V3 { return widen(t.vertices[vertex].Position) }

func (t *topology) normal(vertex uint32) vec.V3 {
	return unitOr(widen(t.vertices[vertex].Normal), vec.V3{Y: 1})
}

// areaNormal is square to a face, and twice as long as its area.
func (t *topology) areaNormal(face mesh.Face) vec.V3 {
	c := face.Corners
	return t.position(c[2]).Sub(t.position(c[0])).Cross(t.position(c[face.Sides-1]).Sub(t.position(c[1])))
}

// ends returns the vertices of a side, in its face's order.
func (t *topology) ends(s side) (start, end uint32) {
	face := &t.faces[s.face]
	return face.Corners[s.index], face.Corners[(int(s.index)+1)%face.Sides]
}

func (t *topology) edgeKey(s side) [2]uint32 {
	start, end := t.ends(s)
	return [2]uint32{min(t.place[start], t.place[end]), max(t.place[start], t.place[end])}
}

// directions returns the one direction in which each place is displaced: its normals, weighted by their corners' angles.
func (t *topology) directions() []vec.V3 {
	sums := make([]vec.V3, len(t.vertices))
	for _, face := range t.faces {
		for k, corner := range face.Corners[:face.Sides] {
			here := t.position(corner)
			next, before := t.position(face.Corners[(k+1)%face.Sides]).Sub(here), t.position(face.Corners[(k+face.Sides-1)%face.Sides]).Sub(here)
			angle := math.Atan2(next.Cross(before).Len(), next.Dot(before))
			sums[t.place[corner]] = sums[t.place[corner]].Add(t.normal(corner).Scale(angle + 1e-6))
		}
	}
	directions := make([]vec.V3, len(t.vertices))
	for i, place := range t.place {
		directions[i] = unitOr(sums[place], t.normal(place))
	}
	return directions
}

// curveNormal returns the normal that bends an edge at one of its places, the same for all faces on it.
// Each face's normal counts by how much it would bend the edge, so a cube's edge stays straight and a cylinder's rim is round.
func (t *topology) curveNormal(sides []side, place uint32) vec.V3 {
	var sum, first vec.V3
	for i, s := range sides {
		here, there := t.ends(s)
		if t.place[here] != place {
			here, there = there, here
		}
		normal := t.normal(here)
		if sum = sum.Add(normal.Scale(normal.Dot(t.position(there).Sub(t.position(here))))); i == 0 {
			first = normal
		}
	}
	return unitOr(sum, first)
}
