package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// sample is the point of the surface that a texel stands for.
type sample struct {
	trace.SurfaceQuery
	place  uint32
	chart  uint32
	alpha  seeThrough
	plane  [3]float32 // the normal of its triangle
	lift   float32    // metres above that, where its rays start
	relief float32    // how far `facing` replaces the base surface's normal
	merit  float32    // of this point; the best of all that cover the texel stays

	// Sums over all that covers the texel.
	area   float32
	facing [3]float32
}

// A sample lies a little off its texel's middle, where a wall built on round numbers would stand.
var sampleAt = point{0.5137, 0.4789}

// rasterize adds triangles to the surface, and returns a sample for each texel that they touch.
func (b *baker) rasterize(emitted gpuscene.Triangles, tolerance func(vec.V3) float64) []sample {
	reaches := make([]float64, 1+len(b.objects)) // the terrain's relief, then each object's
	for i := range emitted.Vertices {
		v := &emitted.Vertices[i]
		reach, object := math.Abs(float64(v.Data[2])), b.objectOf(v.Root)
		if v.Root < terraingpu.Roots {
			reach = widen(v.Data).Len()
		}
		if reach > reaches[1+object] {
			reaches[1+object] = reach
		}
	}

	r := rasterizer{baker: b, first: uint32(len(b.texels)), tolerance: tolerance}
	for indices := range slices.Chunk(emitted.Indices, 3) {
		if b.ctx.Err() != nil {
			return nil
		}
		vertices := [3]*tess.Vertex{&emitted.Vertices[indices[0]], &emitted.Vertices[indices[1]], &emitted.Vertices[indices[2]]}
		object, f := b.objectOf(vertices[0].Root), facet{}
		if r.reach = reaches[1+object]; object < 0 {
			f = b.groundFacet(vertices)
		} else {
			f = b.objectFacet(object, vertices)
		}
		ab, ac := f.edges()
		if area := ab.Cross(ac).Len(); !(area > 0 && area < math.MaxFloat32) {
			continue
		}
		b.triangles = append(b.triangles, f.triangle())
		if r.cover(&f); f.flags&twoSided != 0 {
			r.cover(new(f.back()))
		}
	}

	// Neighbours share a workgroup, and the order does not depend on the GPU's.
	order := func(s *sample) int {
		x, y := placeOf(s.place)
		return (y/8*b.width+x/8*8)*8 + y%8*8 + x%8
	}
	slices.SortFunc(r.samples, func(p, q sample) int { return cmp.Compare(order(&p), order(&q)) })
	for i, s := range r.samples {
		x, y := placeOf(s.place)
		b.texelAt[y*b.width+x] = r.first + uint32(i)
	}
	return r.samples
}

type rasterizer struct {
	*baker
	first     uint32 // the number of the first sample's texel
	samples   []sample
	tolerance func(vec.V3) float64 // how far the triangles can be from the true surface
	reach     float64              // of the relief that the facet at hand belongs to
}

