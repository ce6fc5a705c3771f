package polygon

import "bytes"

type point struct{ x, y float64 }

// orientation returns twice the signed area of a, b, c, which is positive if the path bends left.
func orientation(a, b, c point) float64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

// ring is the part of a counter-clockwise polygon that has not been clipped yet, as a doubly linked list.
type ring struct {
	points     []point
	links      []link
	ears       []byte // 1 at each corner that is an ear. Bytes allow a fast search with bytes.IndexByte.
	reflexTree reflexTree
}

type link struct{ previous, next int }

// clipEars triangulates a counter-clockwise polygon into n-2 triangles by ear clipping (Meisters, 1975). A self-intersecting
// polygon has no valid triangulation, but still gets n-2 triangles with the same outline, so the mesh stays closed.
func clipEars(points []point, emit func(a, b, c int)) {
	n := len(points)
	r := ring{points: points, links: make([]link, n), ears: make([]byte, n)}
	for i := range n {
		r.links[i] = link{previous: (i + n - 1) % n, next: (i + 1) % n}
	}
	r.reflexTree = newReflexTree(points, r.convex)
	for i := range n {
		r.updateEar(i)
	}
	tip := 0
	for remaining := n; remaining >= 3; remaining-- {
		tip = r.nextEar(tip)
		a, c := r.links[tip].previous, r.links[tip].next
		emit(a, tip, c)
		r.ears[tip] = 0
		r.reflexTree.remove(tip)
		r.links[a].next, r.links[c].previous = c, a
		r.updateEar(a)
		r.updateEar(c)
		// Skipping a corner peels the polygon in rings, which gives fewer slivers than a fan.
		tip = r.links[c].next
	}
}

func (r *ring) convex(i int) bool {
	return orientation(r.points[r.links[i].previous], r.points[i], r.points[r.links[i].next]) > 0
}

// updateEar records whether a corner is an ear.
func (r *ring) updateEar(i int) {
	r.ears[i] = 0
	if r.convex(i) && !r.reflexTree.anyInTriangle(r.points[r.links[i].previous], r.points[i], r.points[r.links[i].next]) {
		r.ears[i] = 1
	}
}

// nextEar returns the first ear from a corner on, or that corner if there is none.
func (r *ring) nextEar(from int) int {
	if i := bytes.IndexByte(r.ears[from:], 1); i >= 0 {
		return from + i
	}
	if i := bytes.IndexByte(r.ears[:from], 1); i >= 0 {
		return i
	}
	return from
}
