package shadow

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// run is one tessellation of casters, for the missing pages of some consecutive maps of a light.
type run struct {
	light              *plannedLight
	firstMap, endMap   int
	firstPage, endPage int // among those that the frame draws
	// outline is around the pages of a directional light, in metres from the eye. Casters are culled to its prism.
	outline polygon
	urgent  bool // one of the maps is
}

// outlineSides is the most planes that a tessellator culls by.
const outlineSides = 6

// appendRuns adds the runs that draw all the needed pages that are missing, and gives their pages slots.
func (p *plan) appendRuns(runs []run, cache *pageCache) []run {
	cache.findMissing(p)
	first := len(runs)
	for i := range p.lights {
		switch l := &p.lights[i]; {
		case len(l.maps) == 0:
		case l.IsDirectional():
			runs = p.appendClipmapRuns(runs, l)
		default:
			r := run{light: l, endMap: len(l.maps)}
			for j := range l.maps {
				r.urgent = r.urgent || l.maps[j].urgent
			}
			runs = appendIfUrgent(runs, &r)
		}
	}
	taken := 0
	for i := range runs[first:] {
		r := &runs[first+i]
		r.firstPage = len(cache.drawn)
		for j := r.firstMap; j < r.endMap; j++ {
			cache.admit(p, r.light, j, &taken)
		}
		r.endPage = len(cache.drawn)
	}
	return runs
}

func appendIfUrgent(runs []run, r *run) []run {
	if r.urgent {
		return append(runs, *r)
	}
	return runs
}

// appendClipmapRuns groups a light's levels into runs. Each run has a fixed cost, but one outline around the pages of several levels
// takes in casters that none of them needs. So a run takes in levels until that waste exceeds the cost of another.
// If all the pages are missing there is one run, so that a still's casters share one triangle budget, as the camera's triangles do.
func (p *plan) appendClipmapRuns(runs []run, l *plannedLight) []run {
	const runCost = 0.5 // as a share of the needed pages
	missing, urgent := 0, false
	for i := range l.maps {
		missing, urgent = missing+len(l.maps[i].missing), urgent || l.maps[i].urgent
	}
	if !urgent {
		return runs
	}
	maxWaste := runCost * float64(l.neededPages)
	if missing >= l.neededPages {
		maxWaste = math.Inf(1)
	}

	first := len(runs)
	var current run
	var apart float64 // the work of the current run's levels, if each had a run of its own
	for i := range l.maps {
		m := &l.maps[i]
		if len(m.missing) == 0 {
			continue
		}
		alone := run{light: l, firstMap: i, endMap: i + 1, urgent: m.urgent}
		p.addMissingPages(m)
		p.points.enclose(&alone.outline, maxCorners, point{}, m.farthest)
		work := alone.work()
		if current.light != nil {
			joined := run{light: l, firstMap: current.firstMap, endMap: i + 1, urgent: current.urgent || m.urgent}
			p.points.add(current.outline.corners()...)
			p.points.add(alone.outline.corners()...)
			p.points.enclose(&joined.outline, maxCorners, point{}, l.maps[current.firstMap].farthest)
			if joined.work()-apart-work <= maxWaste {
				current, apart = joined, apart+work
				continue
			}
			if current.urgent {
				maxWaste *= 2 // so that a frame has few runs
			}
			runs = appendIfUrgent(runs, &current)
		}
		current, apart = alone, work
	}
	runs = appendIfUrgent(runs, &current)
	p.finishOutlines(runs[first:], l)
	return runs
}

// addMissingPages adds the corners of each row of a level's missing pages to the plan's points.
func (p *plan) addMissingPages(m *shadowMap) {
	eye := m.project(p.Camera.Eye)
	for i, page := range m.missing {
		if i > 0 && i+1 < len(m.missing) && m.missing[i-1].Y == page.Y && m.missing[i+1].Y == page.Y {
			continue
		}
		low, high := pageBounds(page)
		low, high = low.scale(pageStride*m.texel).sub(eye), high.scale(pageStride*m.texel).sub(eye)
		p.points.add(low, high, point{low.x, high.y}, point{high.x, low.y})
	}
}

// work estimates the casters of a run, in pages. They are as dense as the texels of the level that suits their distance.
func (r *run) work() (pages float64) {
	within := r.outline
	for i := r.endMap - 1; i >= r.firstMap; i-- {
		m := &r.light.maps[i]
		if i < r.endMap-1 {
			for _, normal := range [...]point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				within.clip(normal, m.farthest)
			}
		}
		pages += within.area() / (pageStride * pageStride * m.texel * m.texel)
	}
	return pages
}

// finishOutlines gives a light's runs outlines that a tessellator can take, and the light a volume that holds them all.
// That volume holds the rest of the view's casters too, so that it changes little from one run to the next, and the placement with it.
func (p *plan) finishOutlines(runs []run, l *plannedLight) {
	eye := l.maps[0].project(p.Camera.Eye)
	var all polygon
	for i := range l.maps {
		m := &l.maps[i]
		for _, corner := range m.needed.corners() {
			p.points.add(corner.scale(pageStride * m.texel).sub(eye))
		}
	}
	for i := range runs {
		p.points.add(runs[i].outline.corners()...)
	}
	p.points.enclose(&all, outlineSides, point{}, l.maps[0].farthest)
	l.casters, l.castersFrom = appendPrism(l.casters[:0], &all, &l.maps[0].axes), p.Camera.Eye

	for i := range runs {
		r := &runs[i]
		p.points.add(r.outline.corners()...)
		p.points.enclose(&r.outline, outlineSides, point{}, l.maps[r.firstMap].farthest)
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
