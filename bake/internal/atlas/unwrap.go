// Package atlas cuts meshes into charts that lie flat, and packs rectangles.
package atlas

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// Cosines of the angles that shape charts.
const (
	coneCosine   = 0.57 // 55 degrees from its first face, so that no texel is twice as long as it is wide
	creaseCosine = 0.82 // light may blend across an edge whose normals differ by up to 35 degrees,
	smoothCosine = 0.98 // and must match across one where they differ by up to 11
)

// Side is the edge from one corner of a face to the next.
type Side struct{ Face, Corner int32 }

// Charts is a mesh cut into pieces that lie flat without overlapping themselves.
type Charts struct {
	Of       []int32   // each face's chart
	Seams    [][2]Side // cuts through smooth surface; the two sides run opposite ways
	Area     float64
	Openness float64 // 0 for a closed surface, 1 for a flat one
	Authored int     // faces that lie by their second UV set

	corners [][4]point // within their chart, in units of length
	sizes   []point
}

type point [2]float64

// unwrapping is the state of one [Unwrap].
type unwrapping struct {
	Charts
	mesh    *mesh.Mesh
	scale   [3]float64
	across  [][4]Side // the neighbour over each side; its face is -1 if there is not exactly one
	normals []vec.V3  // as long as the face's area
}

const unassigned = -1

// Unwrap cuts a mesh, as cage.Faces gives it, that is stretched along its axes by some scale.
// Islands of a second UV set become charts, unless they fold over themselves.
func Unwrap(m *mesh.Mesh, places []uint32, scale [3]float64) *Charts {
	u := &unwrapping{mesh: m, scale: scale, across: neighbours(m, places), normals: make([]vec.V3, len(m.Faces))}
	u.Of, u.corners = slices.Repeat([]int32{unassigned}, len(m.Faces)), make([][4]point, len(m.Faces))
	order := make([]int32, len(m.Faces))
	var sum vec.V3
	for i, face := range m.Faces {
		c := face.Corners
		u.normals[i] = u.position(c[2]).Sub(u.position(c[0])).Cross(u.position(c[face.Sides-1]).Sub(u.position(c[1]))).Scale(0.5)
		order[i], sum, u.Area = int32(i), sum.Add(u.normals[i]), u.Area+u.normals[i].Len()
	}
	u.Openness = sum.Len() / max(u.Area, math.SmallestNonzeroFloat64)
	if m.HasUV2 {
		u.takeIslands()
	}
	slices.SortStableFunc(order, func(a, b int32) int {
		return cmp.Compare(u.normals[b].Dot(u.normals[b]), u.normals[a].Dot(u.normals[a]))
	})
	for _, seed := range order {
		if u.Of[seed] == unassigned {
			u.project(seed)
		}
	}
	u.findSeams()
	charts := u.Charts
	return &charts
}

func neighbours(m *mesh.Mesh, places []uint32) [][4]Side {
	none := Side{Face: -1}
	edge := func(face *mesh.Face, k int) [2]uint32 {
		return [2]uint32{places[face.Corners[k]], places[face.Corners[(k+1)%face.Sides]]}
	}
	sides := make(map[[2]uint32]Side, 3*len(m.Faces))
	for i := range m.Faces {
		for k := range m.Faces[i].Sides {
			key, side := edge(&m.Faces[i], k), Side{int32(i), int32(k)}
			if _, taken := sides[key]; taken {
				side = none
			}
			sides[key] = side
		}
	}
	across := slices.Repeat([][4]Side{{none, none, none, none}}, len(m.Faces))
	for key, side := range sides {
		if other, found := sides[[2]uint32{key[1], key[0]}]; found && side != none {
			across[side.Face][side.Corner] = other
		}
	}
	return across
}

func widen(p [3]float32) vec.V3 { return vec.V3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])} }

func (u *unwrapping) position(vertex uint32) vec.V3 {
	p := widen(u.mesh.Vertices[vertex].Position)
	return vec.V3{X: p.X * u.scale[0], Y: p.Y * u.scale[1], Z: p.Z * u.scale[2]}
}

func (u *unwrapping) ends(s Side) (start, end *mesh.Vertex) {
	face := &u.mesh.Faces[s.Face]
	return &u.mesh.Vertices[face.Corners[s.Corner]], &u.mesh.Vertices[face.Corners[(int(s.Corner)+1)%face.Sides]]
}

// bend returns the cosine of the greater angle between two neighbours' normals, at the ends of their edge.
func (u *unwrapping) bend(a, b Side) float64 {
	cosine := func(v, w *mesh.Vertex) float64 { return widen(v.Normal).Unit().Dot(widen(w.Normal).Unit()) }
	aStart, aEnd := u.ends(a)
	bStart, bEnd := u.ends(b)
	return min(cosine(aStart, bEnd), cosine(aEnd, bStart))
}