// cover clips a facet to each texel that it touches.
func (r *rasterizer) cover(f *facet) {
	a, b, c := f.corners[0], f.corners[1], f.corners[2]
	ab, ac := f.edges()
	normal := ab.Cross(ac)
	flat := (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
	if math.Abs(flat) < 1e-9 { // far smaller than a texel, or in a chart of one
		x, y := f.focus.texelOf(0, (a[0]+b[0]+c[0])/3), f.focus.texelOf(1, (a[1]+b[1]+c[1])/3)
		r.take(f, x, y, point{1.0 / 3, 1.0 / 3}, normal.Scale(0.5), normal.Len()/(f.texel*f.texel)/2)
		return
	}
	weights := func(p point) point {
		x, y := p[0]-a[0], p[1]-a[1]
		return point{(x*(c[1]-a[1]) - y*(c[0]-a[0])) / flat, (y*(b[0]-a[0]) - x*(b[1]-a[1])) / flat}
	}
	var space [2][8]point
	var scratch [8]point
	for y := f.focus.texelOf(1, min(a[1], b[1], c[1])); y <= f.focus.texelOf(1, max(a[1], b[1], c[1])); y++ {
		top, bottom := f.focus.span(1, y)
		row := band(space[0][:0], scratch[:0], f.corners[:], 1, top, bottom)
		first, last := math.MaxInt, 0
		for _, p := range row {
			first, last = min(first, f.focus.texelOf(0, p[0])), max(last, f.focus.texelOf(0, p[0]))
		}
		for x := first; x <= last; x++ {
			left, right := f.focus.span(0, x)
			area, middle := measure(band(space[1][:0], scratch[:0], row, 0, left, right))
			if area < 1e-10 {
				continue
			}
			at, merit := weights(point{left + (right-left)*sampleAt[0], top + (bottom-top)*sampleAt[1]}), math.MaxFloat32
			if min(at[0], at[1], 1-at[0]-at[1]) < 0 {
				at, merit = weights(middle), area
			}
			r.take(f, x, y, at, normal.Scale(area/math.Abs(flat)), merit)
		}
	}
}

// take adds a piece of a facet to a texel of its rectangle. The piece's normal is as long as its area.
func (r *rasterizer) take(f *facet, x, y int, at point, piece vec.V3, merit float64) {
	left, right := f.focus.span(0, x)
	top, bottom := f.focus.span(1, y)
	if x, y = x+f.start[0], y+f.start[1]; x < 0 || y < 0 || x >= r.width || y >= r.height || !(piece.Len() > 1e-30) {
		return
	}
	entry := &r.texelAt[y*r.width+x]
	if *entry == noTexel {
		*entry = r.first + uint32(len(r.samples))
		r.samples = append(r.samples, sample{place: halves(x, y), merit: -1})
	} else if *entry < r.first {
		return
	}
	s := &r.samples[*entry-r.first]
	s.area, s.facing = s.area+float32(piece.Len()), widen(s.facing).Add(piece).Float32()
	if float32(merit) <= s.merit {
		return
	}
	blend := func(a, b, c [3]float32) [3]float32 {
		return widen(a).Scale(1 - at[0] - at[1]).Add(widen(b).Scale(at[0])).Add(widen(c).Scale(at[1])).Float32()
	}
	v, size := f.vertices, f.texel*math.Sqrt((right-left)*(bottom-top))
	s.SurfaceQuery = trace.SurfaceQuery{
		Position: blend(v[0].Position, v[1].Position, v[2].Position), Data: blend(v[0].Data, v[1].Data, v[2].Data),
		Root: v[0].Root, Size: float32(size),
	}
	if f.alpha.cutout { // the mean of many sharp answers is the true coverage, and that of one blurred answer is not
		s.Size /= 16
	}
	s.chart, s.alpha, s.plane = f.chart, f.alpha, piece.Unit().Float32()
	// Rays start above the creases that stand in for a smooth surface.
	const clearance = 0.002 // texels
	creases := r.tolerance(widen(s.Position))
	if f.flags&ground == 0 {
		creases = min(creases, r.reach)
	}
	s.lift, s.relief, s.merit = float32(clearance*size+creases/2), float32(min(2*r.reach/size, 1)), float32(merit)
}

// band appends the part of a convex polygon that lies from low to high along an axis.
func band(out, scratch, polygon []point, axis int, low, high float64) []point {
	clip := func(out, polygon []point, limit, sign float64) []point {
		for i, p := range polygon {
			q := polygon[(i+1)%len(polygon)]
			here, there := sign*(p[axis]-limit), sign*(q[axis]-limit)
			if here >= 0 {
				out = append(out, p)
			}
			if t := here / (here - there); here*there < 0 {
				out = append(out, point{p[0] + t*(q[0]-p[0]), p[1] + t*(q[1]-p[1])})
			}
		}
		return out
	}
	return clip(out, clip(scratch, polygon, low, 1), high, -1)
}

// measure returns a convex polygon's area and centroid.
func measure(polygon []point) (area float64, middle point) {
	for i := 2; i < len(polygon); i++ {
		a, b, c := polygon[0], polygon[i-1], polygon[i]
		part := math.Abs((b[0]-a[0])*(c[1]-a[1])-(b[1]-a[1])*(c[0]-a[0])) / 2
		area, middle = area+part, point{middle[0] + part*(a[0]+b[0]+c[0])/3, middle[1] + part*(a[1]+b[1]+c[1])/3}
	}
	return area, point{middle[0] / area, middle[1] / area}
}
