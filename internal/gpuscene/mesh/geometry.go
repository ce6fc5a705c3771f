package gpumesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/codec/half"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// word is one element of the geometry buffer.
type word = [4]uint32

// The words of a face, which come first, and of a vertex: see wgsl/gpuscene/mesh/types.wgsl.
const (
	flatFaceWords   = 6
	smoothFaceWords = 8
	vertexWords     = 3
	noCorner        = math.MaxUint32
)

// geometry is one mesh as the shaders read it.
type geometry struct {
	words        []word
	faceWords    int
	faces, quads int
	slots        []int   // the values of Face.Material that occur
	size         float64 // the diagonal of its bounds
	density      float64 // UV units to a unit of length, on average; 0 without UVs
	offset       int     // of its words in the buffer, once uploaded
	// pivot is the point of the mesh that the words' positions are measured from. It is zero unless the mesh lies so far
	// from its origin that the shaders, in single precision, would put the points between its vertices on a coarse grid.
	pivot [3]float64
	// from is the same point in the coordinates of the mesh's file, which are its own space to materials.
	from [3]float64
}

func (g *geometry) roots() int { return g.faces + g.quads }

// shape is what decides the error of edges within a face. An edge between faces takes the greatest of theirs.
type shape struct {
	sag     float64 // of the base surface, under an edge as long as a side
	turn    float64 // of the displacement's direction along a side, in radians
	density float64
	slots   [2]int
}

func newGeometry(source *mesh.Mesh, smoothing tess.Smoothing) (*geometry, error) {
	t, err := newTopology(source)
	if err != nil {
		return nil, err
	}
	g := &geometry{faces: len(t.faces), quads: t.quads, faceWords: smoothFaceWords}
	if smoothing == tess.Flat {
		g.faceWords = flatFaceWords
	}
	g.words = make([]word, g.faces*g.faceWords+len(t.vertices)*vertexWords)
	low, high := mesh.NewModel(source).Bounds()
	g.size = math.Hypot(math.Hypot(high[0]-low[0], high[1]-low[1]), high[2]-low[2])
	if box := (recentre.Box{Lo: low, Hi: high}); box.Far() {
		g.pivot = box.Origin()
	}
	g.from = recentre.To(source.Origin).Apply(g.pivot)

	directions := t.directions()
	for i, v := range t.vertices {
		v.Position = recentre.Offset(recentre.Widen(v.Position), g.pivot)
		copy(g.words[g.faces*g.faceWords+i*vertexWords:], packVertex(&v, directions[i], source.HasColor))
	}

	shapes := make([]shape, g.faces)
	var area, uvArea float64
	for i, face := range t.faces {
		slot := slices.Index(g.slots, face.Material)
		if slot < 0 {
			slot, g.slots = len(g.slots), append(g.slots, face.Material)
		}
		if slot >= gpumaterial.MaxMaterials {
			return nil, fmt.Errorf("the mesh has more than %d materials", gpumaterial.MaxMaterials)
		}
		shapes[i].slots = [2]int{slot, slot}
		area, uvArea = area+t.areaNormal(face).Len(), uvArea+t.uvArea(face)
	}
	if source.HasUV {
		g.density = math.Sqrt(max(uvArea, 1e-12) / max(area, 1e-30))
	}
	parallel.For(g.faces, func(i int) { g.measureFace(t, i, directions, smoothing, &shapes[i]) })
	parallel.For(g.faces, func(i int) { g.linkFace(t, i, shapes) })
	return g, nil
}

func (t *topology) uv(vertex uint32) vec.V3 {
	return vec.V3{X: float64(t.vertices[vertex].UV[0]), Y: float64(t.vertices[vertex].UV[1])}
}

// uvArea is twice a face's area in UV space.
func (t *topology) uvArea(face mesh.Face) float64 {
	c := face.Corners
	return t.uv(c[2]).Sub(t.uv(c[0])).Cross(t.uv(c[face.Sides-1]).Sub(t.uv(c[1]))).Len()
}

// measureFace works out a face's shape, and writes the words that need no other face's.
func (g *geometry) measureFace(t *topology, index int, directions []vec.V3, smoothing tess.Smoothing, s *shape) {
	face, words := t.faces[index], g.words[index*g.faceWords:][:g.faceWords]
	words[0][3] = noCorner
	var longest float64
	for k := range face.Sides {
		here := side{int32(index), int32(k)}
		start, end := t.ends(here)
		along := t.position(end).Sub(t.position(start))
		longest = max(longest, along.Len())
		words[0][k] = uint32(g.faces*g.faceWords) + start*vertexWords
		s.turn = max(s.turn, directions[start].Sub(directions[end]).Len())
		// A pole or a sliver can squeeze UVs without limit; the rest of the mesh should not pay for that.
		s.density = min(max(s.density, t.uv(end).Sub(t.uv(start)).Len()/along.Len()), 3*g.density)
		if smoothing != tess.Flat {
			sides := t.edges[t.edgeKey(here)]
			startNormal, endNormal := t.curveNormal(sides, t.place[start]), t.curveNormal(sides, t.place[end])
			words[6][k], words[7][k] = packDirection(startNormal), packDirection(endNormal)
			s.sag = max(s.sag, curveSag(along, startNormal, endNormal, smoothing))
		}
	}
	s.sag *= 4.0 / 3 // a triangle's middle sags by a third more than its sides
	if c := face.Corners; face.Sides == 4 {
		s.sag += t.position(c[0]).Add(t.position(c[2])).Sub(t.position(c[1]).Add(t.position(c[3]))).Len() / 8 // its twist
	}

	// The cone of normals: the surface tilts by at most its curvature over its narrowest width.
	normal := t.areaNormal(face)
	tilt := 6 * s.sag / (normal.Len() / longest / float64(face.Sides-2))
	words[5][2], words[5][3] = packDirection(unitOr(normal, vec.V3{Y: 1})), math.Float32bits(2)
	if tilt < 1 { // false for NaN, from a face with no area
		words[5][3] = math.Float32bits(float32(tilt))
	}
}

