package polygon

import "math"

// reflexTree is a bounding volume hierarchy over the corners that were not convex at the start, since only those can lie inside an
// ear. Its leaves are in the outline's order, which keeps neighbours together.
type reflexTree []box // Node i has the children 2i and 2i+1. The root is 1.

type box struct{ lo, hi point }

var emptyBox = box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}

func (b box) union(other box) box {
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
	return orientation(p, q, leftmost) < 0
}

func newReflexTree(points []point, convex func(i int) bool) reflexTree {
	n := len(points)
	o := make(reflexTree, 2*n)
	for i, p := range points {
		o[n+i] = emptyBox
		if !convex(i) {
			o[n+i] = box{p, p}
		}
	}
	for i := n - 1; i > 0; i-- {
		o[i] = o[2*i].union(o[2*i+1])
	}
	return o
}

func (o reflexTree) remove(corner int) {
	i := len(o)/2 + corner
	if o[i] == emptyBox {
		return
	}
	for o[i] = emptyBox; i > 1; i /= 2 {
		o[i/2] = o[i].union(o[i^1])
	}
}

// anyInTriangle reports whether any corner in the tree lies in a counter-clockwise triangle or on its sides. Points at the
// triangle's own vertices do not count, because a polygon that is bridged to a hole visits some points twice.
func (o reflexTree) anyInTriangle(a, b, c point) bool {
	bounds := box{a, a}.union(box{b, b}).union(box{c, c})
	var search func(i int) bool
	search = func(i int) bool {
		switch node := o[i]; {
		case node.lo.x > bounds.hi.x, node.lo.y > bounds.hi.y, node.hi.x < bounds.lo.x, node.hi.y < bounds.lo.y,
			node.rightOf(a, b), node.rightOf(b, c), node.rightOf(c, a):
			return false
		case node.lo == node.hi:
			return node.lo != a && node.lo != b && node.lo != c
		}
		return i < len(o)/2 && (search(2*i) || search(2*i+1))
	}
	return search(1)
}
