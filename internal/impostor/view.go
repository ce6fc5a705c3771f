package impostor

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// view is an orthographic visibility buffer. Positions are relative to the centre.
type view struct {
	right, up, toEye vec.V3
	left, top        float64 // of the tile, along right and up
	width, height    float64 // of a texel

	depths [viewTexels * viewTexels]float32 // along toEye, so greater is nearer
	hits   [viewTexels * viewTexels]hit
}

type hit struct {
	triangle *triangle // nil where the mesh is absent
	weights  [3]float32
}

// project returns a position's place in texels, and its depth.
func (v *view) project(p vec.V3) (x, y, depth float64) {
	return (p.Dot(v.right) - v.left) / v.width, (v.top - p.Dot(v.up)) / v.height, p.Dot(v.toEye)
}

func (v *view) unproject(x, y, depth float64) vec.V3 {
	return v.right.Scale(v.left + x*v.width).Add(v.up.Scale(v.top - y*v.height)).Add(v.toEye.Scale(depth))
}

// fit aims the view, and makes its tile bound the points.
func (v *view) fit(points [][3]float32, toEye vec.V3) {
	v.toEye, v.right = toEye, vec.V3{Y: 1}.Cross(toEye).Unit() // no view is from straight above
	v.up = toEye.Cross(v.right)
	var left, right, bottom, top float64
	for i, p := range points {
		x, y := vec.Of(p).Dot(v.right), vec.Of(p).Dot(v.up)
		if i == 0 {
			left, right, bottom, top = x, x, y, y
		}
		if x < left || x > right || y < bottom || y > top {
			left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
		}
	}
	least := max(1e-3*max(right-left, top-bottom), 1e-12) // a flat mesh seen edge on still gets a quad with an area
	v.width, v.height = max(right-left, least)/(viewTexels-2*margin), max(top-bottom, least)/(viewTexels-2*margin)
	v.left, v.top = left-margin*v.width, top+margin*v.height
}

// screenPoint has texel centres at whole x and y.
type screenPoint struct{ x, y, depth float32 }

func (v *view) rasterise(s *source, toEye vec.V3) {
	v.fit(s.points, toEye)
	for i := range v.depths {
		v.depths[i] = -math.MaxFloat32
	}
	const tieBreak = 0.004 // texels; a diagonal edge through texel centres then gets them on one side of a shape only
	projected := make([]screenPoint, len(s.points))
	for i, p := range s.points {
		x, y, depth := v.project(vec.Of(p))
		projected[i] = screenPoint{float32(x - 0.5 + tieBreak), float32(y - 0.5), float32(depth)}
	}
	for i := range s.triangles {
		t := &s.triangles[i]
		v.draw(s, t, projected[t.points[0]], projected[t.points[1]], projected[t.points[2]])
	}
}

// span returns the first and last texel centres between three coordinates.
func span(a, b, c float32) (first, last int) {
	i, j, k := int(a), int(b), int(c) // the margin keeps them positive
	return max(min(i, j, k)+1, 0), min(max(i, j, k), viewTexels-1)
}

// draw tests the texels of a triangle's bounding box by edge functions (Pineda 1988).
func (v *view) draw(s *source, t *triangle, a, b, c screenPoint) {
	x0, x1 := span(a.x, b.x, c.x)
	y0, y1 := span(a.y, b.y, c.y)
	if x0 > x1 || y0 > y1 {
		return
	}
	surface := &s.surfaces[t.surface]
	area := (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) // negative for a front, since y points down
	if area == 0 || area > 0 && surface.Cull == material.CullBack || area < 0 && surface.Cull == material.CullFront {
		return
	}
	const overlap = 1e-5 // so that rounding leaves no texel between two triangles
	scale, opaque := 1/area, surface.Alpha.Mode == material.AlphaOpaque
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			dx, dy := float32(x)-a.x, float32(y)-a.y
			wb, wc := (dx*(c.y-a.y)-dy*(c.x-a.x))*scale, (dy*(b.x-a.x)-dx*(b.y-a.y))*scale
			if wb < -overlap || wc < -overlap || wb+wc > 1+overlap {
				continue
			}
			i, depth, weights := y*viewTexels+x, a.depth+wb*(b.depth-a.depth)+wc*(c.depth-a.depth), [3]float32{1 - wb - wc, wb, wc}
			if depth <= v.depths[i] {
				continue
			}
			if !opaque {
				uv, color := s.attributes(t, weights)
				noise := float64(x)*r2X + float64(y)*r2Y
				if !surface.covers(uv, color[3], float32(noise-math.Floor(noise))) {
					continue
				}
			}
			v.depths[i], v.hits[i] = depth, hit{t, weights}
		}
	}
}
