package simplify

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// deviation bounds how far the surface moves, in either direction, if the fan's centre moves to a neighbour.
//
// Where the fan is a height field over one polygon both before and after, the two differ most at the centre or where an old edge
// crosses a new one (Cohen, Manocha and Olano 1997). Otherwise the bound is the length of the edge, and is not local.
func (s *Simplifier) deviation(slot int32) (distance float64, local bool) {
	f := &s.fan
	origin := s.position(f.neighbours[slot].point)
	centre := s.position(f.centre).Sub(origin)
	length := centre.Len()
	ends, manifold := f.shape()
	open := ends[0] != none
	if !manifold || open && ends[0] != slot && ends[1] != slot {
		return length, false
	}
	if open {
		// The centre first moves onto the new border, so that the polygon stays the same.
		onBorder := closestOnSegment(centre, s.position(f.neighbours[ends[0]+ends[1]-slot].point).Sub(origin))
		distance, centre = onBorder.Sub(centre).Len(), onBorder
		if len(f.triangles) == 1 {
			return distance, false
		}
	}
	var ring [2 * maxValence]vec.V3
	for i := range f.neighbours {
		ring[i] = s.position(f.neighbours[i].point).Sub(origin)
	}
	var up vec.V3
	for _, t := range f.triangles {
		up = up.Add(ring[t.next].Cross(ring[t.previous]))
	}
	if up.Len() < minArea {
		return length, false
	}
	up = up.Unit()
	right := up.Cross(vec.V3{X: 1})
	if math.Abs(up.X) > math.Sqrt2/2 {
		right = up.Cross(vec.V3{Y: 1})
	}
	right = right.Unit()
	forward := up.Cross(right)
	project := func(p vec.V3) vec.V3 { return vec.V3{X: p.Dot(right), Y: p.Dot(forward), Z: p.Dot(up)} }
	for i := range f.neighbours {
		ring[i] = project(ring[i])
	}
	height, ok := f.heightDifference(ring[:len(f.neighbours)], project(centre), slot, open)
	if !ok || distance+height > length {
		return length, false
	}
	return distance + height, true
}

// heightDifference returns the greatest difference in Z between the fans from the centre and from the origin, which is ring[slot].
// It fails unless both are height fields.
func (f *fan) heightDifference(ring []vec.V3, centre vec.V3, slot int32, open bool) (height float64, ok bool) {
	const slack = 1e-9 // for rounding, in barycentric coordinates
	covered, turns := open, 0
	for i := range f.triangles {
		t := &f.triangles[i]
		a, b := ring[t.next], ring[t.previous]
		if cross2(a.Sub(centre), b.Sub(centre)) < 0 {
			return 0, false
		}
		if a.Y <= centre.Y && b.Y > centre.Y {
			turns++
		}
		if t.has(slot) {
			continue
		}
		area := cross2(a, b)
		if area <= 0 {
			return 0, false
		}
		if u, v := cross2(centre, b)/area, cross2(a, centre)/area; u >= -slack && v >= -slack && u+v <= 1+slack {
			covered, height = true, max(height, math.Abs(u*a.Z+v*b.Z-centre.Z))
		}
	}
	for j, end := range ring {
		if int32(j) == slot {
			continue
		}
		side, squaredLength := cross2(end, centre), end.X*end.X+end.Y*end.Y
		for _, p := range ring {
			if other := cross2(end, p); side*other < 0 {
				crossing := centre.Add(p.Sub(centre).Scale(side / (side - other)))
				if along := (crossing.X*end.X + crossing.Y*end.Y) / squaredLength; along >= -slack && along <= 1+slack {
					height = max(height, math.Abs(crossing.Z-along*end.Z))
				}
			}
		}
	}
	return height, covered && turns <= 1
}

func cross2(a, b vec.V3) float64 { return a.X*b.Y - a.Y*b.X }

// closestOnSegment returns the nearest point to p between the origin and end.
func closestOnSegment(p, end vec.V3) vec.V3 {
	along, squaredLength := p.Dot(end), end.Dot(end)
	switch {
	case along <= 0:
		return vec.V3{}
	case along >= squaredLength:
		return end
	}
	return end.Scale(along / squaredLength)
}
