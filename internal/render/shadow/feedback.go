package shadow

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/patchtree"
)

// feedback acts on the outcomes of runs, which come back from the GPU some frames late.
type feedback struct {
	audit   patchtree.Audit
	pending []pastRun // in the audit's order
}

type pastRun struct {
	frame, light int
	// pages is the load of a clipmap's run without its weights. It starts at the level whose reach is in firstOctave.
	pages       [maxLevels]float32
	firstOctave int
}

// note follows a run that a tessellator has just recorded, in some frame of the cache.
func (f *feedback) note(c *pass.Context, casters *patchtree.Tessellator, r *run, frame int) {
	const usualPending = 32
	if f.pending == nil {
		f.pending = make([]pastRun, 0, usualPending)
	}
	if !f.audit.Note(c, casters) {
		return
	}
	past := pastRun{frame: frame, light: r.light.number}
	if first := bits.TrailingZeros32(r.maps); r.light.IsDirectional() {
		past.firstOctave = r.finest().octave()
		for i := first; i < len(r.light.maps); i++ {
			past.pages[i-first] = float32(r.load[i] / r.light.maps[i].weight)
		}
	}
	f.pending = append(f.pending, past)
}

// apply drops the pages whose casters have turned out coarse, and learns from the other runs.
func (f *feedback) apply(c *pass.Context, casters *patchtree.Tessellator, p *plan, cache *pageCache) {
	for outcome, ok := f.audit.Next(c, casters); ok; outcome, ok = f.audit.Next(c, casters) {
		if r := &f.pending[0]; outcome.Overflowed {
			cache.dropFrame(r.frame)
		} else if r.light < len(p.lights) {
			p.lights[r.light].densities.learn(r, float64(outcome.Triangles)+pageTriangles*r.total())
		}
		f.pending = slices.Delete(f.pending, 0, 1)
	}
}

func (r *pastRun) total() (pages float64) {
	for _, area := range r.pages {
		pages += float64(area)
	}
	return pages
}

// pageTriangles is about how many triangles take as long as filling and storing a page.
const pageTriangles = 30

// densities estimates what a page of a clipmap costs, in triangles, for each octave of distance. It is 0 where nothing is known.
// Relief near the eye can have 50 times the casters of distant ground.
type densities [64]float64

func (d *densities) at(octave int) *float64 { return &d[octave&(len(d)-1)] }

// octave returns that of a level's reach.
func (m *shadowMap) octave() int {
	_, exponent := math.Frexp(m.farthest)
	return exponent
}

// learn corrects the densities by what a run has cost. Each takes a part of the correction in proportion to its share of the estimate.
func (d *densities) learn(r *pastRun, cost float64) {
	const rate = 0.7 // below 1, since runs of the same load differ
	var estimate, squares float64
	for i, pages := range r.pages {
		density := d.at(r.firstOctave + i)
		if pages > 0 && *density == 0 {
			*density = cost / r.total()
		}
		part := float64(pages) * *density
		estimate, squares = estimate+part, squares+part*part
	}
	for i, pages := range r.pages {
		if density := d.at(r.firstOctave + i); pages > 0 {
			exponent := rate * min(float64(pages)**density*estimate/squares, 1)
			*density = max(*density*math.Pow(cost/estimate, exponent), pageTriangles)
		}
	}
}

// setWeights gives each level of a clipmap a weight, such that the needed pages have a mean of 1. It returns what they cost in all.
// A frame that must not depend on earlier ones leaves the densities out, and weighs all alike.
func (l *plannedLight) setWeights(usesDensities bool) (triangles float64) {
	density, total := 1.0, 0.0
	for i := len(l.maps) - 1; i >= 0; i-- {
		m := &l.maps[i]
		if known := *l.densities.at(m.octave()); usesDensities { // a level that has not been drawn is like the next coarser
			density = max(cmp.Or(known, density), pageTriangles)
		}
		m.weight, total = density, total+density*float64(m.neededPages())
	}
	for i := range l.maps {
		l.maps[i].weight *= float64(max(l.neededPages, 1)) / max(total, 1)
	}
	return max(total, 1)
}
