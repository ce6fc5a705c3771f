// Package bvh builds the binary bounding volume hierarchy that wgsl/trace/bvh.wgsl traverses.
package bvh

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
)

const (
	// Leaf marks a reference to a leaf. Its low [CountBits] are the number of items, and the bits above them are
	// the first item's position in the order that [Build] returns.
	Leaf = 1 << 31
	// CountBits is the width of a leaf's count.
	CountBits = 3
	// MaxDepth is the maximum number of nodes above a leaf, and so the size of a traversal's stack.
	MaxDepth = 32

	maxLeafItems = 2
	bins         = 12 // along each axis; splits are tried only between bins
)

// Box is an axis-aligned bounding box.
type Box struct{ Low, High [3]float32 }

// Child is one of a node's two children. It matches BvhChild in wgsl/trace/types.wgsl.
type Child struct {
	Low       [3]float32
	Reference uint32 // a node's index, or a [Leaf]
	High      [3]float32
	Unused    uint32
}

// Empty returns a box that contains nothing.
func Empty() Box {
	const far = math.MaxFloat32
	return Box{[3]float32{far, far, far}, [3]float32{-far, -far, -far}}
}

// Grow extends the box to contain another.
func (b *Box) Grow(other Box) {
	for k := range 3 {
		if other.Low[k] < b.Low[k] {
			b.Low[k] = other.Low[k]
		}
		if other.High[k] > b.High[k] {
			b.High[k] = other.High[k]
		}
	}
}

// halfArea returns half the surface area, which is proportional to the probability that a ray hits the box.
func (b *Box) halfArea() float64 {
	x, y, z := float64(b.High[0]-b.Low[0]), float64(b.High[1]-b.Low[1]), float64(b.High[2]-b.Low[2])
	return x*y + y*z + z*x
}

// item is a box and its index in the input.
type item struct {
	Box
	index uint32
}

func (i *item) centroid(axis int) float32 { return i.Low[axis]/2 + i.High[axis]/2 }

// Build returns the nodes over some finite boxes, the root first, and the order in which leaves hold the boxes.
// The result is invalid if the context has ended.
func Build(ctx context.Context, boxes []Box) (nodes [][2]Child, order []uint32) {
	items := make([]item, len(boxes))
	for i, box := range boxes {
		items[i] = item{box, uint32(i)}
	}
	var build func(first, count, depth int) Child
	build = func(first, count, depth int) Child {
		own, box := items[first:first+count], Empty()
		for i := range own {
			box.Grow(own[i].Box)
		}
		child := Child{Low: box.Low, High: box.High, Reference: Leaf | uint32(first<<CountBits|count)}
		if depth == 0 || count > maxLeafItems && ctx.Err() == nil {
			mustHalve := depth+bits.Len(uint(count)) >= MaxDepth // no other split would keep within MaxDepth
			at := split(own, mustHalve)
			child.Reference, nodes = uint32(len(nodes)), append(nodes, [2]Child{})
			children := [2]Child{build(first, at, depth+1), build(first+at, count-at, depth+1)}
			nodes[child.Reference] = children
		}
		return child
	}
	build(0, len(items), 0)
	order = make([]uint32, len(items))
	for i := range items {
		order[i] = items[i].index
	}
	return nodes, order
}

// split partitions items into two groups and returns the size of the first. It uses the binned surface area heuristic
// (Wald 2007). If it must halve them, or all centroids coincide, it splits at the median of the longest axis.
func split(items []item, mustHalve bool) int {
	centroids := Empty()
	for i := range items {
		p := [3]float32{items[i].centroid(0), items[i].centroid(1), items[i].centroid(2)}
		centroids.Grow(Box{p, p})
	}
	binOf := func(i *item, axis int) int {
		return min(int((i.centroid(axis)-centroids.Low[axis])/(centroids.High[axis]-centroids.Low[axis])*bins), bins-1)
	}
	bestAxis, bestBin, bestCost := 0, 0, math.Inf(1)
	for axis := 0; axis < 3 && !mustHalve; axis++ {
		if !(centroids.High[axis] > centroids.Low[axis]) {
			continue
		}
		var boxes [bins]Box
		var counts [bins]int
		for b := range boxes {
			boxes[b] = Empty()
		}
		for i := range items {
			b := binOf(&items[i], axis)
			boxes[b].Grow(items[i].Box)
			counts[b]++
		}
		// The first and the last bin are never empty.
		var costAbove [bins]float64
		for b, box, count := bins-1, Empty(), 0; b > 0; b-- {
			box.Grow(boxes[b])
			count += counts[b]
			costAbove[b] = box.halfArea() * float64(count)
		}
		for b, box, count := 1, Empty(), 0; b < bins; b++ {
			box.Grow(boxes[b-1])
			count += counts[b-1]
			if cost := box.halfArea()*float64(count) + costAbove[b]; cost < bestCost {
				bestAxis, bestBin, bestCost = axis, b, cost
			}
		}
	}
	if bestBin == 0 {
		for axis := range 3 {
			if centroids.High[axis]-centroids.Low[axis] > centroids.High[bestAxis]-centroids.Low[bestAxis] {
				bestAxis = axis
			}
		}
		slices.SortFunc(items, func(a, b item) int { return cmp.Compare(a.centroid(bestAxis), b.centroid(bestAxis)) })
		return len(items) / 2
	}
	at := 0
	for i := range items {
		if binOf(&items[i], bestAxis) < bestBin {
			items[i], items[at] = items[at], items[i]
			at++
		}
	}
	return at
}
