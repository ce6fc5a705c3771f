package polygon

import "bytes"

type point struct{ x, y float64 }

// turn is positive where the path a, b, c bends left.
func turn(a, b, c point) float64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

// ring is what remains of a counter-clockwise polygon.
type ring struct {
	points    []point
	links     []link
	ears      []byte // 1 at each corner that is an ear. Bytes can be searched fast.
	obstacles obstacles
}

type link struct{ previous, next int }

// clipEars emits n-2 triangles that tile a counter-clockwise polygon. One that crosses itself has
// no such tiling, but still gets n-2 triangles with its outline, so the mesh stays closed.
func clipEars(points []point, emit func(a, b, c int)) {
	n := len(points)
	r := ring{points: points, links: make([]link, n), ears: make([]byte, n)}
	for i := range n {
		r.links[i] = link{previous: (i + n - 1) % n, next: (i + 1) % n}
	}
	r.obstacles = newObstacles(points, r.convex)
	for i := range n {
		r.mark(i)
	}
	tip := 0
	for left := n; left >= 3; left-- {
		tip = r.nextEar(tip)
		a, c := r.links[tip].previous, r.links[tip].next
		emit(a, tip, c)
		r.ears[tip] = 0
		r.obstacles.remove(tip)
		r.links[a].next, r.links[c].previous = c, a
		r.mark(a)
		r.mark(c)
		// Skipping a corner peels the polygon in rings, which gives fewer slivers than a fan.
		tip = r.links[c].next
	}
}

func (r *ring) convex(i int) bool {
	return turn(r.points[r.links[i].previous], r.points[i], r.points[r.links[i].next]) > 0
}

// mark records whether a corner is an ear.
func (r *ring) mark(i int) {
	r.ears[i] = 0
	if r.convex(i) && !r.obstacles.within(r.points[r.links[i].previous], r.points[i], r.points[r.links[i].next]) {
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
