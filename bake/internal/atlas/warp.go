package atlas

import (
	"math"

	"github.com/scarp3d/scarp/bake/internal/chart"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// linearSide is the length of a warped ground's longer side in linear coordinates: about as much as a storedbake.Corner holds.
const linearSide = 4000

type point = [2]float64

// Warp concentrates the texels of a ground around the objects on it. The ground is the terrain, or a flat object, that is
// so much wider than all the rest that uniform texels would be too coarse to show their shade.
//
// The ground's faces have linear coordinates, which run evenly over it, and Curve converts those to texels.
// To [Warp.TexelAt] and [Warp.TexelRange], a nil Warp is the identity.
type Warp struct {
	Target int     // storedbake.WarpTerrain, or storedbake.WarpFirstObject plus an index
	Centre vec.V3  // of the other objects, in the world
	Radius float64 // within which the texels are finest, in metres
	Unit   float64 // metres to a unit of linear coordinates
	Curve  storedbake.Warp

	edges [2][]float64 // of the texels along each axis, in linear coordinates
}

// TexelAt returns the texel that contains a linear coordinate along an axis.
func (w *Warp) TexelAt(axis int, linear float64) int {
	if w == nil {
		return int(linear)
	}
	return min(max(int(w.Curve.Apply(axis, linear)), 0), len(w.edges[axis])-2)
}

// TexelRange returns the linear coordinates at which a texel starts and ends along an axis.
func (w *Warp) TexelRange(axis, texel int) (low, high float64) {
	if w == nil {
		return float64(texel), float64(texel + 1)
	}
	return w.edges[axis][texel], w.edges[axis][texel+1]
}

// FinestTexel returns the width of the texels at the centre, in metres.
func (w *Warp) FinestTexel() float64 {
	return w.Unit / float64(w.Curve.Scale[0]+w.Curve.Amplitude[0]*w.Curve.Sharpness[0])
}

// CoarsestTexel returns the width that the texels approach far from the centre, in metres.
func (w *Warp) CoarsestTexel() float64 { return w.Unit / float64(w.Curve.Scale[0]) }

// chooseWarp gives the ground a warp if it needs one. The ground is the terrain, or else the largest object if that is one chart.
func (l *Layout) chooseWarp(density Density) {
	const minWidth = 8 // of a ground that needs a warp, in radii of the other objects
	var ground *Object // or nil for the terrain
	target, area := storedbake.WarpTerrain, 0.0
	if l.Terrain != nil {
		width, depth := l.Terrain.source.Extent()
		area = width * depth
	} else {
		for i := range l.Objects {
			if o := &l.Objects[i]; o.area() > area {
				ground, target, area = o, storedbake.WarpFirstObject+i, o.area()
			}
		}
		if ground == nil || ground.Shape.Charts.Count() > 1 || density.TexelSize > 0 {
			return
		}
	}
	box, found := l.boundsWithout(ground)
	if !found {
		return
	}
	// An object above the ground lights and shades it about as far around as it is high.
	radius := max(box.Diagonal()/2, l.heightAbove(ground, box.Centre()))
	if math.Sqrt(area) > minWidth*radius {
		// The precision of a corner's coordinates limits how small a texel can be.
		l.Warp = &Warp{Target: target, Centre: box.Centre(), Radius: max(radius, math.Sqrt(area)/linearSide)}
		if ground == nil {
			l.Terrain.Warp = l.Warp
		} else {
			ground.Warp = l.Warp
		}
	}
}

// boundsWithout returns the box in the world around all objects that have any area, except one, which may be nil.
func (l *Layout) boundsWithout(excluded *Object) (box vec.Box, found bool) {
	var model mesh.Model
	indices := map[*mesh.Mesh]int{}
	for i := range l.Objects {
		o := &l.Objects[i]
		if o == excluded || o.area() == 0 {
			continue
		}
		if _, known := indices[o.Mesh]; !known {
			indices[o.Mesh], model.Meshes = len(model.Meshes), append(model.Meshes, o.Mesh)
		}
		model.Instances = append(model.Instances, mesh.Instance{Mesh: indices[o.Mesh], Transform: o.Transform})
	}
	if len(model.Instances) == 0 {
		return vec.Box{}, false
	}
	low, high := model.Bounds()
	return vec.Box{Min: vec.Of(low), Max: vec.Of(high)}, true
}

// heightAbove estimates a point's distance from an object, or from the terrain if that is nil.
func (l *Layout) heightAbove(ground *Object, p vec.V3) float64 {
	if ground != nil {
		_, _, height := ground.nearestFace(p)
		return height
	}
	if height := math.Abs(p.Y - l.Terrain.source.HeightAt(p.X, p.Z)); height < math.MaxFloat64 {
		return height
	}
	return 0 // the height is NaN over a hole
}

// nearestFace returns the face whose centre is nearest to a point of the world. It also returns the point's coordinates
// in the face's plane, along the edges to its second and its last corner, and the point's distance from that plane.
func (o *Object) nearestFace(to vec.V3) (index int, st point, height float64) {
	m, nearest := o.Shape.Mesh, math.Inf(1)
	for i, face := range m.Faces {
		at := func(k int) vec.V3 {
			p := vec.Of(m.Vertices[face.Corners[k]].Position)
			return vec.Of(o.Transform.Apply([3]float64{p.X, p.Y, p.Z}))
		}
		ab, ac, offset := at(1).Sub(at(0)), at(face.Sides-1).Sub(at(0)), to.Sub(at(0))
		normal := ab.Cross(ac)
		centre := ab.Add(ac).Scale(1 / float64(6-face.Sides)) // a third for a triangle, and a half for a quad
		if distance := offset.Sub(centre).Len(); distance < nearest && normal.Len() > 0 {
			st = point{offset.Cross(ac).Dot(normal) / normal.Dot(normal), ab.Cross(offset).Dot(normal) / normal.Dot(normal)}
			index, height, nearest = i, math.Abs(offset.Dot(normal.Unit())), distance
		}
	}
	return index, st, height
}

// fitToObject shapes the warp for an object. It returns the linear coordinates of its faces, and the size of its rectangle.
func (w *Warp) fitToObject(o *Object, resolution float64) (corners [][4]storedbake.Corner, size [2]int) {
	// Along each side, as fractions of the resolution. Their sum, squared, is about the half of all texels that the ground has.
	const uniformShare, concentratedShare = 0.2, 0.55
	density := linearSide / o.Shape.Charts.LongestSide()
	corners, linearSize := o.Shape.Charts.Layout(density)
	w.Unit = o.scale / density
	o.TexelSize = w.Unit

	// The centre's coordinates are extrapolated from those of the nearest face.
	var centre point
	i, st, _ := o.nearestFace(w.Centre)
	for k := range centre {
		first, second, last := corners[i][0][k], corners[i][1][k], corners[i][o.Shape.Mesh.Faces[i].Sides-1][k]
		centre[k] = ((1-st[0]-st[1])*float64(first) + st[0]*float64(second) + st[1]*float64(last)) / storedbake.StepsPerTexel
	}
	low, high := point{chart.Margin, chart.Margin}, point{float64(linearSize[0]) - chart.Margin, float64(linearSize[1]) - chart.Margin}
	return corners, w.fitCurve(low, high, centre, [2]float64{uniformShare * resolution, uniformShare * resolution}, concentratedShare*resolution)
}

// fitToTerrain shapes the warp for a terrain of some extent in metres, sets the terrain's map to linear coordinates,
// and returns the size of its rectangle. The concentrated texels are in addition to those that it would have without a warp.
func (w *Warp) fitToTerrain(t *Terrain, extent [2]float64, resolution float64) (size [2]int) {
	w.Unit = max(extent[0], extent[1]) / linearSide
	var high, centre point
	for k, x := range [2]float64{w.Centre.X, w.Centre.Z} {
		high[k], centre[k] = extent[k]/w.Unit, (x+extent[k]/2)/w.Unit
		t.Scale[k], t.Offset[k] = float32(1/w.Unit), float32(high[k]/2)
	}
	return w.fitCurve(point{}, high, centre, [2]float64{extent[0] / t.TexelSize, extent[1] / t.TexelSize}, resolution/2)
}

// fitCurve sets the curve for a ground that runs from low to high in linear coordinates, and returns its size in texels.
// Along each axis, some texels are spread uniformly and some more are concentrated around the centre.
func (w *Warp) fitCurve(low, high, centre point, uniform [2]float64, concentrated float64) (size [2]int) {
	c := &w.Curve
	for k := range size {
		size[k] = chart.Span(min(uniform[k]+concentrated, chart.MaxLength))
		c.Centre[k], c.Sharpness[k] = float32(min(max(centre[k], low[k]), high[k])), float32(w.Unit/w.Radius)
		c.Offset[k], c.Scale[k], c.Amplitude[k] = 0, 0, 1 // so that Apply measures the bare arctangent
		texels, share := float64(size[k])-2*chart.Margin, concentrated/(uniform[k]+concentrated)
		c.Amplitude[k] = float32(texels * share / (c.Apply(k, high[k]) - c.Apply(k, low[k])))
		c.Scale[k] = float32(texels * (1 - share) / (high[k] - low[k]))
		c.Offset[k] = float32(chart.Margin - c.Apply(k, low[k]))

		w.edges[k] = make([]float64, size[k]+1)
		for i := range w.edges[k] {
			w.edges[k][i] = w.invert(k, float64(i))
		}
	}
	return size
}

// invert returns the linear coordinate that the curve maps to a position in texels. It bisects, to about 2e-9.
func (w *Warp) invert(axis int, texels float64) float64 {
	below, above := -1e6, 1e6
	for range 50 {
		if middle := (below + above) / 2; w.Curve.Apply(axis, middle) < texels {
			below = middle
		} else {
			above = middle
		}
	}
	return above
}
