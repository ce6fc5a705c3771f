package simplify

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// Measure returns the greatest distance from a removed point to the triangles that are left near it.
func (s *Simplifier) Measure() float64 {
	worst := 0.0 // squared
	for i := range s.points {
		if s.points[i].mergedInto == none {
			continue
		}
		near := int32(i)
		for s.points[near].mergedInto != none {
			near = s.points[near].mergedInto
		}
		p := s.position(int32(i))
		offset := p.Sub(s.position(near))
		least := s.nearestAround(near, p, offset.Dot(offset), worst)
		for c := s.points[near].firstCorner; c != none && least > worst; c = s.corners[c].next {
			if s.corners[c].point != none {
				next, _ := others(c)
				least = s.nearestAround(s.corners[next].point, p, least, worst)
			}
		}
		worst = max(worst, least)
	}
	return min(math.Sqrt(worst), s.distance)
}

// nearestAround lowers a squared distance to that from p to a point's triangles. It stops once that is small enough.
func (s *Simplifier) nearestAround(point int32, p vec.V3, least, enough float64) float64 {
	origin := s.position(point)
	for c := s.points[point].firstCorner; c != none && least > enough; c = s.corners[c].next {
		if s.corners[c].point != none {
			next, previous := others(c)
			least = min(least, squaredDistance(p.Sub(origin), s.position(s.corners[next].point).Sub(origin), s.position(s.corners[previous].point).Sub(origin)))
		}
	}
	return least
}

// squaredDistance is from p to the triangle of the origin, a and b.
func squaredDistance(p, a, b vec.V3) float64 {
	normal := a.Cross(b)
	area, u, v := normal.Dot(normal), p.Cross(b).Dot(normal), a.Cross(p).Dot(normal)
	if area > 0 && u >= 0 && v >= 0 && u+v <= area {
		return p.Dot(normal) * p.Dot(normal) / area
	}
	toEdge := func(p, end vec.V3) float64 {
		offset := closestOnSegment(p, end).Sub(p)
		return offset.Dot(offset)
	}
	return min(toEdge(p, a), toEdge(p, b), toEdge(p.Sub(a), b.Sub(a)))
}
