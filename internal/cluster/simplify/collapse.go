package simplify

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// collapse moves one point onto another.
type collapse struct {
	from, to int32
	cost     float64 // the quadrics' mean squared error
	priority float64 // the least goes first
	// deviation bounds how far the surface moves. If it is not local, some of the surface lands on other triangles of the point it moves to.
	deviation float64
	local     bool
}

const (
	// borderWeight is 2 so that cutting a corner, which leaves one of its two planes, costs the square of the distance.
	borderWeight = 2
	// lengthWeight makes short edges go first where the surface is flat, which keeps triangles well shaped.
	lengthWeight = 1e-8
	// deviationWeight adds how far a collapse moves the surface to its priority. Quadrics alone miss that at a spike or the end of a tube.
	// historyShare adds some of how far the same triangles have moved before. Both were tuned with bench/simplify.
	deviationWeight, historyShare = 0.6, 0.15
	// expectedGrowth guesses the whole priority from the quadrics' part, so that the deviation is seldom found before a point's turn.
	// leastGrowth is a lower guess, by which a point's other edges are passed over.
	expectedGrowth, leastGrowth = 2, 1.4
	// minTurnCosine refuses a collapse that turns a triangle by more than about 75 degrees.
	minTurnCosine = 0.25
)

// rate gathers a point's fan, and finds the cost of moving it to each neighbour. It reports whether the point may move.
func (s *Simplifier) rate(point int32) bool {
	s.points[point].settled = false
	if p := &s.mesh.Points[point]; p.Locked || s.mesh.Parts[p.Part].Budget <= 0 || !s.gather(point) {
		return false
	}
	state := &s.points[point]
	state.settled = len(s.fan.wedges) == 1
	state.perArea = 1 / max(state.surface.weight, minArea)
	state.importance = math.Sqrt(max(state.surface.weight, minArea))
	for i := range s.fan.neighbours {
		n := &s.fan.neighbours[i]
		p, attributes := s.position(n.point), 0.0
		for _, wedge := range s.fan.wedges {
			attributes += s.attributes.at(wedge, n.partner(wedge), p)
		}
		n.cost, n.priority = state.costAt(p, s.position(point), attributes)
	}
	return true
}

// costAt returns the error of moving a point to p, given what its wedges add there, and the priority of that.
func (state *pointState) costAt(p, from vec.V3, attributes float64) (cost, priority float64) {
	cost = math.Abs(state.surface.at(p)+attributes) * state.perArea
	if state.border.weight > 0 {
		cost += borderWeight * math.Abs(state.border.at(p)) / state.border.weight
	}
	edge := p.Sub(from)
	return cost, (cost + lengthWeight*edge.Dot(edge)) * state.importance
}

// cheapest returns the index of the neighbour with the least priority.
func (f *fan) cheapest() (slot int32) {
	for i := range f.neighbours {
		if f.neighbours[i].priority < f.neighbours[slot].priority {
			slot = int32(i)
		}
	}
	return slot
}

// enqueue queues a point by its quadrics alone, since most points change again before their turn.
func (s *Simplifier) enqueue(point int32) {
	if s.rate(point) {
		s.setKey(point, keyOf(expectedGrowth*s.fan.neighbours[s.fan.cheapest()].priority))
	}
}

func (s *Simplifier) setKey(point int32, key uint32) {
	if key != s.points[point].key {
		s.points[point].key = key
		s.queue.push(key, point)
	}
}

// bestCollapse returns the allowed collapse of the least priority for the point that was just rated, or one from none.
func (s *Simplifier) bestCollapse() collapse {
	best, point := collapse{from: none, priority: math.Inf(1)}, s.fan.centre
	part := s.mesh.Parts[s.mesh.Points[point].Part]
	freedom, history := max(s.freedom, part.Freedom), s.greatestBound()
	for {
		slot := s.fan.cheapest()
		n := &s.fan.neighbours[slot]
		if !(leastGrowth*n.priority < best.priority) {
			return best
		}
		if n.triangles() <= part.Budget && (freedom == Fold || !s.folds(slot)) {
			if allowed, reach := s.checkTopology(slot, freedom); allowed {
				c := collapse{from: point, to: n.point, cost: n.cost}
				c.deviation, c.local = s.deviation(slot)
				if reach > 0 {
					c.deviation, c.local = max(c.deviation, reach), false
				}
				moved := c.deviation + historyShare*history
				c.priority = n.priority + deviationWeight*moved*moved*s.points[point].importance
				if c.priority < best.priority {
					best = c
				}
			}
		}
		n.priority = math.Inf(1)
	}
}

// greatestBound returns how far the fan's triangles may have moved already.
func (s *Simplifier) greatestBound() (bound float64) {
	for _, t := range s.fan.triangles {
		if b := s.bounds[t.corner/3]; b > bound {
			bound = b
		}
	}
	return bound
}

// folds reports whether moving the fan's centre to a neighbour turns a triangle too far, or takes all its area.
func (s *Simplifier) folds(slot int32) bool {
	f := &s.fan
	from, to := s.position(f.centre), s.position(f.neighbours[slot].point)
	for i := range f.triangles {
		t := &f.triangles[i]
		if t.has(slot) {
			continue
		}
		a := s.position(f.neighbours[t.next].point)
		edge := s.position(f.neighbours[t.previous].point).Sub(a)
		before, after := edge.Cross(from.Sub(a)), edge.Cross(to.Sub(a))
		const leastShare = 1e-6 // of the squared area, below which the new normal is mostly rounding
		dot, old, now := before.Dot(after), before.Dot(before), after.Dot(after)
		if dot < 0 || dot*dot < minTurnCosine*minTurnCosine*old*now || now < leastShare*old {
			return true
		}
	}
	return false
}

