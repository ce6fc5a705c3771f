package bake

import (
	"math"
	"sort"

	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/tess"
)

// facet is an emitted triangle and its place in the atlas.
type facet struct {
	vertices [3]*tess.Vertex // counter-clockwise from its front
	corners  [3]point        // within its rectangle
	focus    *focus          // if not nil, takes the corners to texels
	start    [2]int          // of its rectangle
	behind   [2]int          // from there to its back's texels
	flags    uint32
	chart    uint32
	texel    float64 // metres to a unit of its corners
	alpha    seeThrough
}

type point [2]float64

// seeThrough is what a material makes of its alpha. The zero value is opaque.
type seeThrough struct {
	cutout, blend bool
	cutoff        float32
}

func (s seeThrough) coverage(alpha float32) float32 {
	switch {
	case s.blend:
		return alpha
	case s.cutout && alpha < s.cutoff:
		return 0
	}
	return 1
}

// objectOf returns the index of the object that has a root, or -1 for the terrain.
func (p *plan) objectOf(root uint32) int {
	if root < terraingpu.Roots {
		return -1
	}
	return sort.Search(len(p.objects), func(i int) bool { return p.objects[i].firstRoot > int(root) }) - 1
}

func (b *baker) groundFacet(vertices [3]*tess.Vertex) facet {
	f := facet{vertices: vertices, flags: ground, texel: b.groundTexel, start: [2]int{int(b.ground.Origin[0]), int(b.ground.Origin[1])}}
	if b.focus.of == storedbake.WarpTerrain {
		f.focus, f.texel, f.flags = &b.focus, b.focus.unit, f.flags|focused
	}
	for i, v := range vertices {
		base := widen(v.Position).Sub(widen(v.Data)).Add(b.origin)
		for k, x := range [2]float64{base.X, base.Z} {
			f.corners[i][k] = x*float64(b.ground.Scale[k]) + float64(b.ground.Offset[k])
		}
	}
	return f
}

// objectFacet takes a triangle that is wound as its face is.
func (b *baker) objectFacet(object int, vertices [3]*tess.Vertex) facet {
	p := &b.objects[object]
	own := int(vertices[0].Root) - p.firstRoot
	index := own - p.quads
	if own < 2*p.quads {
		index = own / 2
	}
	m := p.material(index)
	f := facet{vertices: vertices, chart: uint32(p.firstChart + int(p.Of[index])), texel: p.texel}
	f.alpha = seeThrough{m.Alpha.Mode == material.AlphaCutout, m.Alpha.Mode == material.AlphaBlend, float32(m.Alpha.Cutoff)}
	if f.alpha.cutout || f.alpha.blend {
		f.flags |= isSeeThrough
	}

	if b.focus.of == storedbake.WarpFirstObject+object {
		f.focus, f.flags = &b.focus, f.flags|focused
	}

	clockwise := (m.FrontFace == material.Clockwise) != (m.Cull == material.CullFront) // from the side that is drawn
	if clockwise != (p.Transform.Determinant() < 0) {
		f.vertices[1], f.vertices[2] = vertices[2], vertices[1]
	}
	front, back := p.starts[0], p.starts[1]
	if p.sides == 2 && clockwise == p.normalsFollowWinding(index) {
		front, back = back, front
	}
	if f.start = front; m.Cull == material.CullNone {
		f.flags, f.behind = f.flags|twoSided, [2]int{back[0] - front[0], back[1] - front[1]}
		if p.isProp() {
			f.flags |= solid
		}
	}

	// This follows baked_mesh_place in wgsl/gpuscene/lightmap/lookup.wgsl.
	for i, v := range f.vertices {
		s, t := float64(v.Data[0]), float64(v.Data[1])
		weights := [4]float64{1 - s - t, s, t}
		if index < p.quads {
			weights = [4]float64{(1 - s) * (1 - t), s * (1 - t), s * t, (1 - s) * t}
		}
		for k, corner := range b.faces[p.first+index] {
			f.corners[i][0] += weights[k] * float64(corner[0]) / storedbake.StepsPerTexel
			f.corners[i][1] += weights[k] * float64(corner[1]) / storedbake.StepsPerTexel
		}
	}
	return f
}

func (s *shape) normalsFollowWinding(index int) bool {
	face, vertices := s.mesh.Faces[index], s.mesh.Vertices
	var normal vec.V3
	for _, corner := range face.Corners[:face.Sides] {
		normal = normal.Add(widen(vertices[corner].Normal))
	}
	at := func(k int) vec.V3 { return widen(vertices[face.Corners[k]].Position) }
	return at(2).Sub(at(0)).Cross(at(face.Sides-1).Sub(at(1))).Dot(normal) >= 0
}

// isProp reports whether an object is about closed, and too small to be a room. Modelling programs mark
// such things two-sided by default, and nobody sees the floor inside them.
func (p *placement) isProp() bool {
	const mostOpen, smallestRoom = 0.3, 30 // a box with no bottom is 0.2 open; square metres
	return p.Openness < mostOpen && p.area() < smallestRoom
}

func (f *facet) edges() (ab, ac vec.V3) {
	a := widen(f.vertices[0].Position)
	return widen(f.vertices[1].Position).Sub(a), widen(f.vertices[2].Position).Sub(a)
}

func (f *facet) triangle() triangle {
	ab, ac := f.edges()
	t := triangle{
		A: f.vertices[0].Position, Ab: ab.Float32(), Ac: ac.Float32(),
		Flags: f.flags, Chart: f.chart, Start: halves(f.start[0], f.start[1]), Behind: halves(f.behind[0], f.behind[1]),
	}
	steps := func(x float64) int { return int(min(max(math.Round(x*storedbake.StepsPerTexel), 0), math.MaxUint16)) }
	for i, corner := range f.corners {
		t.Corners[i] = halves(steps(corner[0]), steps(corner[1]))
	}
	return t
}

// back returns the other side of a two-sided facet.
func (f facet) back() facet {
	f.vertices[1], f.vertices[2], f.corners[1], f.corners[2] = f.vertices[2], f.vertices[1], f.corners[2], f.corners[1]
	f.start = [2]int{f.start[0] + f.behind[0], f.start[1] + f.behind[1]}
	return f
}
