// Package chart gives a mesh lightmap coordinates. [Unwrap] cuts it into charts, which are connected pieces that lie
// flat without overlapping themselves. [Set.Layout] scales those to texels and packs them into one rectangle with [Pack].
package chart

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// Thresholds on the cosines between normals.
const (
	coneCosine   = 0.57 // a projected chart stays within 55 degrees of its seed face, so no texel is twice as long as it is wide
	creaseCosine = 0.82 // a chart ends at an edge where the vertex normals differ by more than 35 degrees
	smoothCosine = 0.98 // a cut where they differ by less than 11 degrees is a seam, across which the light must match
)

// HalfEdge is the edge from one corner of a face to the next.
type HalfEdge struct{ Face, Corner int32 }

// Set is the charts of a mesh.
type Set struct {
	OfFace   []int32       // each face's chart
	Seams    [][2]HalfEdge // cuts through smooth surface; the two half-edges run in opposite directions
	Area     float64       // of the scaled mesh
	Openness float64       // the length of the area-weighted mean normal: 0 for a closed surface, 1 for a flat one
	Authored int           // the number of faces whose charts come from the second UV set

	corners [][4]point // of each face, within its chart, in the scaled mesh's units
	sizes   []point    // of each chart
}

type point [2]float64

// unwrapper is the state of one [Unwrap].
type unwrapper struct {
	Set
	mesh    *mesh.Mesh
	scale   [3]float64
	twins   [][4]HalfEdge // the twin of each half-edge; its face is -1 if there is not exactly one
	normals []vec.V3      // of each face, as long as its area
}

const unassigned = -1

// Unwrap makes charts for a mesh that is scaled along its axes. The mesh and the IDs, which are equal for vertices at one position,
// are as gpumesh.Canonical gives them. Islands of a second UV set become charts, unless they overlap themselves.
// The other faces are grouped by their normals and projected onto planes, starting from the largest.
func Unwrap(m *mesh.Mesh, positionIDs []uint32, scale [3]float64) *Set {
	u := &unwrapper{mesh: m, scale: scale, twins: findTwins(m, positionIDs), normals: make([]vec.V3, len(m.Faces))}
	u.OfFace, u.corners = slices.Repeat([]int32{unassigned}, len(m.Faces)), make([][4]point, len(m.Faces))
	order := make([]int32, len(m.Faces))
	var sum vec.V3
	for i, face := range m.Faces {
		c := face.Corners
		u.normals[i] = u.position(c[2]).Sub(u.position(c[0])).Cross(u.position(c[face.Sides-1]).Sub(u.position(c[1]))).Scale(0.5)
		order[i], sum, u.Area = int32(i), sum.Add(u.normals[i]), u.Area+u.normals[i].Len()
	}
	u.Openness = sum.Len() / max(u.Area, math.SmallestNonzeroFloat64)
	if m.HasUV2 {
		u.chartUVIslands()
	}
	slices.SortStableFunc(order, func(a, b int32) int {
		return cmp.Compare(u.normals[b].Dot(u.normals[b]), u.normals[a].Dot(u.normals[a]))
	})
	for _, seed := range order {
		if u.OfFace[seed] == unassigned {
			u.project(seed)
		}
	}
	u.findSeams()
	charts := u.Set
	return &charts
}

// findTwins returns, for each half-edge, the one that runs back along it.
func findTwins(m *mesh.Mesh, positionIDs []uint32) [][4]HalfEdge {
	none := HalfEdge{Face: -1}
	edge := func(face *mesh.Face, k int) [2]uint32 {
		return [2]uint32{positionIDs[face.Corners[k]], positionIDs[face.Corners[(k+1)%face.Sides]]}
	}
	sides := make(map[[2]uint32]HalfEdge, 3*len(m.Faces))
	for i := range m.Faces {
		for k := range m.Faces[i].Sides {
			key, side := edge(&m.Faces[i], k), HalfEdge{int32(i), int32(k)}
			if _, taken := sides[key]; taken {
				side = none
			}
			sides[key] = side
		}
	}
	twins := slices.Repeat([][4]HalfEdge{{none, none, none, none}}, len(m.Faces))
	for key, side := range sides {
		if other, found := sides[[2]uint32{key[1], key[0]}]; found && side != none {
			twins[side.Face][side.Corner] = other
		}
	}
	return twins
}

func (u *unwrapper) position(vertex uint32) vec.V3 {
	p := vec.Of(u.mesh.Vertices[vertex].Position)
	return vec.V3{X: p.X * u.scale[0], Y: p.Y * u.scale[1], Z: p.Z * u.scale[2]}
}

func (u *unwrapper) ends(s HalfEdge) (start, end *mesh.Vertex) {
	face := &u.mesh.Faces[s.Face]
	return &u.mesh.Vertices[face.Corners[s.Corner]], &u.mesh.Vertices[face.Corners[(int(s.Corner)+1)%face.Sides]]
}

