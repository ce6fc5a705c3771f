package generate

import (
	"container/heap"
	"slices"

	"github.com/scarp3d/scarp/internal/parallel"
)

// shore holds the cells that a rising flood has reached but not covered, lowest first.
type shore struct {
	cells  []int
	height []float32
}

func (s *shore) Len() int           { return len(s.cells) }
func (s *shore) Less(a, b int) bool { return s.height[s.cells[a]] < s.height[s.cells[b]] }
func (s *shore) Swap(a, b int)      { s.cells[a], s.cells[b] = s.cells[b], s.cells[a] }
func (s *shore) Push(cell any)      { s.cells = append(s.cells, cell.(int)) }

func (s *shore) Pop() any {
	last := s.cells[len(s.cells)-1]
	s.cells = s.cells[:len(s.cells)-1]
	return last
}

// routeToEdges gives every cell a course to the map's edge by flooding the land from there, so
// that water leaves each hollow over its lowest sill.
func (d *drainage) routeToEdges(l land, seed random) {
	const unreached = -1
	s := &shore{height: l.h}
	for i := range d.receiver {
		d.receiver[i] = unreached
		if x, y := i%l.n, i/l.n; min(x, y) == 0 || max(x, y) == l.n-1 {
			d.receiver[i] = int32(i)
			heap.Push(s, i)
		}
	}
	for s.Len() > 0 {
		i := heap.Pop(s).(int)
		if i%l.n == 0 { // now and then
			parallel.Yield()
		}
		for dy := -1; dy <= 1; dy++ {
			for dx := -1; dx <= 1; dx++ {
				// The flood would always arrive by a diagonal, the longer step, if it could.
				const diagonalOdds = 0.45
				next := l.clamp(i/l.n+dy)*l.n + l.clamp(i%l.n+dx)
				if d.receiver[next] == unreached && (dx*dy == 0 || seed.unit() < diagonalOdds) {
					d.receiver[next] = int32(i)
					heap.Push(s, next)
				}
			}
		}
	}
}

// carveRivers cuts beds that join the streams into rivers and lead them off the map. Incision
// alone cannot, since on gentle ground it stops at the first hollow.
func carveRivers(l land, seed random) {
	const (
		deepest = 15  // metres, before the banks are rounded
		breach  = 2.0 // makes up for the depth that rounding takes from a cut through a sill
	)
	flow := span{3, 26} // roots of cells drained, over which a bed deepens
	d := newDrainage(len(l.h))
	d.routeToEdges(l, seed)
	d.accumulate()
	bed, cut := slices.Clone(l.h), newLand(l.n)
	for _, i := range d.order {
		to := d.receiver[i]
		bed[to] = min(bed[to], bed[i])
	}
	for i, area := range d.area {
		cut.h[i] = flow.ease(sqrt(area)) * (deepest + min(breach*(l.h[i]-bed[i]), deepest))
	}
	for i, depth := range cut.blurred(1).h {
		l.h[i] -= depth
	}
}