// checkTopology reports whether the fan's centre may move to a neighbour. If a triangle would go without leaving its edge behind,
// reach is the furthest that such a triangle is from the neighbour.
func (s *Simplifier) checkTopology(slot int32, freedom Freedom) (allowed bool, reach float64) {
	f := &s.fan
	target := &f.neighbours[slot]
	// For each neighbour, the triangles that it shares with the target: with the centre, and without.
	var vanishing, staying [2 * maxValence]int32
	remaining, balance := len(f.triangles)-int(target.triangles()), int32(0)
	for c := s.points[target.point].firstCorner; c != none; c = s.corners[c].next {
		if s.corners[c].point == none {
			continue
		}
		next, previous := others(c)
		a, b := s.corners[next].point, s.corners[previous].point
		balance += a*a - b*b // is 0 around a closed fan
		switch {
		case a == f.centre:
			vanishing[f.slots[b]]++
		case b == f.centre:
			vanishing[f.slots[a]]++
		default:
			remaining++
			for _, point := range [2]int32{a, b} {
				if i := f.slotOf(point); i != none {
					staying[i]++
				}
			}
		}
	}
	targetLocked, open := s.mesh.Points[target.point].Locked, false
	for i := range f.neighbours {
		switch n := &f.neighbours[i]; {
		case int32(i) == slot:
		case vanishing[i] > 0:
			if staying[i] == 0 && n.triangles() == vanishing[i] {
				reach = max(reach, s.position(n.point).Sub(s.position(target.point)).Len(), s.position(f.centre).Sub(s.position(target.point)).Len())
			}
		case staying[i] > 0:
			// The link condition (Dey et al. 1999): two edges would become one.
			if freedom == KeepTopology {
				return false, 0
			}
		case targetLocked && s.mesh.Points[n.point].Locked && freedom < Fold:
			// The triangles beyond the locked points may have the same edge.
			return false, 0
		}
		open = open || f.neighbours[i].triangles() == 1
	}
	pinches := open && target.triangles() > 1 && (balance != 0 || targetLocked) // two borders would meet at a point
	return remaining > 0 && (freedom > KeepTopology || reach == 0 && !pinches), reach
}

// apply makes a collapse, whose fan is gathered.
func (s *Simplifier) apply(c collapse) {
	f, from, to := &s.fan, &s.points[c.from], &s.points[c.to]
	slot := f.slots[c.to]
	target := &f.neighbours[slot]
	for _, wedge := range f.wedges {
		if partner := target.partner(wedge); partner != wedge {
			s.attributes.merge(partner, wedge)
		} else {
			s.mesh.Wedges[wedge].Point = c.to
		}
	}
	to.surface.add(&from.surface)
	to.border.add(&from.border)

	bound := s.greatestBound() + c.deviation
	for _, t := range f.triangles {
		triangle, corner := t.corner/3, &s.corners[t.corner]
		if t.has(slot) {
			continue
		}
		*corner = cornerState{c.to, target.partner(corner.wedge), to.firstCorner}
		to.firstCorner, s.mesh.Triangles[triangle].Wedges[t.corner%3], s.bounds[triangle] = t.corner, corner.wedge, bound
	}
	for _, t := range f.triangles {
		if t.has(slot) {
			s.remove(t.corner, target)
		}
	}
	for corner := to.firstCorner; !c.local && corner != none; corner = s.corners[corner].next {
		s.bounds[corner/3] = max(s.bounds[corner/3], bound)
	}
	from.firstCorner, from.mergedInto = none, c.to
	s.mesh.Parts[s.mesh.Points[c.to].Part].Budget -= target.triangles()
	s.worstCost, s.distance = max(s.worstCost, c.cost), max(s.distance, bound)

	// A settled neighbour's key stays good enough, if it also allows for the new edge. The others are rated again.
	var changed [2 * maxValence]int32
	count, p := 0, s.position(c.to)
	for i := range f.neighbours {
		n := &f.neighbours[i]
		if state := &s.points[n.point]; state.settled && n != target {
			_, priority := state.costAt(p, s.position(n.point), s.attributes.at(n.to[0], target.partner(n.from[0]), p))
			s.setKey(n.point, min(state.key, keyOf(expectedGrowth*priority)))
		} else {
			changed[count], count = n.point, count+1
		}
	}
	for _, point := range changed[:count] {
		s.enqueue(point)
	}
}

// remove takes away a triangle on the collapsing edge, given its corner at the point that moves.
func (s *Simplifier) remove(corner int32, target *neighbour) {
	first := corner / 3 * 3
	s.corners[corner].point, s.corners[corner].wedge = target.point, target.partner(s.corners[corner].wedge)
	old := [3]cornerState(s.corners[first:])
	for k := range int32(3) {
		s.corners[first+k].point = none
	}
	s.mesh.Triangles[corner/3].Removed = true
	s.live--
	for _, c := range old {
		if !s.isUsed(c.point, c.wedge) {
			s.attributes.retire(c.wedge, &s.points[c.point].surface)
		}
	}
}

func (s *Simplifier) isUsed(point, wedge int32) bool {
	for c := s.points[point].firstCorner; c != none; c = s.corners[c].next {
		if s.corners[c].point != none && s.corners[c].wedge == wedge {
			return true
		}
	}
	return false
}
