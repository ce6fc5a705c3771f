package shadow

import (
	"image"
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/internal/render/patchtree"
	"github.com/scarp3d/scarp/internal/vec"
)

// outlineSides is the most planes that a tessellator culls by.
const outlineSides = 6

// setOutlines gives a directional light's runs their outlines, and the light a volume that holds them all.
// That volume holds the rest of the view's casters too, so that it changes little from one run to the next, and the placement with it.
func (p *plan) setOutlines(runs []run, l *plannedLight) {
	eye := l.maps[0].project(p.Camera.Eye)
	for i := range runs {
		p.addChosenPages(&runs[i], eye)
		p.points.enclose(&runs[i].outline, outlineSides, runs[i].finest().farthest)
	}
	for i := range l.maps {
		m := &l.maps[i]
		for _, corner := range m.needed.corners() {
			p.points.add(corner.scale(pageStride * m.texel).sub(eye))
		}
	}
	for i := range runs {
		p.addChosenPages(&runs[i], eye)
	}
	var all polygon
	p.points.enclose(&all, outlineSides, l.maps[0].farthest)
	l.casters, l.castersFrom = appendPrism(l.casters[:0], &all, &l.maps[0].axes), p.Camera.Eye
}

// addChosenPages adds the corners of each row of a run's pages to the plan's points.
func (p *plan) addChosenPages(r *run, eye point) {
	for maps := r.maps; maps != 0; maps &= maps - 1 {
		m := &r.light.maps[bits.TrailingZeros32(maps)]
		isInRow := func(i, y int) bool {
			return i >= 0 && i < len(m.missing) && m.missing[i].isChosen && m.missing[i].Y == y
		}
		for i, page := range m.missing {
			if !page.isChosen || isInRow(i-1, page.Y) && isInRow(i+1, page.Y) {
				continue
			}
			low, high := pageBounds(page.Point)
			low, high = low.scale(pageStride*m.texel).sub(eye), high.scale(pageStride*m.texel).sub(eye)
			p.points.add(low, high, point{low.x, high.y}, point{high.x, low.y})
		}
	}
}

// appendPrism adds the planes along a light through a polygon's sides, facing inward.
func appendPrism(planes []vec.Plane, p *polygon, light *axes) []vec.Plane {
	for i, from := range p.corners() {
		side := p.array[(i+1)%p.count].sub(from)
		inward := point{-side.y, side.x}.scale(1 / math.Hypot(side.x, side.y))
		planes = append(planes, vec.Plane{Normal: light.right.Scale(inward.x).Add(light.up.Scale(inward.y)), Offset: -inward.dot(from)})
	}
	return planes
}

// appendVolume adds the planes around the run's casters, relative to the frame's eye.
func (r *run) appendVolume(planes []vec.Plane, eye vec.V3) []vec.Plane {
	if r.light.IsDirectional() {
		return appendPrism(planes, &r.outline, &r.light.maps[0].axes)
	}
	return r.light.appendVolume(planes, eye)
}

// setMask makes a mask of a directional light's run, with a grid for each level. A cell is a page, or several if the grid needs that to hold them.
func (r *run) setMask(mask *patchtree.Mask, eye vec.V3) {
	*mask = patchtree.Mask{}
	if !r.light.IsDirectional() {
		return
	}
	mask.Axes = [2][4]float32{vec.Plane{Normal: r.finest().right}.Float32(), vec.Plane{Normal: r.finest().up}.Float32()}
	for maps := r.maps; maps != 0; maps &= maps - 1 {
		m := &r.light.maps[bits.TrailingZeros32(maps)]
		var bounds image.Rectangle
		for _, page := range m.missing {
			if page.isChosen {
				bounds = bounds.Union(image.Rectangle{Min: page.Point, Max: page.Add(image.Pt(1, 1))})
			}
		}
		cell := bounds.Size().Add(image.Pt(patchtree.MaskSide-1, patchtree.MaskSide-1)).Div(patchtree.MaskSide)
		for _, page := range m.missing {
			if at := page.Sub(bounds.Min); page.isChosen {
				mask.Rows[mask.Count][at.Y/cell.Y] |= 1 << (at.X / cell.X)
			}
		}
		side := pageStride * m.texel
		corner := point{float64(bounds.Min.X), float64(bounds.Min.Y)}.scale(side).sub(m.project(eye))
		mask.Grids[mask.Count] = [4]float32{float32(corner.x), float32(corner.y), float32(1 / (side * float64(cell.X))), float32(1 / (side * float64(cell.Y)))}
		mask.Count++
	}
}
