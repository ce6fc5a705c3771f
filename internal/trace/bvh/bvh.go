// Package bvh builds the bounding volume hierarchy that wgsl/trace/trace.wgsl walks.
package bvh

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
)

const (
	// Leaf marks a reference to items. The rest of it is the first item's place in the order, times 8, plus their number.
	Leaf = 1 << 31
	// MaxDepth is the most nodes above a leaf, and so the size of a walk's stack.
	MaxDepth = 32

	leafItems = 2
	bins      = 12
)

// Box is a range along each axis.
type Box struct{ Low, High [3]float32 }

// Child is one of a node's two: Child in wgsl/trace/types.wgsl.
type Child struct {
	Low       [3]float32
	Reference uint32 // a node's index, or a [Leaf]
	High      [3]float32
	Unused    uint32
}

// Empty returns a box that holds nothing.
func Empty() Box {
	const far = math.MaxFloat32
	return Box{[3]float32{far, far, far}, [3]float32{-far, -far, -far}}
}

// Grow makes the box hold another.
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

// halfArea is in proportion to the chance that a ray meets the box.
func (b *Box) halfArea() float64 {
	x, y, z := float64(b.High[0]-b.Low[0]), float64(b.High[1]-b.Low[1]), float64(b.High[2]-b.Low[2])
	return x*y + y*z + z*x
}

type item struct {
	Box
	index uint32
}

func (i *item) middle(axis int) float32 { return i.Low[axis]/2 + i.High[axis]/2 }

// Build returns the nodes over some finite boxes, the root first, and the order in which leaves hold the boxes.
// They are of no use if the context has ended.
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
		child := Child{Low: box.Low, High: box.High, Reference: Leaf | uint32(first<<3|count)}
		if depth == 0 || count > leafItems && ctx.Err() == nil {
			at := split(own, depth+bits.Len(uint(count)) >= MaxDepth)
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

// split sorts items into two groups and returns the size of the first. It takes the cut with the least
// surface area (Wald 2007), or halves them if it must be even or finds no cut.
func split(items []item, even bool) int {
	middles := Empty()
	for i := range items {
		p := [3]float32{items[i].middle(0), items[i].middle(1), items[i].middle(2)}
		middles.Grow(Box{p, p})
	}
	binOf := func(i *item, axis int) int {
		return min(int((i.middle(axis)-middles.Low[axis])/(middles.High[axis]-middles.Low[axis])*bins), bins-1)
	}
	bestAxis, bestBin, least := 0, 0, math.Inf(1)
	for axis := 0; axis < 3 && !even; axis++ {
		if !(middles.High[axis] > middles.Low[axis]) {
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
		var above [bins]float64
		for b, box, count := bins-1, Empty(), 0; b > 0; b-- {
			box.Grow(boxes[b])
			count += counts[b]
			above[b] = box.halfArea() * float64(count)
		}
		for b, box, count := 1, Empty(), 0; b < bins; b++ {
			box.Grow(boxes[b-1])
			count += counts[b-1]
			if cost := box.halfArea()*float64(count) + above[b]; cost < least {
				bestAxis, bestBin, least = axis, b, cost
			}
		}
	}
	if bestBin == 0 {
		for axis := range 3 {
			if middles.High[axis]-middles.Low[axis] > middles.High[bestAxis]-middles.Low[bestAxis] {
				bestAxis = axis
			}
		}
		slices.SortFunc(items, func(a, b item) int { return cmp.Compare(a.middle(bestAxis), b.middle(bestAxis)) })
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
