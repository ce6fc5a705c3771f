package surface

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/bake/internal/atlas"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// sample is the point of the surface that represents a texel.
type sample struct {
	trace.SurfaceQuery
	atlasXY         uint32
	chart           uint32
	alpha           alphaMode
	geometricNormal [3]float32
	rayOffset       float32 // how far above its triangle its rays start, in metres
	reliefWeight    float32 // from 0 to 1: how far the triangles' mean normal replaces the base surface's
	priority        float32 // of the fragment that the point is from

	// Sums over all of the texel's fragments.
	area       float32
	areaNormal [3]float32
}

// fragment is the part of a facet that lies in one texel.
type fragment struct {
	x, y         int    // within the facet's rectangle
	barycentrics point  // of its sample point: the weights of the facet's second and third corners
	areaNormal   vec.V3 // the facet's normal, as long as the fragment's area in square metres
	priority     float64
}

// The preferred sample point lies a little off a texel's centre, where a wall at round coordinates is likely to stand.
const preferredX, preferredY = 0.5137, 0.4789

// rasterizer is a conservative rasteriser: a texel gets a sample if any part of a facet lies in it.
type rasterizer struct {
	geometry   *trace.Geometry
	firstTexel uint32 // the index that the first sample's texel will have
	samples    []sample
	tolerance  func(vec.V3) float64 // how far the triangles can be from the true surface at a position, in metres
}

// rasterize appends the emitted triangles to a geometry, and returns a sample for each cell of the atlas that they touch.
// It numbers those cells to follow the geometry's texels. The result is invalid if the context has ended.
func rasterize(ctx context.Context, g *trace.Geometry, layout *atlas.Layout, emitted gpuscene.Triangles, tolerance func(vec.V3) float64) []sample {
	relief := maxDisplacements(layout, emitted.Vertices)
	r := rasterizer{geometry: g, firstTexel: uint32(len(g.Texels)), tolerance: tolerance}
	for indices := range slices.Chunk(emitted.Indices, 3) {
		if ctx.Err() != nil {
			return nil
		}
		vertices := [3]*tess.Vertex{&emitted.Vertices[indices[0]], &emitted.Vertices[indices[1]], &emitted.Vertices[indices[2]]}
		var f facet
		object := layout.ObjectOfRoot(vertices[0].Root)
		if object < 0 {
			f = terrainFacet(layout.Terrain, g.Origin, vertices)
		} else {
			f = objectFacet(layout, &layout.Objects[object], vertices)
		}
		ab, ac := f.edges()
		if area := ab.Cross(ac).Len(); !(area > 0 && area < math.MaxFloat32) {
			continue
		}
		g.Triangles = append(g.Triangles, f.triangle())
		r.addFacet(&f, relief[1+object])
		if f.flags&trace.TwoSided != 0 {
			r.addFacet(new(f.back()), relief[1+object])
		}
	}
	r.sortSamples()
	return r.samples
}

// maxDisplacements returns the largest displacement of any vertex, in metres: for the terrain, and then for each object.
func maxDisplacements(layout *atlas.Layout, vertices []tess.Vertex) []float64 {
	largest := make([]float64, 1+len(layout.Objects))
	for i := range vertices {
		v := &vertices[i]
		displacement, object := float64(math32.Abs(v.Data[2])), layout.ObjectOfRoot(v.Root)
		if object < 0 {
			displacement = vec.Of(v.Data).Len()
		}
		if displacement > largest[1+object] { // not max, which would keep a NaN
			largest[1+object] = displacement
		}
	}
	return largest
}

// sortSamples orders the samples by tiles of 8x8, so that neighbours share a workgroup and the texels' indices do not depend
// on the order in which the GPU emitted the triangles.
func (r *rasterizer) sortSamples() {
	g := r.geometry
	order := func(s *sample) int {
		x, y := trace.UnpackXY(s.atlasXY)
		return (y/8*g.Width+x/8*8)*8 + y%8*8 + x%8
	}
	slices.SortFunc(r.samples, func(p, q sample) int { return cmp.Compare(order(&p), order(&q)) })
	for i, s := range r.samples {
		x, y := trace.UnpackXY(s.atlasXY)
		g.Cells[y*g.Width+x] = r.firstTexel + uint32(i)
	}
}

