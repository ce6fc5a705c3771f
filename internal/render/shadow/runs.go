package shadow

import (
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/vec"
)

// run is one tessellation of casters, for the missing pages of some maps of a light.
type run struct {
	light              *plannedLight
	maps               uint32 // a bit for each
	firstPage, endPage int    // among those that the frame draws
	// outline is around the pages of a directional light, in metres from the eye. Casters are culled to its prism.
	outline polygon
}

// outlineSides is the most planes that a tessellator culls by.
const outlineSides = 6

// finest returns the run's first map.
func (r *run) finest() *shadowMap { return &r.light.maps[bits.TrailingZeros32(r.maps)] }

// appendRuns fills a cache's table for the plan. It adds the runs that draw all the needed pages that are missing, and perhaps others.
func (p *plan) appendRuns(runs []run, cache *pageCache, generation int) []run {
	if cache.index(p, generation) == later {
		return runs
	}
	if p.Moving {
		for i := range p.lights {
			if l := &p.lights[i]; p.looksAhead(l) {
				l.lookFurtherAhead(&p.situation, p.budget, &p.points)
			}
		}
		cache.index(p, generation) // the windows have grown
	}
	cache.findMissing(p)
	first := len(runs)
	for i := range p.lights {
		switch l := &p.lights[i]; {
		case len(l.maps) == 0:
		case l.IsDirectional():
			runs = p.appendClipmapRuns(runs, l)
		case l.mapsWith(now) != 0:
			runs = append(runs, run{light: l, maps: 1<<len(l.maps) - 1})
		}
	}
	taken := 0
	for i := range runs[first:] {
		r := &runs[first+i]
		r.firstPage = len(cache.drawn)
		for maps := r.maps; maps != 0; maps &= maps - 1 {
			cache.admit(p, r.light, bits.TrailingZeros32(maps), &taken)
		}
		r.endPage = len(cache.drawn)
	}
	return runs
}

// mapsWith returns a bit for each of the light's maps that has missing pages of some urgency.
func (l *plannedLight) mapsWith(u urgency) (maps uint32) {
	for i := range l.maps {
		if m := &l.maps[i]; m.urgency == u && len(m.missing) > 0 {
			maps |= 1 << i
		}
	}
	return maps
}

// runCosts are in the unit of [run.work], as shares of the pages that a clipmap needs.
type runCosts struct {
	fixed float64 // of each run
	// optional is the size up to which a run takes in levels that could wait.
	optional float64
}

// runCostsOn returns the costs on an adapter. A GPU's time for a run is mostly latency, and a software adapter's follows the work.
func runCostsOn(adapter gpu.Info) runCosts {
	if adapter.Software {
		return runCosts{fixed: 0.12, optional: 0.3}
	}
	return runCosts{fixed: 0.5, optional: 0.5}
}

// appendClipmapRuns adds the runs for the levels that cannot wait. If there are none, but those that soon cannot are too many for one frame,
// it makes a start on them. A frame's only run then takes in other levels, so that later frames need not.
func (p *plan) appendClipmapRuns(runs []run, l *plannedLight) []run {
	first, limit := len(runs), p.costs.optional*float64(l.neededPages)
	runs = p.appendUrgentRuns(runs, l)
	if pressing := l.mapsWith(soon); len(runs) == first && pressing != 0 {
		all := run{light: l}
		for maps := pressing; maps != 0; maps &= maps - 1 {
			all = p.withLevel(&all, bits.TrailingZeros32(maps))
		}
		if all.work() > limit {
			runs = append(runs, p.withLevel(&run{light: l}, bits.TrailingZeros32(pressing)))
		}
	}
	if len(runs) == first+1 {
		for _, u := range [...]urgency{soon, later} {
			for maps := l.mapsWith(u) &^ runs[first].maps; maps != 0; maps &= maps - 1 {
				level := bits.TrailingZeros32(maps)
				alone, larger := p.withLevel(&run{light: l}, level), p.withLevel(&runs[first], level)
				if larger.work() <= min(limit, runs[first].work()+alone.work()+p.costs.fixed*float64(l.neededPages)) {
					runs[first] = larger
				}
			}
		}
	}
	if len(runs) > first {
		p.finishOutlines(runs[first:], l)
	}
	return runs
}

// appendUrgentRuns groups the levels that cannot wait. One outline around the pages of several levels takes in casters that none of them needs,
// so a run takes in levels until that waste exceeds the cost of another.
func (p *plan) appendUrgentRuns(runs []run, l *plannedLight) []run {
	maxWaste := p.costs.fixed * float64(l.neededPages)
	current, apart := run{light: l}, 0.0 // the work of its levels, if each had a run of its own
	for maps := l.mapsWith(now); maps != 0; maps &= maps - 1 {
		level := bits.TrailingZeros32(maps)
		alone, joined := p.withLevel(&run{light: l}, level), p.withLevel(&current, level)
		if work := alone.work(); joined.work()-apart-work <= maxWaste {
			current, apart = joined, apart+work
		} else {
			runs = append(runs, current)
			current, apart, maxWaste = alone, work, 2*maxWaste // so that a frame has few runs
		}
	}
	if current.maps != 0 {
		runs = append(runs, current)
	}
	return runs
}

// withLevel returns a run that also draws a level's missing pages.
func (p *plan) withLevel(r *run, level int) run {
	larger := run{light: r.light, maps: r.maps | 1<<level}
	p.points.add(r.outline.corners()...)
	p.addMissingPages(&r.light.maps[level])
	p.points.enclose(&larger.outline, maxCorners, larger.finest().farthest)
	return larger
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
	within, coarsest := r.outline, bits.Len32(r.maps)-1
	for i := coarsest; i >= bits.TrailingZeros32(r.maps); i-- {
		m := &r.light.maps[i]
		if i < coarsest {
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
	p.points.enclose(&all, outlineSides, l.maps[0].farthest)
	l.casters, l.castersFrom = appendPrism(l.casters[:0], &all, &l.maps[0].axes), p.Camera.Eye

	for i := range runs {
		r := &runs[i]
		p.points.add(r.outline.corners()...)
		p.points.enclose(&r.outline, outlineSides, r.finest().farthest)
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