// curveSag bounds the sag of a smoothed edge by its greatest second derivative, as curve_of in wgsl/gpuscene/mesh/base.wgsl bends it.
func curveSag(along, startNormal, endNormal vec.V3, smoothing tess.Smoothing) float64 {
	first, second := startNormal.Scale(-along.Dot(startNormal)/3), endNormal.Scale(along.Dot(endNormal)/3)
	if smoothing == tess.Phong {
		const shapeFactor = 0.75
		first = first.Add(second).Scale(shapeFactor)
		second = first
	}
	// Movement along the edge leaves the shape as it is, and counts only as far as bounds need it to.
	across := func(v vec.V3) float64 { return v.Sub(along.Scale(0.75 * v.Dot(along) / along.Dot(along))).Len() }
	return max(across(second.Sub(first.Scale(2))), across(first.Sub(second.Scale(2)))) * 6 / 8
}

// linkFace writes who owns a face's edges and corners, and the shapes that it shares with its neighbours.
func (g *geometry) linkFace(t *topology, index int, shapes []shape) {
	words := g.words[index*g.faceWords:][:g.faceWords]
	words[5][0], words[5][1] = g.packShape(shapes[index])
	for k := range t.faces[index].Sides {
		here := side{int32(index), int32(k)}
		sides := t.edges[t.edgeKey(here)]
		start, _ := t.ends(here)
		ownerStart, _ := t.ends(sides[0])
		words[1][k] = uint32(sides[0].face<<3 | sides[0].index<<1)
		if t.place[start] != t.place[ownerStart] {
			words[1][k] |= 1
		}
		corner := t.corners[t.place[start]]
		words[2][k] = uint32(corner.face<<2 | corner.index)

		shared := shapes[sides[0].face]
		for _, other := range sides[1:min(len(sides), 8)] { // a fan of thousands on one edge must not take for ever
			s := shapes[other.face]
			shared = shape{max(shared.sag, s.sag), max(shared.turn, s.turn), max(shared.density, s.density), [2]int{shared.slots[0], s.slots[0]}}
		}
		words[3][k], words[4][k] = g.packShape(shared)
	}
}

func (g *geometry) packShape(s shape) (bend, maps uint32) {
	const stepsPerOctave, one = 32, 512 // density relative to the mesh's mean, in ten bits
	density := 0.0
	if s.density > 0 {
		density = min(max(math.Ceil(math.Log2(s.density/g.density)*stepsPerOctave)+one, 0), 1023)
	}
	// The root keeps a small sag within the range of a half float.
	return uint32(half.From(float32(math.Sqrt(s.sag/g.size)))) | uint32(half.From(float32(s.turn)))<<16,
		uint32(s.slots[0]) | uint32(s.slots[1])<<11 | uint32(density)<<22
}

func packVertex(v *mesh.Vertex, direction vec.V3, hasColor bool) []word {
	bits := math.Float32bits
	tangent := unitOr(widen([3]float32(v.Tangent[:3])), vec.V3{X: 1})
	color := [4]float32{1, 1, 1, 1}
	if hasColor {
		color = v.Color
	}
	alpha := 1 + min(max(color[3], 0), 1)
	if v.Tangent[3] < 0 {
		alpha = -alpha
	}
	return []word{
		{bits(v.Position[0]), bits(v.Position[1]), bits(v.Position[2]), packDirection(direction)},
		{bits(v.UV[0]), bits(v.UV[1]), packDirection(unitOr(widen(v.Normal), direction)), packDirection(tangent)},
		{bits(color[0]), bits(color[1]), bits(color[2]), bits(alpha)},
	}
}

// packDirection folds a unit vector onto an octahedron, in two signed 16-bit fractions.
func packDirection(d vec.V3) uint32 {
	d = d.Scale(1 / (math.Abs(d.X) + math.Abs(d.Y) + math.Abs(d.Z)))
	if d.Z < 0 {
		d.X, d.Y = math.Copysign(1-math.Abs(d.Y), d.X), math.Copysign(1-math.Abs(d.X), d.Y)
	}
	snorm := func(x float64) uint32 { return uint32(uint16(int16(math.Round(x * math.MaxInt16)))) }
	return snorm(d.X) | snorm(d.Y)<<16
}