// normalCosine compares the vertex normals of twin half-edges, and returns the cosine at the end where they differ more.
func (u *unwrapper) normalCosine(a, b HalfEdge) float64 {
	cosine := func(v, w *mesh.Vertex) float64 { return vec.Of(v.Normal).Unit().Dot(vec.Of(w.Normal).Unit()) }
	aStart, aEnd := u.ends(a)
	bStart, bEnd := u.ends(b)
	return min(cosine(aStart, bEnd), cosine(aEnd, bStart))
}

// grow assigns faces to the next chart, breadth first from a seed, across the edges that joins accepts and that are not creases.
func (u *unwrapper) grow(seed int32, joins func(from, to HalfEdge) bool) []int32 {
	faces := []int32{seed}
	u.OfFace[seed] = int32(len(u.sizes))
	for i := 0; i < len(faces); i++ {
		for k, to := range u.twins[faces[i]] {
			from := HalfEdge{faces[i], int32(k)}
			if to.Face >= 0 && u.OfFace[to.Face] == unassigned && joins(from, to) && u.normalCosine(from, to) > creaseCosine {
				u.OfFace[to.Face], faces = u.OfFace[seed], append(faces, to.Face)
			}
		}
	}
	return faces
}

func (u *unwrapper) unassign(faces []int32) {
	for _, face := range faces {
		u.OfFace[face] = unassigned
	}
}

// setCorners sets the coordinates of the corners of some faces.
func (u *unwrapper) setCorners(faces []int32, at func(vertex uint32, old point) point) {
	for _, i := range faces {
		face := &u.mesh.Faces[i]
		for k, vertex := range face.Corners[:face.Sides] {
			u.corners[i][k] = at(vertex, u.corners[i][k])
		}
	}
}

// chartUVIslands makes charts of the second UV set. They keep their shapes, and their sizes relative to each other.
func (u *unwrapper) chartUVIslands() {
	var rejected []int32
	var islands [][]int32
	var area, uvArea float64
	for seed := range int32(len(u.OfFace)) {
		if u.OfFace[seed] != unassigned {
			continue
		}
		faces := u.grow(seed, func(from, to HalfEdge) bool {
			aStart, aEnd := u.ends(from)
			bStart, bEnd := u.ends(to)
			return aStart.UV2 == bEnd.UV2 && aEnd.UV2 == bStart.UV2
		})
		u.setCorners(faces, func(vertex uint32, _ point) point {
			return point{float64(u.mesh.Vertices[vertex].UV2[0]), float64(u.mesh.Vertices[vertex].UV2[1])}
		})
		var inWorld, inUV float64
		for _, i := range faces {
			c := u.corners[i]
			inWorld, inUV = inWorld+u.normals[i].Len(), inUV+math.Abs(cross(sub(c[2], c[0]), sub(c[u.mesh.Faces[i].Sides-1], c[1])))/2
		}
		if inUV == 0 || u.overlaps(faces) {
			rejected = append(rejected, faces...)
			continue
		}
		islands, u.sizes, area, uvArea = append(islands, faces), append(u.sizes, point{}), area+inWorld, uvArea+inUV
	}
	u.unassign(rejected)
	for i, faces := range islands {
		u.sizes[i], u.Authored = u.rotateToOrigin(faces, point{math.Sqrt(area / uvArea), 0}), u.Authored+len(faces)
	}
}

// project makes a chart of the faces around a seed whose normals are near the seed's, projected along that normal.
func (u *unwrapper) project(seed int32) {
	axis := vec.V3{Y: 1}
	if u.normals[seed].Len() > 0 {
		axis = u.normals[seed].Unit()
	}
	faces := u.grow(seed, func(_, to HalfEdge) bool { return u.normals[to.Face].Dot(axis) >= coneCosine*u.normals[to.Face].Len() })
	right := axis.Cross(vec.V3{X: 1})
	if math.Abs(axis.X) > 0.7 {
		right = axis.Cross(vec.V3{Z: 1})
	}
	right = right.Unit()
	up, origin := axis.Cross(right), u.position(u.mesh.Faces[seed].Corners[0])
	u.setCorners(faces, func(vertex uint32, _ point) point {
		p := u.position(vertex).Sub(origin)
		return point{p.Dot(right), p.Dot(up)}
	})
	for u.overlaps(faces) { // as a spiral stair does; keep the half nearer to the seed
		u.unassign(faces[len(faces)/2:])
		faces = faces[:len(faces)/2]
	}
	u.sizes = append(u.sizes, u.rotateToOrigin(faces, u.tightestRotation(faces)))
}

func (u *unwrapper) findSeams() {
	for i, face := range u.mesh.Faces {
		for k, to := range u.twins[i][:face.Sides] {
			from := HalfEdge{int32(i), int32(k)}
			if to.Face <= from.Face {
				continue
			}
			here, there := u.corners[i], u.corners[to.Face]
			joined := u.OfFace[i] == u.OfFace[to.Face] && here[(k+1)%face.Sides] == there[to.Corner] &&
				here[k] == there[(int(to.Corner)+1)%u.mesh.Faces[to.Face].Sides]
			if !joined && u.normalCosine(from, to) > smoothCosine {
				u.Seams = append(u.Seams, [2]HalfEdge{from, to})
			}
		}
	}
}
