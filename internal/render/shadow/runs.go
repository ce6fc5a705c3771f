package shadow

import (
	"math"
	"math/bits"
	"slices"
)

// run is one tessellation of casters, for the chosen pages of some maps of a light.
type run struct {
	light              *plannedLight
	maps               uint32 // a bit for each
	firstPage, endPage int    // among those that the frame draws
	load               load
	// outline is around the pages of a directional light, in metres from the eye. Casters are culled to its prism.
	outline polygon
}

// finest returns the run's first map.
func (r *run) finest() *shadowMap { return &r.light.maps[bits.TrailingZeros32(r.maps)] }

// appendRuns fills a cache's table for the plan. It adds the runs that draw all the needed pages that are missing, and perhaps others.
func (p *plan) appendRuns(runs []run, cache *pageCache, generation int) []run {
	if cache.index(p, generation) == later {
		return runs
	}
	if p.KeepsShadows() {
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
		default:
			runs = appendLocalRun(runs, l)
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

// appendLocalRun adds a run for all the missing pages of a spot or point light, if any cannot wait.
func appendLocalRun(runs []run, l *plannedLight) []run {
	if !slices.ContainsFunc(l.maps, func(m shadowMap) bool { return m.urgency == now }) {
		return runs
	}
	for i := range l.maps {
		for j := range l.maps[i].missing {
			l.maps[i].missing[j].isChosen = true
		}
	}
	return append(runs, run{light: l, maps: 1<<len(l.maps) - 1})
}

// runCosts are in the unit of [run.work].
type runCosts struct {
	fixed float64 // of each run
	// quota is the work up to which a frame that draws any pages takes in those that could wait.
	quota float64
}

// runCostsOf returns those of a clipmap, whose needed pages are estimated to cost some triangles in all.
// A software adapter's time for a run follows the work. A GPU's is mostly latency unless the casters are many, so it takes larger batches.
func (p *plan) runCostsOf(l *plannedLight, triangles float64) runCosts {
	// Shares of all the needed pages. The least quota keeps up with a turn of 6 degrees a frame.
	const leastFixed, mostFixed, leastQuota, mostQuota = 0.05, 0.5, 0.09, 0.2
	// Estimates of the triangles that take a GPU as long as an empty run, and of those that add a third to a frame.
	const fixedTriangles, pixelsPerTriangle = 100_000, 16
	fixed, quota := leastFixed, leastQuota
	if !p.isSoftware {
		fixed = min(max(fixedTriangles/triangles, leastFixed), mostFixed)
		quota = min(max(float64(p.Camera.Output.X*p.Camera.Output.Y)/pixelsPerTriangle/triangles, leastQuota), mostQuota)
	}
	if !p.KeepsShadows() || l.isNew { // all levels are drawn whole, so they share most of their casters
		fixed = mostFixed
	}
	return runCosts{fixed * float64(l.neededPages), quota * float64(l.neededPages)}
}

// maxRunShare returns the most work of a run with several levels, as a share of the pages that a clipmap needs.
// The casters' buffers hold the largest run, and a terrain's casters grow with the picture, so a large one is drawn in several.
func (s *situation) maxRunShare() float64 {
	const pixelsPerRun, least = 600_000, 0.3
	pixels := float64(s.Camera.Output.X * s.Camera.Output.Y)
	if s.Terrain == nil || pixels <= pixelsPerRun {
		return math.Inf(1)
	}
	return max(pixelsPerRun/pixels, least)
}

// appendClipmapRuns adds the runs for the pages that cannot wait. If there are none, but those that soon cannot exceed the quota,
// it makes a start on them. It then fills the quota with the most urgent of the rest, so that later frames need not draw them.
func (p *plan) appendClipmapRuns(runs []run, l *plannedLight) []run {
	costs := p.runCostsOf(l, l.setWeights(p.KeepsShadows()))
	pressing := 0.0
	for i := range l.maps {
		m := &l.maps[i]
		m.setSurroundings(p.Camera.Eye, p.bounds.Box)
		for _, page := range m.missing {
			if page.urgency == soon {
				pressing += m.weight
			}
		}
	}
	first := len(runs)
	runs = p.appendUrgentRuns(runs, l, costs.fixed)
	if len(runs) == first {
		if pressing <= costs.quota {
			return runs
		}
		runs = append(runs, run{light: l})
	}
	// A long turn must not put off the pages that are about to expire, until they all do in one frame.
	const leastForPressing = 0.5 // of the quota
	raised := runCosts{costs.fixed, max(costs.quota, totalWork(runs[first:])+leastForPressing*costs.quota)}
	for level := range l.maps {
		fillQuota(runs[first:], level, soon, raised)
	}
	for level := range l.maps {
		fillQuota(runs[first:], level, later, costs)
	}
	if runs[first].maps == 0 { // nothing was worth a run
		return runs[:first]
	}
	p.setOutlines(runs[first:], l)
	return runs
}

// appendUrgentRuns groups the pages that cannot wait by levels. A fine level raises the detail of the casters near the eye for the coarse ones too,
// so a run takes in levels until that waste exceeds the cost of another. It always takes the next after its first, which shares most of its casters.
func (p *plan) appendUrgentRuns(runs []run, l *plannedLight, maxWaste float64) []run {
	maxWork := p.maxRunShare() * float64(l.neededPages)
	current, pages := run{light: l}, 0.0
	for level := range l.maps {
		all, added := l.loadWith(level, now)
		if added == 0 {
			continue
		}
		work := current.workWith(level, &all)
		isWasteful := work-pages-added > maxWaste && 2*current.maps != 1<<level
		if current.maps != 0 && (isWasteful || work > maxWork) {
			runs = append(runs, current)
			current, pages, maxWaste = run{light: l}, 0, 2*maxWaste // so that a frame has few runs
		}
		current.choose(level, now, math.Inf(1))
		pages += added
	}
	if current.maps != 0 {
		runs = append(runs, current)
	}
	return runs
}

// fillQuota adds a level's pages of some urgency to the run in which they cost least, until the light's runs reach a quota.
func fillQuota(runs []run, level int, u urgency, costs runCosts) {
	l, quota := runs[0].light, costs.quota-totalWork(runs)
	all, added := l.loadWith(level, u)
	best, least, isTaken := &runs[0], math.Inf(1), false
	for i := range runs {
		r := &runs[i]
		if cost, has := r.workWith(level, &all)-r.work(), r.maps>>level&1 != 0; has || !isTaken && cost < least {
			best, least, isTaken = r, cost, has
		}
	}
	// Each separate piece has casters to spare around it, so a level that can wait is not begun unless it can be finished.
	isWorthwhile := least-added <= min(quota, costs.fixed) && (u == soon || isTaken || least <= quota)
	if added > 0 && quota > 0 && isWorthwhile {
		best.choose(level, u, best.work()+quota)
	}
}

// loadWith returns the load that a level would have with all its pages of some urgency, and the weight of those.
func (l *plannedLight) loadWith(level int, u urgency) (all load, added float64) {
	m := &l.maps[level]
	all = m.load
	for _, page := range m.missing {
		if page.urgency == u {
			l.addLoad(&all, level, page.Point)
			added += m.weight
		}
	}
	return all, added
}

// choose adds a level's pages of some urgency to the run, row by row, until its work reaches a limit.
func (r *run) choose(level int, u urgency, limit float64) {
	m := &r.light.maps[level]
	r.maps |= 1 << level
	for i := range m.missing {
		if page := &m.missing[i]; page.urgency == u {
			page.isChosen = true
			r.light.addLoad(&m.load, level, page.Point)
			if !math.IsInf(limit, 1) && r.workWith(level, &m.load) >= limit {
				break
			}
		}
	}
	r.load.join(&m.load)
}

// work estimates the casters of a run, in pages of average weight.
func (r *run) work() float64 { return r.load.from(bits.TrailingZeros32(r.maps)) }

func totalWork(runs []run) (work float64) {
	for i := range runs {
		work += runs[i].work()
	}
	return work
}

// workWith returns what a run's work would be with a level of some load.
func (r *run) workWith(level int, l *load) float64 {
	both := r.load
	both.join(l)
	return both.from(bits.TrailingZeros32(r.maps | 1<<level))
}
