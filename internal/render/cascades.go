package render

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// A cascade is the square around a sphere that holds a slice of the view, so it keeps its size as the camera turns.
// Slices end at round distances, and a cascade moves by whole texels. So shadows hold still.

// sphere has its centre in the world.
type sphere struct {
	centre vec.V3
	radius float64
}

// cascadeSlack leaves room for the fade into the next cascade, and for the filter.
const cascadeSlack = 1.12

// roundUp rounds to one of some steps in each octave.
func roundUp(x, steps float64) float64 { return math.Exp2(math.Ceil(math.Log2(x)*steps) / steps) }

// depthRange bounds how far ahead anything in view can be.
func (g *Geometry) depthRange(b box) (nearest, farthest float64) {
	nearest, farthest = math.Inf(1), math.Inf(-1)
	for i := range 8 {
		ahead := b.corner(i).Sub(g.Eye).Dot(g.Forward)
		nearest, farthest = min(nearest, ahead), max(farthest, ahead)
	}
	// Rays that fall enter the box's range of heights, and leave it.
	enter, leave := math.Inf(1), 0.0
	for i := range 4 {
		start, direction := g.edge(i)
		switch y := g.Eye.Y + start.Y; {
		case direction.Y < 0:
			enter, leave = min(enter, (b.high.Y-y)/direction.Y), max(leave, (b.low.Y-y)/direction.Y)
		case y > b.high.Y:
			leave = math.Inf(1)
		default:
			enter, leave = 0, math.Inf(1)
		}
	}
	return max(nearest, enter, 0), min(farthest, leave)
}

// appendSlices adds up to some number of spheres that hold all that is in view, the nearest first.
func (g *Geometry) appendSlices(spheres []sphere, e extent, most int) []sphere {
	nearest, farthest := g.depthRange(e.box)
	if !(nearest <= farthest && farthest > 0) {
		return spheres
	}
	right, up := g.axes()
	half := right.Add(up).Len() // the picture's half diagonal
	scene := sphere{e.middle(), roundUp(max(e.diagonal()/2, 1e-9), 4)}
	rounded := func(ahead float64, round func(float64) float64) float64 {
		unit := roundUp(half/4, 1)
		if !g.orthographic() {
			unit = roundUp(max(min(half, 1)*ahead/4, 1e-12), 1)
		}
		return round(ahead/unit) * unit
	}

	ends := g.appendSliceEnds(make([]float64, 0, 16), rounded(nearest, math.Floor), rounded(farthest, math.Ceil), e.closest, half, most)
	for i, b := range ends[1:] {
		a := ends[i]
		middle := min((a+b)*(1+half*half)/2, b)
		radius := math.Hypot(b-middle, b*half)
		if g.orthographic() {
			middle, radius = (a+b)/2, math.Hypot((b-a)/2, half)
		}
		if scene.radius <= radius {
			return append(spheres, scene)
		}
		spheres = append(spheres, sphere{g.Eye.Add(g.Forward.Scale(middle)), radius})
	}
	return spheres
}

// appendSliceEnds cuts a range into slices that are about as long as they are wide, or as much longer as it takes.
func (g *Geometry) appendSliceEnds(ends []float64, nearest, farthest, closest, half float64, most int) []float64 {
	ends = append(ends, nearest)
	if g.orthographic() {
		count := min(max(math.Ceil((farthest-nearest)/(3*half)), 1), float64(most))
		for i := 1.0; i < count; i++ {
			ends = append(ends, nearest+(farthest-nearest)*i/count)
		}
		return append(ends, farthest)
	}
	start := max(nearest, roundUp(max(closest, g.Near), 1)/2)
	ratio := roundUp(max(1+2*min(half, 1), math.Pow(farthest/start, 1/float64(most))), 3)
	for end := start * ratio; end < 0.9*farthest && len(ends) < most; end *= ratio {
		ends = append(ends, end)
	}
	return append(ends, farthest)
}

// cascade returns the map of a sphere, for a light in some direction. Its depth reaches to all of a box.
func cascade(s sphere, toward vec.V3, texels int, b box) shadowMap {
	m := facing(toward)
	m.spread, m.texels = s.radius*cascadeSlack, texels
	texel := 2 * m.spread / float64(texels)
	snap := func(axis vec.V3) vec.V3 { return axis.Scale(math.Round(s.centre.Dot(axis)/texel) * texel) }
	m.origin = snap(m.right).Add(snap(m.up)).Add(snap(toward))
	m.depthUnit = roundUp(b.middle().Sub(m.origin).Len()+b.diagonal()/2+2*m.spread, 1)
	return m
}

// appendCasterVolume bounds all that can shadow the view from a direction, given the cascades that cover the view.
func (g *Geometry) appendCasterVolume(volume []plane, cascades []shadowMap) []plane {
	m := cascades[0]
	around := func(axis vec.V3) plane {
		p := plane{axis, math.Inf(-1)}
		for _, c := range cascades {
			p.offset = max(p.offset, c.spread-axis.Dot(c.origin.Sub(g.Eye)))
		}
		return p
	}
	if g.orthographic() {
		return append(volume, around(m.up), around(m.up.Scale(-1)), around(m.right), around(m.right.Scale(-1)), around(m.toward))
	}
	// The frustum, swept toward the light: the sides that the sweep moves away from, and those that its outline traces.
	// It is a little wider, for the filter at the picture's edge.
	wider := *g
	wider.FOV = min(1.1*g.FOV, 175)
	sides := wider.sides()
	for i, side := range sides {
		kept := side.normal.Dot(m.toward) >= 0
		if kept {
			volume = append(volume, side)
		}
		if _, edge := wider.edge(i + 1); kept != (sides[(i+1)%4].normal.Dot(m.toward) >= 0) {
			normal := edge.Cross(m.toward)
			volume = append(volume, plane{normal: normal.Scale(math.Copysign(1, normal.Dot(g.Forward)))})
		}
	}
	return append(volume, around(m.up))
}

// sides returns the four planes around the picture, facing inward, with unit normals. Side i lies between edges i and i+1.
func (g *Geometry) sides() (sides [4]plane) {
	for i := range sides {
		start, direction := g.edge(i)
		nextStart, nextDirection := g.edge(i + 1)
		along := nextStart.Add(nextDirection).Sub(start).Sub(direction)
		sides[i] = planeThrough(start, along.Cross(direction).Unit())
	}
	return sides
}
