package polygon

import "math"

// obstacles are the corners that were not convex at the start, since only they can spoil an ear.
// They are the leaves of a binary tree of boxes, in the outline's order, which keeps neighbours together.
type obstacles []box // Node i has the children 2i and 2i+1. The root is 1.

type box struct{ lo, hi point }

var nothing = box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}

func (b box) with(other box) box {
	return box{point{min(b.lo.x, other.lo.x), min(b.lo.y, other.lo.y)}, point{max(b.hi.x, other.hi.x), max(b.hi.y, other.hi.y)}}
}

// rightOf reports whether all of the box is to the right of the line from p to q.
func (b box) rightOf(p, q point) bool {
	leftmost := b.lo
	if q.x > p.x {
		leftmost.y = b.hi.y
	}
	if q.y < p.y {
		leftmost.x = b.hi.x
	}
	return turn(p, q, leftmost) < 0
}

func newObstacles(points []point, convex func(i int) bool) obstacles {
	n := len(points)
	o := make(obstacles, 2*n)
	for i, p := range points {
		if o[n+i] = nothing; !convex(i) {
			o[n+i] = box{p, p}
		}
	}
	for i := n - 1; i > 0; i-- {
		o[i] = o[2*i].with(o[2*i+1])
	}
	return o
}

func (o obstacles) remove(corner int) {
	i := len(o)/2 + corner
	if o[i] == nothing {
		return
	}
	for o[i] = nothing; i > 1; i /= 2 {
		o[i/2] = o[i].with(o[i^1])
	}
}

// within reports whether any lies in a counter-clockwise triangle or on its sides, but not at its corners:
// a polygon bridged to a hole visits some points twice.
func (o obstacles) within(a, b, c point) bool {
	around := box{a, a}.with(box{b, b}).with(box{c, c})
	var search func(i int) bool
	search = func(i int) bool {
		switch node := o[i]; {
		case node.lo.x > around.hi.x, node.lo.y > around.hi.y, node.hi.x < around.lo.x, node.hi.y < around.lo.y,
			node.rightOf(a, b), node.rightOf(b, c), node.rightOf(c, a):
			return false
		case node.lo == node.hi:
			return node.lo != a && node.lo != b && node.lo != c
		}
		return i < len(o)/2 && (search(2*i) || search(2*i+1))
	}
	return search(1)
}
