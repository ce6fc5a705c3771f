package render

import (
	"cmp"
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// box is a box along the world's axes.
type box struct{ low, high vec.V3 }

func lower(a, b vec.V3) vec.V3  { return vec.V3{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)} }
func higher(a, b vec.V3) vec.V3 { return vec.V3{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)} }
func all(x float64) vec.V3      { return vec.V3{X: x, Y: x, Z: x} }

var emptyBox = box{all(math.Inf(1)), all(math.Inf(-1))}

func (b box) with(other box) box { return box{lower(b.low, other.low), higher(b.high, other.high)} }

func (b box) grown(by vec.V3) box { return box{b.low.Sub(by), b.high.Add(by)} }

func (b box) middle() vec.V3 { return b.low.Add(b.high).Scale(0.5) }

func (b box) diagonal() float64 { return b.high.Sub(b.low).Len() }

func (b box) distance(to vec.V3) float64 { return lower(higher(to, b.low), b.high).Sub(to).Len() }

func (b box) corner(i int) vec.V3 {
	return vec.V3{X: [2]float64{b.low.X, b.high.X}[i&1], Y: [2]float64{b.low.Y, b.high.Y}[i>>1&1], Z: [2]float64{b.low.Z, b.high.Z}[i>>2]}
}

// reaches reports whether a box may have a point on the inner side of all of some planes, which are measured from an eye.
func (b box) reaches(volume []plane, eye vec.V3) bool {
	middle, half := b.middle().Sub(eye), b.high.Sub(b.low).Scale(0.5)
	for _, p := range volume {
		if p.at(middle)+half.Dot(higher(p.normal, p.normal.Scale(-1))) < 0 {
			return false
		}
	}
	return true
}

// meshBoxes keeps the bounds of meshes, in their own space.
type meshBoxes map[*mesh.Mesh]box

func (known meshBoxes) of(m *mesh.Mesh) box {
	b, ok := known[m]
	if !ok {
		b = emptyBox
		for _, v := range m.Vertices {
			p := vec.V3{X: float64(v.Position[0]), Y: float64(v.Position[1]), Z: float64(v.Position[2])}
			b = b.with(box{p, p})
		}
	}
	return b
}

// extent is where the things of a frame are, in the world.
type extent struct {
	box
	// closest is about how near the eye anything is, and at least a small part of that thing's size.
	closest float64
}

// extent bounds the world's true surfaces, and notes the bounds of each instance. Update the world first.
func (w *world) extent(f *Frame) extent {
	e, palette := extent{emptyBox, math.Inf(1)}, w.palette.value
	reach := func(material int) float64 { return max(palette.Material(material).Relief, palette.Reach(material)) }
	if t := f.Terrain; t != nil {
		width, depth := t.Extent()
		low, high := t.Altitudes()
		if water := t.Overlay.Water; water.Shown {
			level := water.Level * cmp.Or(t.Exaggeration, 1)
			low, high = min(low, level), max(high, level)
		}
		margin := 0.15 * (high - low) // for a cubic's overshoot, and for the peaks that a coarse page leaves out
		var relief float64
		for i := range t.Materials() {
			relief = max(relief, reach(i))
		}
		e.box = box{vec.V3{X: -width / 2, Y: low - margin, Z: -depth / 2}, vec.V3{X: width / 2, Y: high + margin, Z: depth / 2}}.grown(all(relief))
		e.closest = max(e.distance(f.Eye), min(1, e.diagonal()/1000))
		if above := 0.7 * (f.Eye.Y - t.HeightAt(f.Eye.X, f.Eye.Z)); above > e.closest { // false over a hole
			e.closest = above
		}
	}
	boxes := meshBoxes{}
	w.bounds = w.bounds[:0]
	for _, instance := range w.content.instances {
		if _, known := boxes[instance.Mesh]; !known {
			boxes[instance.Mesh] = w.boxes.of(instance.Mesh)
		}
		if len(instance.Mesh.Vertices) == 0 {
			w.bounds = append(w.bounds, box{})
			continue
		}
		placed := emptyBox
		for i := range 8 {
			c := boxes[instance.Mesh].corner(i)
			p := instance.Transform.Apply([3]float64{c.X, c.Y, c.Z})
			placed = placed.with(box{vec.V3{X: p[0], Y: p[1], Z: p[2]}, vec.V3{X: p[0], Y: p[1], Z: p[2]}})
		}
		var margin float64
		for _, material := range instance.Materials {
			margin = max(margin, reach(material))
		}
		if f.Tessellation.Smoothing != tess.Flat {
			margin += 0.15 * placed.diagonal()
		}
		placed = placed.grown(all(margin))
		w.bounds = append(w.bounds, placed)
		e.box, e.closest = e.with(placed), min(e.closest, max(placed.distance(f.Eye), min(1, placed.diagonal()/50)))
	}
	w.boxes = boxes
	return e
}