// grow gives the next chart a face and all that can be reached from it, nearest first, without crossing a crease.
func (u *unwrapping) grow(seed int32, joins func(from, to Side) bool) []int32 {
	faces := []int32{seed}
	u.Of[seed] = int32(len(u.sizes))
	for i := 0; i < len(faces); i++ {
		for k, to := range u.across[faces[i]] {
			from := Side{faces[i], int32(k)}
			if to.Face >= 0 && u.Of[to.Face] == unassigned && joins(from, to) && u.bend(from, to) > creaseCosine {
				u.Of[to.Face], faces = u.Of[seed], append(faces, to.Face)
			}
		}
	}
	return faces
}

func (u *unwrapping) release(faces []int32) {
	for _, face := range faces {
		u.Of[face] = unassigned
	}
}

// place sets the corners of some faces.
func (u *unwrapping) place(faces []int32, at func(vertex uint32, old point) point) {
	for _, i := range faces {
		face := &u.mesh.Faces[i]
		for k, vertex := range face.Corners[:face.Sides] {
			u.corners[i][k] = at(vertex, u.corners[i][k])
		}
	}
}

// takeIslands makes charts of the second UV set. They keep their shapes, and their sizes relative to each other.
func (u *unwrapping) takeIslands() {
	var refused []int32
	var islands [][]int32
	var area, uvArea float64
	for seed := range int32(len(u.Of)) {
		if u.Of[seed] != unassigned {
			continue
		}
		faces := u.grow(seed, func(from, to Side) bool {
			aStart, aEnd := u.ends(from)
			bStart, bEnd := u.ends(to)
			return aStart.UV2 == bEnd.UV2 && aEnd.UV2 == bStart.UV2
		})
		u.place(faces, func(vertex uint32, _ point) point {
			return point{float64(u.mesh.Vertices[vertex].UV2[0]), float64(u.mesh.Vertices[vertex].UV2[1])}
		})
		var own, flat float64
		for _, i := range faces {
			c := u.corners[i]
			own, flat = own+u.normals[i].Len(), flat+math.Abs(cross(sub(c[2], c[0]), sub(c[u.mesh.Faces[i].Sides-1], c[1])))/2
		}
		if flat == 0 || u.overlaps(faces) {
			refused = append(refused, faces...)
			continue
		}
		islands, u.sizes, area, uvArea = append(islands, faces), append(u.sizes, point{}), area+own, uvArea+flat
	}
	u.release(refused)
	for i, faces := range islands {
		u.sizes[i], u.Authored = u.settle(faces, point{math.Sqrt(area / uvArea), 0}), u.Authored+len(faces)
	}
}

// project makes a chart of the faces around a seed that face about its way, as seen along its normal.
func (u *unwrapping) project(seed int32) {
	axis := vec.V3{Y: 1}
	if u.normals[seed].Len() > 0 {
		axis = u.normals[seed].Unit()
	}
	faces := u.grow(seed, func(_, to Side) bool { return u.normals[to.Face].Dot(axis) >= coneCosine*u.normals[to.Face].Len() })
	right := axis.Cross(vec.V3{X: 1})
	if math.Abs(axis.X) > 0.7 {
		right = axis.Cross(vec.V3{Z: 1})
	}
	right = right.Unit()
	up, origin := axis.Cross(right), u.position(u.mesh.Faces[seed].Corners[0])
	u.place(faces, func(vertex uint32, _ point) point {
		p := u.position(vertex).Sub(origin)
		return point{p.Dot(right), p.Dot(up)}
	})
	for u.overlaps(faces) { // as a spiral stair does
		u.release(faces[len(faces)/2:])
		faces = faces[:len(faces)/2]
	}
	u.sizes = append(u.sizes, u.settle(faces, u.tightestTurn(faces)))
}

func (u *unwrapping) findSeams() {
	for i, face := range u.mesh.Faces {
		for k, to := range u.across[i][:face.Sides] {
			from := Side{int32(i), int32(k)}
			if to.Face <= from.Face {
				continue
			}
			here, there := u.corners[i], u.corners[to.Face]
			joined := u.Of[i] == u.Of[to.Face] && here[(k+1)%face.Sides] == there[to.Corner] &&
				here[k] == there[(int(to.Corner)+1)%u.mesh.Faces[to.Face].Sides]
			if !joined && u.bend(from, to) > smoothCosine {
				u.Seams = append(u.Seams, [2]Side{from, to})
			}
		}
	}
}
