package generate

import (
	"container/heap"
	"slices"

	"github.com/scarp3d/scarp/internal/parallel"
)

// floodQueue is the priority queue of Priority-Flood: a min-heap of cell indices by height.
type floodQueue struct {
	cells  []int
	height []float32
}

func (s *floodQueue) Len() int           { return len(s.cells) }
func (s *floodQueue) Less(a, b int) bool { return s.height[s.cells[a]] < s.height[s.cells[b]] }
func (s *floodQueue) Swap(a, b int)      { s.cells[a], s.cells[b] = s.cells[b], s.cells[a] }
func (s *floodQueue) Push(cell any)      { s.cells = append(s.cells, cell.(int)) }

func (s *floodQueue) Pop() any {
	last := s.cells[len(s.cells)-1]
	s.cells = s.cells[:len(s.cells)-1]
	return last
}

// routeToEdges gives every cell a path to the map's edge, so that water leaves each depression over its lowest rim.
// It is Priority-Flood (Barnes, Lehman and Mulla 2014), which visits cells from the edges inwards, lowest first.
func (d *drainage) routeToEdges(field heightField, seed random) {
	const unreached = -1
	s := &floodQueue{height: field.heights}
	for i := range d.receiver {
		d.receiver[i] = unreached
		if x, y := i%field.size, i/field.size; min(x, y) == 0 || max(x, y) == field.size-1 {
			d.receiver[i] = int32(i)
			heap.Push(s, i)
		}
	}
	for s.Len() > 0 {
		i := heap.Pop(s).(int)
		if i%field.size == 0 { // about once in a row's worth of cells
			parallel.Yield()
		}
		for dy := -1; dy <= 1; dy++ {
			for dx := -1; dx <= 1; dx++ {
				// Diagonal steps are longer and would always arrive first, so each is taken only with this probability.
				const diagonalOdds = 0.45
				next := field.clamp(i/field.size+dy)*field.size + field.clamp(i%field.size+dx)
				if d.receiver[next] == unreached && (dx*dy == 0 || seed.unit() < diagonalOdds) {
					d.receiver[next] = int32(i)
					heap.Push(s, next)
				}
			}
		}
	}
}

// carveRivers cuts beds that join the streams into rivers, and breaches the rims of depressions to lead them off the map.
// Stream-power erosion alone cannot, since on gentle ground it stops at the first depression.
func carveRivers(field heightField, seed random) {
	const (
		bedDepth     = 15  // metres, of a large river before the banks are blurred; a breach adds at most as much again
		breachFactor = 2.0 // makes up for the depth that blurring takes from a cut through a rim
	)
	flow := interval{3, 26} // square roots of the cells drained, over which a bed reaches full depth
	d := newDrainage(len(field.heights))
	d.routeToEdges(field, seed)
	d.accumulate()
	bed, cut := slices.Clone(field.heights), newHeightField(field.size)
	for _, i := range d.order {
		to := d.receiver[i]
		bed[to] = min(bed[to], bed[i])
	}
	for i, area := range d.area {
		cut.heights[i] = flow.smoothstep(sqrt(area)) * (bedDepth + min(breachFactor*(field.heights[i]-bed[i]), bedDepth))
	}
	for i, depth := range cut.blurred(1).heights {
		field.heights[i] -= depth
	}
}