// addFacet clips a facet to each texel that it touches. relief is the largest displacement of its object or terrain.
//
// A fragment that contains the preferred sample point has the highest priority. Any other offers its centroid,
// with its area as the priority.
func (r *rasterizer) addFacet(f *facet, relief float64) {
	a, b, c := f.corners[0], f.corners[1], f.corners[2]
	ab, ac := f.edges()
	normal := ab.Cross(ac)
	determinant := (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) // twice its signed area in the atlas
	if math.Abs(determinant) < 1e-9 {                                // it is far smaller than a texel, or in a chart of one texel
		r.addFragment(f, relief, fragment{
			x: f.warp.TexelAt(0, (a[0]+b[0]+c[0])/3), y: f.warp.TexelAt(1, (a[1]+b[1]+c[1])/3),
			barycentrics: point{1.0 / 3, 1.0 / 3}, areaNormal: normal.Scale(0.5), priority: normal.Len() / (f.unit * f.unit) / 2,
		})
		return
	}
	barycentrics := func(p point) point {
		x, y := p[0]-a[0], p[1]-a[1]
		return point{(x*(c[1]-a[1]) - y*(c[0]-a[0])) / determinant, (y*(b[0]-a[0]) - x*(b[1]-a[1])) / determinant}
	}
	var rowStorage, texelStorage, scratch [8]point // a triangle that is clipped to a box has at most seven corners
	for y := f.warp.TexelAt(1, min(a[1], b[1], c[1])); y <= f.warp.TexelAt(1, max(a[1], b[1], c[1])); y++ {
		top, bottom := f.warp.TexelRange(1, y)
		row := clipToRange(rowStorage[:0], scratch[:0], f.corners[:], 1, top, bottom)
		first, last := math.MaxInt, 0
		for _, p := range row {
			first, last = min(first, f.warp.TexelAt(0, p[0])), max(last, f.warp.TexelAt(0, p[0]))
		}
		for x := first; x <= last; x++ {
			left, right := f.warp.TexelRange(0, x)
			area, centroid := areaAndCentroid(clipToRange(texelStorage[:0], scratch[:0], row, 0, left, right))
			if area < 1e-10 {
				continue
			}
			at, priority := barycentrics(point{left + (right-left)*preferredX, top + (bottom-top)*preferredY}), math.MaxFloat32
			if min(at[0], at[1], 1-at[0]-at[1]) < 0 {
				at, priority = barycentrics(centroid), area
			}
			r.addFragment(f, relief, fragment{x, y, at, normal.Scale(area / math.Abs(determinant)), priority})
		}
	}
}

// addFragment adds to a texel's sums, and moves its sample to the fragment if no earlier one had as high a priority.
func (r *rasterizer) addFragment(f *facet, relief float64, frag fragment) {
	if !(frag.areaNormal.Len() > 1e-30) {
		return
	}
	s := r.sampleAt(frag.x+f.origin[0], frag.y+f.origin[1])
	if s == nil {
		return
	}
	s.area, s.areaNormal = s.area+float32(frag.areaNormal.Len()), vec.Of(s.areaNormal).Add(frag.areaNormal).Float32()
	if float32(frag.priority) <= s.priority {
		return
	}
	at := frag.barycentrics
	interpolate := func(a, b, c [3]float32) [3]float32 {
		return vec.Of(a).Scale(1 - at[0] - at[1]).Add(vec.Of(b).Scale(at[0])).Add(vec.Of(c).Scale(at[1])).Float32()
	}
	left, right := f.warp.TexelRange(0, frag.x)
	top, bottom := f.warp.TexelRange(1, frag.y)
	v, texelSize := f.vertices, f.unit*math.Sqrt((right-left)*(bottom-top))
	s.SurfaceQuery = trace.SurfaceQuery{
		Position: interpolate(v[0].Position, v[1].Position, v[2].Position), Data: interpolate(v[0].Data, v[1].Data, v[2].Data),
		Root: v[0].Root, FilterWidth: float32(texelSize),
	}
	if f.alpha.cutout {
		// Sharp alpha tests average to the true coverage over many texels. A test of the filtered alpha does not.
		const sharpening = 16
		s.FilterWidth /= sharpening
	}
	s.chart, s.alpha, s.geometricNormal, s.priority = f.chart, f.alpha, frag.areaNormal.Unit().Float32(), float32(frag.priority)

	// Rays start above the creases between the flat triangles that stand in for a smooth surface.
	const clearance = 0.002 // texels
	creases := r.tolerance(vec.Of(s.Position))
	if f.flags&trace.Terrain == 0 {
		creases = min(creases, relief)
	}
	s.rayOffset, s.reliefWeight = float32(clearance*texelSize+creases/2), float32(min(2*relief/texelSize, 1))
}

// sampleAt returns the sample of a cell, which it makes if there is none. It returns nil for a cell that is outside the atlas,
// or that an earlier rasteriser has taken.
func (r *rasterizer) sampleAt(x, y int) *sample {
	g := r.geometry
	if x < 0 || y < 0 || x >= g.Width || y >= g.Height {
		return nil
	}
	cell := &g.Cells[y*g.Width+x]
	if *cell == trace.NoTexel {
		*cell = r.firstTexel + uint32(len(r.samples))
		r.samples = append(r.samples, sample{atlasXY: trace.PackXY(x, y), priority: -1})
	}
	if *cell < r.firstTexel {
		return nil
	}
	return &r.samples[*cell-r.firstTexel]
}
