package shadow

import (
	"math"
	"slices"
)

// point is in a plane across a light's direction.
type point struct{ x, y float64 }

func (a point) add(b point) point     { return point{a.x + b.x, a.y + b.y} }
func (a point) sub(b point) point     { return point{a.x - b.x, a.y - b.y} }
func (a point) scale(s float64) point { return point{a.x * s, a.y * s} }
func (a point) dot(b point) float64   { return a.x*b.x + a.y*b.y }
func (a point) cross(b point) float64 { return a.x*b.y - a.y*b.x }

// polygon is convex and anticlockwise. The zero value is empty. Its corners are in an array, so that it allocates nothing.
type polygon struct {
	count int
	array [maxCorners]point
}

// maxCorners is enough for the outline of any footprint.
const maxCorners = 32

func (p *polygon) corners() []point { return p.array[:p.count] }

func (p *polygon) setSquare(low, high float64) {
	p.count = copy(p.array[:], []point{{low, low}, {high, low}, {high, high}, {low, high}})
}

// transform scales the polygon after moving it.
func (p *polygon) transform(offset point, scale float64) {
	for i, corner := range p.corners() {
		p.array[i] = corner.add(offset).scale(scale)
	}
}

// clip keeps the points where dot(normal, point) + offset >= 0 (Sutherland and Hodgman 1974). A full polygon may stay as it is.
func (p *polygon) clip(normal point, offset float64) {
	isOutside := false
	for _, corner := range p.corners() {
		isOutside = isOutside || normal.dot(corner)+offset < 0
	}
	if !isOutside {
		return
	}
	var buffer [2 * maxCorners]point
	kept, a := buffer[:0], p.array[p.count-1]
	for _, b := range p.corners() {
		atA, atB := normal.dot(a)+offset, normal.dot(b)+offset
		if (atA < 0) != (atB < 0) {
			kept = append(kept, a.add(b.sub(a).scale(atA/(atA-atB))))
		}
		if atB >= 0 {
			kept = append(kept, b)
		}
		a = b
	}
	if len(kept) <= maxCorners {
		p.count = copy(p.array[:], kept)
	}
}

func (p *polygon) area() (area float64) {
	for i := 2; i < p.count; i++ {
		area += p.array[i-1].sub(p.array[0]).cross(p.array[i].sub(p.array[0])) / 2
	}
	return max(area, 0)
}

// boundsOf returns the rectangle around some points, or zeros if there are none.
func boundsOf(points []point) (low, high point) {
	if len(points) > 0 {
		low, high = points[0], points[0]
	}
	for _, p := range points {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	return low, high
}

// cellsInRow returns the range of unit squares in a row that the polygon touches.
func (p *polygon) cellsInRow(row int) (first, end int) {
	bottom, top := float64(row), float64(row+1)
	low, high := math.Inf(1), math.Inf(-1)
	for i, previous := 0, p.count-1; i < p.count; i, previous = i+1, i {
		a, b := p.array[previous], p.array[i]
		if a.y > b.y {
			a, b = b, a
		}
		if b.y < bottom || a.y > top {
			continue
		}
		from, to := a.x, b.x
		if a.y < bottom {
			from += (b.x - a.x) * (bottom - a.y) / (b.y - a.y)
		}
		if b.y > top {
			to -= (b.x - a.x) * (b.y - top) / (b.y - a.y)
		}
		low, high = min(low, from, to), max(high, from, to)
	}
	if !(low <= high) {
		return 0, 0
	}
	return int(math.Floor(low)), int(math.Floor(high)) + 1
}

// pointSet collects points, and finds a polygon around them. It keeps its memory from one use to the next.
type pointSet struct{ points []point }

func (s *pointSet) add(points ...point) { s.points = append(s.points, points...) }

// enclose empties the set, and makes a polygon of at most some sides around its points. Where that must be larger than their
// convex hull, it grows far from the origin in preference to near it. Nearer than some distance, all places count alike.
func (s *pointSet) enclose(p *polygon, sides int, nearest float64) {
	hull := withoutShortSides(s.convexHull())
	for len(hull) > sides {
		// Drop the side whose neighbours, when they are extended to meet, add the least.
		n, best, least, meeting := len(hull), 0, math.Inf(1), point{}
		for i, from := range hull {
			before, side, after := from.sub(hull[(i+n-1)%n]), hull[(i+1)%n].sub(from), hull[(i+2)%n].sub(hull[(i+1)%n])
			turn := before.cross(after)
			extension := before.scale(side.cross(after) / turn)
			middle := from.add(side.scale(0.5))
			if cost := extension.cross(side) / (middle.dot(middle) + nearest*nearest); turn > 0 && cost < least {
				best, least, meeting = i, cost, from.add(extension)
			}
		}
		if math.IsInf(least, 1) { // rounding has flattened the hull
			low, high := boundsOf(hull)
			hull = append(hull[:0], low, point{high.x, low.y}, high, point{low.x, high.y})
			break
		}
		next := (best + 1) % n
		hull[best] = meeting
		hull = append(hull[:next], hull[next+1:]...)
	}
	p.count, s.points = copy(p.array[:], hull), s.points[:0]
}

// withoutShortSides joins corners that only rounding keeps apart, since a side between them would have no reliable direction.
func withoutShortSides(corners []point) []point {
	const shortest = 1e-9 // of a corner's distance from the origin
	kept := corners[:0]
	for i, p := range corners {
		next := corners[(i+1)%len(corners)]
		if side := next.sub(p); side.dot(side) > shortest*shortest*p.dot(p) {
			kept = append(kept, p)
		}
	}
	return kept
}

// convexHull is the monotone chain of Andrew (1979). The result lies in the set's spare capacity.
func (s *pointSet) convexHull() []point {
	n := len(s.points)
	if n < 3 {
		return s.points
	}
	slices.SortFunc(s.points, func(a, b point) int {
		if a.x < b.x || a.x == b.x && a.y < b.y {
			return -1
		}
		return 1
	})
	s.points = slices.Grow(s.points, 2*n)
	hull, chainStart := s.points[n:], 0
	for i := range 2*n - 1 {
		p := s.points[min(i, 2*(n-1)-i)] // to the last point, and back
		for k := len(hull); k >= chainStart+2 && hull[k-1].sub(hull[k-2]).cross(p.sub(hull[k-2])) <= 0; k-- {
			hull = hull[:k-1]
		}
		hull = append(hull, p)
		if i == n-1 {
			chainStart = len(hull) - 1
		}
	}
	return hull[:len(hull)-1]
}
