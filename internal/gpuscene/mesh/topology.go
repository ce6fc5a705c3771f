package gpumesh

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// topology is a welded mesh, with the faces that share each edge and corner.
type topology struct {
	vertices []mesh.Vertex
	welded   []uint32    // for each vertex, the first at the same position
	faces    []mesh.Face // quads first
	quads    int

	edges        map[[2]uint32][]halfEdge // by their welded ends, in ascending order. The first half-edge owns the edge
	cornerOwners []halfEdge               // for each welded vertex, the first half-edge that starts there
}

// halfEdge is the side of a face that runs from one of its corners to the next.
type halfEdge struct{ face, corner int32 }

func newTopology(source *mesh.Mesh) (*topology, error) {
	const creaseAngle = 60 // in degrees, for a mesh that was made without normals
	if err := source.Validate(); err != nil {
		return nil, err
	}
	m := &mesh.Mesh{Vertices: slices.Clone(source.Vertices), Faces: slices.Clone(source.Faces), HasUV: source.HasUV, WeldLimit: source.WeldLimit}
	if slices.ContainsFunc(m.Vertices, func(v mesh.Vertex) bool { return v.Normal == [3]float32{} }) {
		m.GenerateNormals(creaseAngle)
	}
	if slices.ContainsFunc(m.Vertices, func(v mesh.Vertex) bool { return v.Tangent == [4]float32{} }) {
		m.GenerateTangents()
	}
	t := &topology{welded: m.Weld(), vertices: m.Vertices}

	var triangles []mesh.Face
	for _, face := range m.Faces {
		for _, part := range t.convexParts(face) {
			if part.Sides == 4 {
				t.faces = append(t.faces, part)
			} else {
				triangles = append(triangles, part)
			}
		}
	}
	t.quads, t.faces = len(t.faces), append(t.faces, triangles...)
	t.link()
	return t, nil
}

// link finds the faces that share each edge, and the owner of each corner.
func (t *topology) link() {
	t.edges, t.cornerOwners = make(map[[2]uint32][]halfEdge, 2*len(t.faces)), slices.Repeat([]halfEdge{{face: -1}}, len(t.vertices))
	for i, face := range t.faces {
		for k := range face.Sides {
			edge := halfEdge{int32(i), int32(k)}
			t.edges[t.edgeKey(edge)] = append(t.edges[t.edgeKey(edge)], edge)
			if owner := &t.cornerOwners[t.welded[face.Corners[k]]]; owner.face < 0 {
				*owner = edge
			}
		}
	}
}

// convexParts removes a face's sides of zero length, and splits a concave quad into two triangles, since its bilinear patch would fold over.
// It returns nothing for a degenerate face.
func (t *topology) convexParts(face mesh.Face) []mesh.Face {
	kept := mesh.Face{Material: face.Material}
	for k, corner := range face.Corners[:face.Sides] {
		if t.welded[corner] != t.welded[face.Corners[(k+1)%face.Sides]] {
			kept.Corners[kept.Sides] = corner
			kept.Sides++
		}
	}
	c := kept.Corners
	switch {
	case kept.Sides == 3:
		return []mesh.Face{kept}
	case kept.Sides < 3 || t.welded[c[0]] == t.welded[c[2]] || t.welded[c[1]] == t.welded[c[3]]:
		return nil
	}
	normal := t.areaNormal(kept)
	for k := range 4 {
		here, next, previous := t.position(c[k]), t.position(c[(k+1)%4]), t.position(c[(k+3)%4])
		if next.Sub(here).Cross(previous.Sub(here)).Dot(normal) < 0 {
			return []mesh.Face{
				{Corners: [4]uint32{c[k], c[(k+1)%4], c[(k+2)%4]}, Sides: 3, Material: face.Material},
				{Corners: [4]uint32{c[k], c[(k+2)%4], c[(k+3)%4]}, Sides: 3, Material: face.Material},
			}
		}
	}
	return []mesh.Face{kept}
}

func (t *topology) position(vertex uint32) vec.V3 { return vec.Of(t.vertices[vertex].Position) }

func (t *topology) normal(vertex uint32) vec.V3 {
	return unitOr(vec.Of(t.vertices[vertex].Normal), vec.V3{Y: 1})
}

func (t *topology) uv(vertex uint32) vec.V3 {
	return vec.V3{X: float64(t.vertices[vertex].UV[0]), Y: float64(t.vertices[vertex].UV[1])}
}

// areaNormal returns a face's normal, with a length of twice its area.
func (t *topology) areaNormal(face mesh.Face) vec.V3 {
	c := face.Corners
	return t.position(c[2]).Sub(t.position(c[0])).Cross(t.position(c[face.Sides-1]).Sub(t.position(c[1])))
}

// uvArea returns twice a face's area in UV space.
func (t *topology) uvArea(face mesh.Face) float64 {
	c := face.Corners
	return t.uv(c[2]).Sub(t.uv(c[0])).Cross(t.uv(c[face.Sides-1]).Sub(t.uv(c[1]))).Len()
}

// ends returns a half-edge's vertices.
func (t *topology) ends(e halfEdge) (start, end uint32) {
	face := &t.faces[e.face]
	return face.Corners[e.corner], face.Corners[(int(e.corner)+1)%face.Sides]
}

func (t *topology) edgeKey(e halfEdge) [2]uint32 {
	start, end := t.ends(e)
	return [2]uint32{min(t.welded[start], t.welded[end]), max(t.welded[start], t.welded[end])}
}

// displacementDirections returns a direction for each vertex, which is the same for all vertices at one position.
// It is the mean of their normals, weighted by the angles of their corners (Thürmer and Wüthrich 1998).
func (t *topology) displacementDirections() []vec.V3 {
	const minAngle = 1e-6 // so that the corner of a sliver still counts
	sums := make([]vec.V3, len(t.vertices))
	for _, face := range t.faces {
		for k, corner := range face.Corners[:face.Sides] {
			here := t.position(corner)
			toNext := t.position(face.Corners[(k+1)%face.Sides]).Sub(here)
			toPrevious := t.position(face.Corners[(k+face.Sides-1)%face.Sides]).Sub(here)
			angle := math.Atan2(toNext.Cross(toPrevious).Len(), toNext.Dot(toPrevious))
			sums[t.welded[corner]] = sums[t.welded[corner]].Add(t.normal(corner).Scale(angle + minAngle))
		}
	}
	directions := make([]vec.V3, len(t.vertices))
	for i, welded := range t.welded {
		directions[i] = unitOr(sums[welded], t.normal(welded))
	}
	return directions
}

// smoothingNormal returns the normal that curves an edge at one of its welded ends. It is the same for all the edge's faces.
// Each face's normal is weighted by how much it would bend the edge, so a cube's edge stays straight and a cylinder's rim becomes round.
func (t *topology) smoothingNormal(shared []halfEdge, end uint32) vec.V3 {
	var sum, first vec.V3
	for i, e := range shared {
		near, far := t.ends(e)
		if t.welded[near] != end {
			near, far = far, near
		}
		normal := t.normal(near)
		sum = sum.Add(normal.Scale(normal.Dot(t.position(far).Sub(t.position(near)))))
		if i == 0 {
			first = normal
		}
	}
	return unitOr(sum, first)
}

func unitOr(v, fallback vec.V3) vec.V3 {
	if length := v.Len(); length > 0 {
		return v.Scale(1 / length)
	}
	return fallback
}
