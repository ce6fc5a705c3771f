// Package simplify removes triangles from a mesh by greedy half-edge collapses: each moves a point onto one of its neighbours.
//
// Collapses are ordered by quadrics, of position (Garland and Heckbert 1997) and of attributes (Hoppe 1999).
// Each is also measured, which gives a strict bound on the distance between the surfaces before and after.
package simplify

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// Mesh is a surface whose corners are wedges. The lengths that a [Simplifier] reports are in its units, and it should be about 1 across.
type Mesh struct {
	Points []Point
	Wedges []Wedge
	Parts  []Part
	// Triangles each have three different points.
	Triangles []Triangle
}

// Point is a position.
type Point struct {
	Position vec.V3
	// Locked is true if the point must stay, because triangles outside the mesh use it.
	Locked bool
	// Part is the same for connected points.
	Part int32
}

// Part is a connected piece of a mesh.
type Part struct {
	// Budget is how many more triangles it may lose.
	Budget int32
	// Freedom is the least that its collapses have.
	Freedom Freedom
}

// Wedge is the attributes that some of the triangles around a point share.
type Wedge struct {
	Point      int32
	Attributes [attributeCount]float32
}

// Where each attribute starts in a wedge.
const (
	Normal         = 0
	Color          = 3
	UV             = 7
	UV2            = 9
	attributeCount = 11
)

// Triangle is three wedges.
type Triangle struct {
	Wedges   [3]int32
	Material uint16
	Removed  bool
}

// Freedom says what a collapse may do. None opens a crack.
type Freedom int

// Each freedom includes those before it.
const (
	// KeepTopology keeps a manifold one, together with whatever lies beyond its locked points.
	KeepTopology Freedom = iota
	// ChangeTopology lets holes close and thin parts flatten.
	ChangeTopology
	// Fold lets triangles turn over, and new edges join locked points.
	Fold
)

const none = -1

// Simplifier collapses the edges of one mesh at a time, in place. The zero value is ready, and keeps its memory for the next mesh.
type Simplifier struct {
	mesh    *Mesh
	freedom Freedom

	points []pointState
	// Corner 3t+k is corner k of triangle t.
	corners []cornerState
	// bounds has, for each triangle, the greatest distance by which any piece of it has moved.
	bounds []float64

	attributes attributeQuadrics
	queue      queue
	fan        fan
	next       collapse // the one that Peek chose
	stamp      uint32   // the last value given to a point's mark

	live                int
	worstCost, distance float64
}

type pointState struct {
	surface     quadric
	border      quadric
	firstCorner int32
	mergedInto  int32  // or none
	key         uint32 // of its current entry in the queue
	mark        uint32
	// settled is true if the point has one wedge, and its key is from its quadrics alone.
	settled bool
	// As of when it was last rated: the inverse of its quadric's weight, and the square root of that weight.
	// Priorities scale with the latter, which is between what gives the least maximum error (1) and the least mean (the weight).
	perArea, importance float64
}

type cornerState struct {
	point, wedge int32 // the point is none once the triangle is removed
	next         int32 // around the point, in no order
}

// Start begins on a mesh.
func (s *Simplifier) Start(m *Mesh) {
	s.mesh, s.live, s.worstCost, s.distance = m, len(m.Triangles), 0, 0
	s.points = append(s.points[:0], make([]pointState, len(m.Points))...)
	s.bounds = append(s.bounds[:0], make([]float64, len(m.Triangles))...)
	for i := range s.points {
		s.points[i].firstCorner, s.points[i].mergedInto = none, none
	}
	s.corners, s.stamp = s.corners[:0], 0
	for i := range m.Triangles {
		for _, wedge := range m.Triangles[i].Wedges {
			point := m.Wedges[wedge].Point
			s.corners = append(s.corners, cornerState{point, wedge, s.points[point].firstCorner})
			s.points[point].firstCorner = int32(len(s.corners) - 1)
		}
	}
	s.attributes.start(m)
	s.addSurfaceQuadrics()
	s.addBorderQuadrics()
	s.Allow(KeepTopology)
}

// Allow sets the freedom of later collapses.
func (s *Simplifier) Allow(freedom Freedom) {
	s.freedom, s.queue, s.next.from = freedom, s.queue[:0], none
	for i := range s.points {
		s.points[i].key = notQueued
		s.enqueue(int32(i))
	}
}

// Triangles returns how many are left.
func (s *Simplifier) Triangles() int { return s.live }

// Peek returns the error of the next collapse, as a length: its quadrics', or half its deviation. It is infinite if there is none.
func (s *Simplifier) Peek() float64 {
	for s.next.from == none {
		if len(s.queue) == 0 {
			return math.Inf(1)
		}
		key, point := s.queue.pop()
		if key != s.points[point].key {
			continue
		}
		s.points[point].key = notQueued
		if !s.rate(point) {
			continue
		}
		// The key was only an estimate, so the point may have to wait for a later turn.
		turn := max(key, s.queue.least())
		if cheapest := keyOf(expectedGrowth * s.fan.neighbours[s.fan.cheapest()].priority); cheapest > turn {
			s.setKey(point, cheapest)
			continue
		}
		s.points[point].settled = false
		if best := s.bestCollapse(); best.from != none && keyOf(best.priority) > turn {
			s.setKey(point, keyOf(best.priority))
		} else {
			s.next = best
		}
	}
	return math.Sqrt(max(s.next.cost, s.next.deviation*s.next.deviation/4))
}

// Step makes the next collapse, and reports whether there was one.
func (s *Simplifier) Step() bool {
	if math.IsInf(s.Peek(), 1) {
		return false
	}
	s.apply(s.next)
	s.next.from = none
	return true
}

// QuadricError returns the greatest error of any collapse so far: a root mean square of distances, with attributes weighted as lengths.
func (s *Simplifier) QuadricError() float64 { return math.Sqrt(s.worstCost) }

// Distance returns a strict bound on the Hausdorff distance between the surface now and at the start.
func (s *Simplifier) Distance() float64 { return s.distance }

// others returns the corners that follow a corner in its triangle.
func others(corner int32) (next, previous int32) {
	switch uint32(corner) % 3 {
	case 0:
		return corner + 1, corner + 2
	case 1:
		return corner + 1, corner - 1
	}
	return corner - 2, corner - 1
}

func (s *Simplifier) position(point int32) vec.V3 { return s.mesh.Points[point].Position }
