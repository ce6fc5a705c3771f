package generate

import (
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
)

// drainage is where each cell's water goes.
type drainage struct {
	receiver []int32   // the cell itself, for a pit or the map's edge
	donors   []uint8   // cells draining here that are yet to be ordered
	order    []int32   // every cell before its receiver
	area     []float32 // cells draining through here
}

func newDrainage(cells int) *drainage {
	return &drainage{make([]int32, cells), make([]uint8, cells), make([]int32, 0, cells), make([]float32, cells)}
}

// route sends each cell's water to one of the two neighbours either side of its fall line, at
// odds that make the mean course true. Always taking the steeper would comb slopes along the grid.
func (d *drainage) route(l land, seed random) {
	n := l.n
	parallel.For(n, func(y int) {
		r := seed.fork(y)
		for x := range n {
			i := y*n + x
			to := i
			if x > 0 && y > 0 && x < n-1 && y < n-1 {
				to = downhill(l, i, r.unit())
			}
			d.receiver[i] = int32(to)
		}
	})
}

// downhill picks a lower neighbour of the inner cell i, or i if there is none.
func downhill(l land, i int, chance float32) int {
	h := l.h
	along, across := 1, l.n
	if h[i-1] < h[i+1] {
		along = -1
	}
	if h[i-l.n] < h[i+l.n] {
		across = -l.n
	}
	if h[i+across] < h[i+along] {
		along, across = across, along
	}
	if h[i+along-across] < h[i+along+across] {
		across = -across
	}
	ahead, aside := h[i]-h[i+along], h[i+along]-h[i+along+across]
	switch {
	case ahead+aside > 0 && aside > chance*ahead:
		return i + along + across
	case ahead > 0:
		return i + along
	}
	lowest := i
	for _, corner := range [...]int{i - l.n - 1, i - l.n + 1, i + l.n - 1, i + l.n + 1} {
		if h[corner] < h[lowest] {
			lowest = corner
		}
	}
	return lowest
}

// accumulate orders the cells from source to mouth and sums their catchments.
func (d *drainage) accumulate() {
	const ordered = math.MaxUint8
	clear(d.donors)
	for i, to := range d.receiver {
		d.area[i] = 1
		if int(to) != i {
			d.donors[to]++
		}
	}
	d.order = d.order[:0]
	for source := range d.receiver {
		for i := int32(source); d.donors[i] == 0; {
			d.donors[i] = ordered
			to := d.receiver[i]
			if to == i {
				break
			}
			d.order = append(d.order, i)
			d.area[to] += d.area[i]
			d.donors[to]--
			i = to
		}
	}
}

// incise lowers each cell towards its receiver by the stream power law, with erosion going as
// slope times the root of catchment. Solved from the mouth up, as Braun and Willett do, it is
// stable at any rate.
func (d *drainage) incise(l land, rate float32) {
	const (
		graded       = 0.02 // slope at which a large stream carries its load and cuts no more
		headwater    = 1.5  // further slope that a single cell's runoff needs before it cuts
		largestCatch = 2500 // cells; beyond it, rivers would saw slots through the valley floors
	)
	cell := l.cell()
	for k := len(d.order) - 1; k >= 0; k-- {
		i := d.order[k]
		to := d.receiver[i]
		run := cell * math.Sqrt2
		if step := int(max(to-i, i-to)); step == 1 || step == l.n {
			run = cell
		}
		flow := sqrt(min(d.area[i], largestCatch))
		if excess := l.h[i] - l.h[to] - run*(graded+headwater/flow); excess > 0 {
			power := rate * flow * cell
			l.h[i] -= excess * power / (run + power)
		}
	}
}

// erode runs steps of stream incision, each followed by the slumping of the banks it undercuts.
func erode(l land, steps int, rate float32, seed random) {
	d := newDrainage(len(l.h))
	for step := range steps {
		d.route(l, seed.fork(step))
		d.accumulate()
		parallel.Yield()
		d.incise(l, rate)
		slump(l)
	}
}
