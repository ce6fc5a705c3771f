package cluster

import (
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
)

// item is something that a k-d tree sorts.
type item struct {
	centre [3]float32
	// bundle is the same for items that must stay together, which also have the same centre. It differs for all others.
	bundle uint32
	index  uint32
}

// key orders items along an axis.
func (it *item) key(axis int) uint64 {
	bits := math.Float32bits(it.centre[axis])
	return uint64(bits^(uint32(int32(bits)>>31)|1<<31))<<32 | uint64(it.bundle)
}

// split reorders items into runs of at most a size, and calls visit with each in turn.
// They are the leaves of a k-d tree (Bentley 1975), as few and as even as bundles allow. No bundle may be above the size.
func split(items []item, size int, visit func([]item)) {
	if len(items) <= size {
		visit(items)
		return
	}
	middle := bisect(items, size)
	split(items[:middle], size, visit)
	split(items[middle:], size, visit)
}

// splitInParallel returns the runs that [split] would visit, unless it is stopped.
func splitInParallel(items []item, size int, stopped func() bool) [][]item {
	for runs := [][]item{items}; ; {
		middles := make([]int, len(runs))
		parallel.For(len(runs), func(i int) {
			if len(runs[i]) > size && !stopped() {
				middles[i] = bisect(runs[i], size)
			}
		})
		var halves [][]item
		for i, run := range runs {
			if middles[i] > 0 {
				halves = append(halves, run[:middles[i]])
			}
			halves = append(halves, run[middles[i]:])
		}
		if len(halves) == len(runs) {
			return runs
		}
		runs = halves
	}
}

// bisect divides items across their longest axis, so that each side fills a whole number of runs, and returns where.
func bisect(items []item, size int) int {
	const samples = 256 // at least, for the box
	b := emptyBox()
	for i := 0; i < len(items); i += len(items)/samples | 1 {
		b.grow(&items[i].centre)
	}
	axis := 0
	for k := range 3 {
		if b.hi[k]-b.lo[k] > b.hi[axis]-b.lo[axis] {
			axis = k
		}
	}
	runs := (len(items) + size - 1) / size
	middle := int(int64(len(items)) * int64(runs/2) / int64(runs))
	first, end := selectBundle(items, axis, middle)
	if first == 0 || end < len(items) && end-middle < middle-first {
		return end
	}
	return first
}

// selectBundle puts the bundle of the nth item along an axis in its sorted place, with lesser items before it, and returns that place.
// It is Hoare's quickselect (1961), with pivots that look random and are the same on every run.
func selectBundle(items []item, axis, n int) (first, end int) {
	first, end = 0, len(items)
	for state := uint64(len(items)); ; {
		yieldEvery(max(8192-(end-first), 0))
		var keys [3]uint64
		for k := range keys {
			state = mix(state)
			keys[k] = items[first+int(state%uint64(end-first))].key(axis)
		}
		pivot := max(min(keys[0], keys[1]), min(max(keys[0], keys[1]), keys[2]))
		below := first + moveBelow(items[first:end], axis, pivot)
		switch {
		case n < below:
			end = below
		case below > first:
			first = below
		default: // The pivot is the least, so its bundle is taken off.
			above := first + moveBelow(items[first:end], axis, pivot+1)
			if n < above {
				return first, above
			}
			first = above
		}
	}
}

// moveBelow moves the items whose keys are below a pivot to the front, and counts them.
func moveBelow(items []item, axis int, pivot uint64) int {
	i, j := 0, len(items)-1
	for {
		for i <= j && items[i].key(axis) < pivot {
			i++
		}
		for i <= j && items[j].key(axis) >= pivot {
			j--
		}
		if i > j {
			return i
		}
		items[i], items[j] = items[j], items[i]
		i, j = i+1, j-1
	}
}

// mix is a step of SplitMix64 (Steele, Lea and Flood 2014), used as a hash.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// maxBundle is the size up to which a separate part is kept in one cluster. Larger ones would leave clusters too empty.
const maxBundle = MaxTriangles / 4

// triangleItems appends an item for each triangle, at the centre of its box. Those of a small part are a bundle.
func triangleItems(items []item, count int, parts *components, pointsOf func(triangle int) [3]uint32, position func(point uint32) *[3]float32) []item {
	for i := range count {
		yieldEvery(i)
		points := pointsOf(i)
		if root := parts.roots[points[0]]; parts.triangles[root] <= maxBundle {
			items = append(items, item{*position(root), uint32(count) + root, uint32(i)})
			continue
		}
		// The two halves of a quad in a grid have one box, so cuts between them are rare and borders are straight.
		b := emptyBox()
		for _, point := range points {
			b.grow(position(point))
		}
		items = append(items, item{b.centre(), uint32(i), uint32(i)})
	}
	return items
}
