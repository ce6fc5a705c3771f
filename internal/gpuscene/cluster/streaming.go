package gpucluster

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sort"

	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/internal/vec"
)

// streaming is what a pool keeps for choosing its pages.
type streaming struct {
	view      View
	frustum   [4]vec.Plane
	origin    vec.V3  // that the frustum is measured from
	outOfView float64 // the share of the view's detail that is wanted outside it

	wanted, arriving []pageOf
	state            State
}

// State is how far streaming has got.
type State struct {
	// Version rises whenever the GPU may refine other groups, and Arrivals whenever it gains one that the view had been missing.
	Version, Arrivals int
	// Pending is the pages that are wanted and not uploaded yet.
	Pending int
	// Shortfall is the factor by which lack of room has raised the error in view, or 0.
	Shortfall float64
}

// State returns that of the last call to [Pool.Stream].
func (p *Pool) State() State { return p.state }

// IsStreamed reports whether any pages come and go.
func (p *Pool) IsStreamed() bool { return p.isStreamed }

// Begin starts choosing pages for a view, whose frustum is measured from some origin. Out of view, a share of its detail is wanted.
func (p *Pool) Begin(view View, frustum [4]vec.Plane, origin vec.V3, outOfView float64) {
	p.view, p.frustum, p.origin, p.outOfView = view, frustum, origin, outOfView
	for _, m := range p.meshes {
		m.viewers = viewers{}
	}
}

// Judge works out the need for each page, once all instances have been observed.
func (p *Pool) Judge() {
	for _, m := range p.meshes {
		p.judge(m)
	}
}

// Unpin undoes all calls to [Mesh.Pin].
func (p *Pool) Unpin() {
	for _, m := range p.meshes {
		for i := range m.pages {
			m.pages[i].isPinned = false
		}
	}
}

// Pin has the next calls to [Pool.Stream] upload a group at once, whatever the view. Pin all the groups above it too.
func (m *Mesh) Pin(group int) { m.pages[group].isPinned = true }

// Pace says how fast pages arrive.
type Pace int

// Paces.
const (
	Waiting      Pace = iota // all that the view needs
	Stepwise                 // a few megabytes of them
	LookingAhead             // the same, and pages that it may soon need
)

// Stream enables just the pages that are wanted, and uploads those that are missing. The others stay in the pool until their room is needed.
func (p *Pool) Stream(pace Pace) error {
	const (
		leastNeed, leastNeedAhead = 0.98, 0.5
		stepTexels                = 4 << 20 / texelBytes
		lateNeed                  = 1.5 // above which a page's absence has shown
	)
	least := float32(leastNeed)
	if pace == LookingAhead {
		least = leastNeedAhead
	}
	if err := p.choose(least); err != nil {
		return err
	}
	if !p.makeRoom(pace == Waiting, stepTexels) { // the gaps are all too small
		p.evict(true)
		p.makeRoom(true, 0)
	}
	p.state.Pending = 0
	isLate := false
	for _, of := range p.wanted {
		state := of.state()
		on := state.address != 0 && !state.isBlocked
		isLate = isLate || on && !state.isEnabled && state.need > lateNeed
		p.enable(of, on)
		if !on {
			p.state.Pending++
			of.blockSources()
		}
	}
	if p.dirty != (span{}) {
		p.state.Version++
	}
	if isLate {
		p.state.Arrivals++
	}
	return cmp.Or(p.upload(p.arriving), p.flush())
}

// choose lists the wanted pages that fit, from the most urgent, and disables the rest. A group comes after those above it.
func (p *Pool) choose(leastNeed float32) error {
	p.wanted, p.state.Shortfall = p.wanted[:0], 0
	for _, m := range p.meshes {
		for group := m.fixed - 1; group >= 0; group-- {
			state := &m.pages[group]
			state.isBlocked = false
			if state.isPinned || state.need > leastNeed {
				p.wanted = append(p.wanted, pageOf{m, group})
			} else {
				p.enable(pageOf{m, group}, false)
			}
		}
	}
	slices.SortStableFunc(p.wanted, func(a, b pageOf) int { return cmp.Compare(b.urgency(), a.urgency()) })
	room := (p.room.end - p.room.first) / 10 * 9 // the rest is for gaps
	for i, of := range p.wanted {
		room -= of.texels()
		if room >= 0 {
			continue
		}
		if of.state().isPinned {
			return errors.New("render.geometry_mb is too small for the displaced part of a large mesh")
		}
		for _, left := range p.wanted[i:] {
			p.enable(left, false)
		}
		p.wanted, p.state.Shortfall = p.wanted[:i], float64(of.state().priority)
		break
	}
	return nil
}

// blockSources keeps the groups that a missing one's clusters were made from, which come later, from being refined.
func (p pageOf) blockSources() {
	h := p.mesh.Hierarchy
	for _, c := range h.ClustersOf(&h.Groups[p.group]) {
		if c.Source != cluster.NoSource {
			p.mesh.pages[c.Source].isBlocked = true
		}
	}
}

func (p pageOf) urgency() float32 {
	if p.state().isPinned {
		return float32(math.Inf(1))
	}
	return p.state().priority
}

// makeRoom gives addresses to the wanted pages that have none, and lists them as arriving: all, or those that are pinned and
// then some texels more. It reports whether they have fitted.
func (p *Pool) makeRoom(all bool, texels int) bool {
	p.arriving = p.arriving[:0]
	hasEvicted := false
	for _, of := range p.wanted {
		if of.state().address != 0 {
			continue
		}
		if !all && texels <= 0 && !of.state().isPinned {
			break
		}
		for !p.allocate(of) {
			if hasEvicted {
				return false
			}
			p.evict(false)
			hasEvicted = true
		}
		p.arriving, texels = append(p.arriving, of), texels-of.texels()
	}
	return true
}

// evict frees the room of the streamed pages that are not wanted, or of all.
func (p *Pool) evict(all bool) {
	var kept []span
	isKept := map[pageOf]bool{}
	for _, of := range p.wanted {
		if at := int(of.state().address); at != 0 && !all {
			kept, isKept[of] = append(kept, span{at, at + of.texels()}), true
		}
	}
	for _, m := range p.meshes {
		for group := range m.pages[:m.fixed] {
			if of := (pageOf{m, group}); !isKept[of] {
				p.enable(of, false)
				of.state().address = 0
			}
		}
	}
	sort.Slice(kept, func(i, j int) bool { return kept[i].first < kept[j].first })
	p.gaps = p.gaps[:0]
	from := p.room.first
	for _, used := range append(kept, span{p.room.end, p.room.end}) {
		if used.first > from {
			p.gaps = append(p.gaps, span{from, used.first})
		}
		from = used.end
	}
}
