package generate

import (
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
)

// drainage is a single-flow-direction network: each cell drains to one neighbour, its receiver. All slices are by cell index but order.
type drainage struct {
	receiver []int32   // a pit, or a cell on the map's edge, is its own receiver
	donors   []uint8   // scratch: the count of cells draining here that are not yet in order
	order    []int32   // a topological order, with every cell before its receiver
	area     []float32 // the drainage area, in cells
}

func newDrainage(cells int) *drainage {
	return &drainage{make([]int32, cells), make([]uint8, cells), make([]int32, 0, cells), make([]float32, cells)}
}

// route sends each cell's water to one of the two neighbours on either side of its fall line, at random, so that the
// mean direction is the true one, much as Rho8 does (Fairfield and Leymarie 1991). Always taking the steepest neighbour (D8)
// would align the channels with the grid.
func (d *drainage) route(field heightField, seed random) {
	n := field.size
	parallel.For(n, func(y int) {
		r := seed.fork(y)
		for x := range n {
			i := y*n + x
			to := i
			if x > 0 && y > 0 && x < n-1 && y < n-1 {
				to = downhill(field, i, r.unit())
			}
			d.receiver[i] = int32(to)
		}
	})
}

// downhill picks a lower neighbour of the inner cell i, or i if there is none. chance is uniform in 0..1.
func downhill(field heightField, i int, chance float32) int {
	h := field.heights
	along, across := 1, field.size
	if h[i-1] < h[i+1] {
		along = -1
	}
	if h[i-field.size] < h[i+field.size] {
		across = -field.size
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
	for _, corner := range [...]int{i - field.size - 1, i - field.size + 1, i + field.size - 1, i + field.size + 1} {
		if h[corner] < h[lowest] {
			lowest = corner
		}
	}
	return lowest
}

// accumulate orders the cells from source to mouth and sums their drainage areas.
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

// incise lowers each cell towards its receiver by the stream power law: erosion is proportional to the slope above a
// threshold, times the square root of the drainage area. The step is implicit and solved from the mouth upstream
// (Braun and Willett 2013), so it is stable at any rate.
func (d *drainage) incise(field heightField, rate float32) {
	const (
		gradedSlope    = 0.02 // slope at which a large stream carries its load and cuts no more
		headwaterSlope = 1.5  // further slope that a single cell's runoff needs before it cuts
		maxArea        = 2500 // cells; with larger areas, rivers would cut slots through the valley floors
	)
	cell := field.cell()
	for k := len(d.order) - 1; k >= 0; k-- {
		i := d.order[k]
		to := d.receiver[i]
		run := cell * math.Sqrt2
		if step := int(max(to-i, i-to)); step == 1 || step == field.size {
			run = cell
		}
		flow := sqrt(lesser(d.area[i], maxArea))
		if excess := field.heights[i] - field.heights[to] - run*(gradedSlope+headwaterSlope/flow); excess > 0 {
			power := rate * flow * cell
			field.heights[i] -= excess * power / (run + power)
		}
	}
}

// erodeByStreams runs steps of stream-power erosion, each followed by diffusion of the banks.
func erodeByStreams(field heightField, steps int, rate float32, seed random) {
	d := newDrainage(len(field.heights))
	for step := range steps {
		d.route(field, seed.fork(step))
		d.accumulate()
		parallel.Yield()
		d.incise(field, rate)
		diffuseHollows(field)
	}
}
