package simplify

import "slices"

// maxValence is the most triangles that a point may have and still move. It bounds the work of a collapse.
// A point with more loses them as its neighbours collapse.
const maxValence = 40

// fan is the triangles around a point.
type fan struct {
	centre     int32
	triangles  []fanTriangle
	neighbours []neighbour
	wedges     []int32 // of the centre
	// slots has each neighbouring point's index in neighbours. Other points' entries are stale.
	slots []int32
}

type fanTriangle struct {
	corner         int32 // at the centre
	next, previous int32 // in neighbours
}

type neighbour struct {
	point         int32
	leaves, joins int32 // how many triangles have an edge from the centre to it, and from it to the centre
	// Up to two triangles on the edge: the wedge of each at the centre, and at this point.
	from, to       [2]int32
	cost, priority float64 // of collapsing the centre onto it
}

func (f *fan) scratch(points int) []int32 {
	f.slots = slices.Grow(f.slots[:0], points)[:points]
	return f.slots
}

// gather fills the fan for a point, and unlinks the point's removed triangles. It reports whether the point has any, and not too many.
func (s *Simplifier) gather(point int32) bool {
	f := &s.fan
	f.centre, f.triangles, f.neighbours, f.wedges = point, f.triangles[:0], f.neighbours[:0], f.wedges[:0]
	for link := &s.points[point].firstCorner; *link != none; {
		corner := &s.corners[*link]
		if corner.point == none {
			*link = corner.next
			continue
		}
		if len(f.triangles) == maxValence {
			return false
		}
		next, previous := others(*link)
		t := fanTriangle{*link, f.meet(corner.wedge, &s.corners[next]), f.meet(corner.wedge, &s.corners[previous])}
		f.neighbours[t.next].leaves++
		f.neighbours[t.previous].joins++
		f.triangles = append(f.triangles, t)
		if !slices.Contains(f.wedges, corner.wedge) {
			f.wedges = append(f.wedges, corner.wedge)
		}
		link = &corner.next
	}
	return len(f.triangles) > 0
}

// meet notes a corner that shares a triangle with one of the centre's wedges, and returns the index of its point in neighbours.
func (f *fan) meet(wedge int32, corner *cornerState) int32 {
	slot := f.slotOf(corner.point)
	if slot == none {
		slot = int32(len(f.neighbours))
		f.slots[corner.point] = slot
		f.neighbours = append(f.neighbours, neighbour{})
		n := &f.neighbours[slot]
		n.point, n.from[0], n.to[0], n.from[1] = corner.point, wedge, corner.wedge, none
	} else {
		f.neighbours[slot].from[1], f.neighbours[slot].to[1] = wedge, corner.wedge
	}
	return slot
}

func (f *fan) slotOf(point int32) int32 {
	if slot := f.slots[point]; uint(slot) < uint(len(f.neighbours)) && f.neighbours[slot].point == point {
		return slot
	}
	return none
}

// partner returns the wedge that one of the centre's becomes at a neighbour. One with no triangle on the edge stays itself.
func (n *neighbour) partner(wedge int32) int32 {
	switch wedge {
	case n.from[0]:
		return n.to[0]
	case n.from[1]:
		return n.to[1]
	}
	return wedge
}

func (n *neighbour) triangles() int32 { return n.leaves + n.joins }

// has reports whether the triangle is on the edge to a neighbour.
func (t *fanTriangle) has(slot int32) bool { return t.next == slot || t.previous == slot }

// shape returns the neighbours at the two ends of an open fan, which are none for a closed one, and whether it is either.
func (f *fan) shape() (ends [2]int32, manifold bool) {
	ends = [2]int32{none, none}
	for i := range f.neighbours {
		switch n := &f.neighbours[i]; {
		case n.leaves == 1 && n.joins == 1:
		case n.triangles() == 1 && ends[n.joins] == none:
			ends[n.joins] = int32(i)
		default:
			return ends, false
		}
	}
	return ends, true
}
