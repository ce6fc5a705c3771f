package polygon

type point struct{ x, y float64 }

// turn is positive where the path a, b, c bends left.
func turn(a, b, c point) float64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

// ring is what remains of a counter-clockwise polygon.
type ring struct {
	points []point
	links  []link
	reflex []int // The corners that were not convex at the start. Only they can spoil an ear.
}

type link struct {
	previous, next int
	ear, clipped   bool
}

// clipEars emits n-2 triangles that tile a counter-clockwise polygon. One that crosses itself has
// no such tiling, but still gets n-2 triangles with its outline, so the mesh stays closed.
func clipEars(points []point, emit func(a, b, c int)) {
	n := len(points)
	r := ring{points: points, links: make([]link, n)}
	for i := range n {
		r.links[i] = link{previous: (i + n - 1) % n, next: (i + 1) % n}
		if !r.convex(i) {
			r.reflex = append(r.reflex, i)
		}
	}
	for i := range n {
		r.links[i].ear = r.isEar(i)
	}
	tip := 0
	for left := n; left >= 3; left-- {
		for tried := 0; tried < left && !r.links[tip].ear; tried++ {
			tip = r.links[tip].next
		}
		a, c := r.links[tip].previous, r.links[tip].next
		emit(a, tip, c)
		r.links[tip].clipped = true
		r.links[a].next, r.links[c].previous = c, a
		r.links[a].ear, r.links[c].ear = r.isEar(a), r.isEar(c)
		// Skipping a corner peels the polygon in rings, which gives fewer slivers than a fan.
		tip = r.links[c].next
	}
}

func (r *ring) convex(i int) bool {
	return turn(r.points[r.links[i].previous], r.points[i], r.points[r.links[i].next]) > 0
}

func (r *ring) isEar(i int) bool {
	if !r.convex(i) {
		return false
	}
	a, b, c := r.points[r.links[i].previous], r.points[i], r.points[r.links[i].next]
	for _, j := range r.reflex {
		// A polygon bridged to a hole visits some points twice.
		if p := r.points[j]; !r.links[j].clipped && p != a && p != b && p != c &&
			turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 {
			return false
		}
	}
	return true
}
