package render

import (
	"cmp"
	"math"

	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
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

// within reports whether a point is near a box along every axis.
func (b *box) within(reach float64, p vec.V3) bool {
	return b.low.X-p.X < reach && p.X-b.high.X < reach && b.low.Z-p.Z < reach && p.Z-b.high.Z < reach && b.low.Y-p.Y < reach && p.Y-b.high.Y < reach
}

func (b box) corner(i int) vec.V3 {
	return vec.V3{X: [2]float64{b.low.X, b.high.X}[i&1], Y: [2]float64{b.low.Y, b.high.Y}[i>>1&1], Z: [2]float64{b.low.Z, b.high.Z}[i>>2]}
}

// reaches reports whether a box may have a point on the inner side of all of some planes, which are measured from an eye.
func (b box) reaches(volume []plane, eye vec.V3) bool {
	middle, half := b.middle().Sub(eye), b.high.Sub(b.low).Scale(0.5)
	for _, p := range volume {
		if p.at(middle)+half.Dot(vec.V3{X: math.Abs(p.normal.X), Y: math.Abs(p.normal.Y), Z: math.Abs(p.normal.Z)}) < 0 {
			return false
		}
	}
	return true
}

// meshBoxes keeps the bounds of meshes, in their own space.
type meshBoxes map[*mesh.Mesh]box

// keptFor returns the boxes of some instances' meshes, and no others.
func (known meshBoxes) keptFor(instances []gpumesh.Instance) meshBoxes {
	kept := meshBoxes{}
	for i := range instances {
		m := instances[i].Mesh
		if _, done := kept[m]; done {
			continue
		}
		b, ok := known[m]
		if !ok {
			b = emptyBox
			for _, v := range m.Vertices {
				p := vec.V3{X: float64(v.Position[0]), Y: float64(v.Position[1]), Z: float64(v.Position[2])}
				b = b.with(box{p, p})
			}
		}
		kept[m] = b
	}
	return kept
}

// instanceBounds is the boxes around the instances' true surfaces.
type instanceBounds struct {
	meshes meshBoxes
	boxes  []box // in the world; an empty mesh has the zero box
	whole  box

	// What they were worked out for.
	version   int
	smoothing tess.Smoothing
}

// reach returns how far a material's relief can lie from its base.
func (w *world) reach(material int) float64 {
	return max(w.palette.value.Material(material).Relief, w.palette.value.Reach(material))
}

func (w *world) boundInstances(smoothing tess.Smoothing) {
	b := &w.bounds
	if b.version == w.version && b.smoothing == smoothing {
		return
	}
	b.boxes, b.whole, b.version, b.smoothing = b.boxes[:0], emptyBox, w.version, smoothing
	for _, instance := range w.content.instances {
		if len(instance.Mesh.Vertices) == 0 {
			b.boxes = append(b.boxes, box{})
			continue
		}
		own, placed := b.meshes[instance.Mesh], emptyBox
		for i := range 8 {
			c := own.corner(i)
			p := instance.Transform.Apply([3]float64{c.X, c.Y, c.Z})
			placed = placed.with(box{vec.V3{X: p[0], Y: p[1], Z: p[2]}, vec.V3{X: p[0], Y: p[1], Z: p[2]}})
		}
		var margin float64
		for _, material := range instance.Materials {
			margin = max(margin, w.reach(material))
		}
		if smoothing != tess.Flat {
			margin += 0.15 * placed.diagonal()
		}
		placed = placed.grown(all(margin))
		b.boxes, b.whole = append(b.boxes, placed), b.whole.with(placed)
	}
}

// extent is where the things of a frame are, in the world.
type extent struct {
	box
	// closest is about how near the eye anything is, and at least a small part of that thing's size.
	closest float64
}

// extent bounds the world's true surfaces, and notes the bounds of each instance. Update the world first.
func (w *world) extent(f *Frame) extent {
	e := extent{emptyBox, math.Inf(1)}
	if t := f.Terrain; t != nil {
		width, depth := t.Extent()
		low, high := t.Altitudes()
		if water := t.Overlay.Water; water.Shown {
			level := water.Level * cmp.Or(t.Exaggeration, 1)
			low, high = min(low, level), max(high, level)
		}
		margin := 0.15 * (high - low) // for a cubic's overshoot, and for the peaks that a coarse page leaves out
		var relief float64
		for i := range w.content.ofTerrain {
			relief = max(relief, w.reach(i))
		}
		e.box = box{vec.V3{X: -width / 2, Y: low - margin, Z: -depth / 2}, vec.V3{X: width / 2, Y: high + margin, Z: depth / 2}}.grown(all(relief))
		e.closest = max(e.distance(f.Eye), min(1, e.diagonal()/1000))
		if above := 0.7 * (f.Eye.Y - t.HeightAt(f.Eye.X, f.Eye.Z)); above > e.closest { // false over a hole
			e.closest = above
		}
	}
	w.boundInstances(f.Tessellation.Smoothing)
	e.box = e.with(w.bounds.whole)
	for i := range w.bounds.boxes {
		if b := &w.bounds.boxes[i]; b.within(e.closest, f.Eye) && len(w.content.instances[i].Mesh.Vertices) > 0 {
			e.closest = min(e.closest, max(b.distance(f.Eye), min(1, b.diagonal()/50)))
		}
	}
	return e
}
