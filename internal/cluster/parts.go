package cluster

import (
	"math"

	"github.com/scarp3d/scarp/internal/cluster/simplify"
	"github.com/scarp3d/scarp/internal/vec"
)

// part is a connected piece of a group. It is loose if it has no locked point, and so is a whole piece of the mesh.
type part struct {
	triangles []int32 // including those since removed
	loose     bool
	closed    bool
	grown     bool // its points have moved

	// These are known only for a loose part.
	area   float64
	centre vec.V3 // of the area
}

// The fewest triangles that collapses leave of a loose part: a card, and a tetrahedron.
const (
	leastOpen   = 2
	leastClosed = 4
)

// findParts numbers the group's parts, and sets how many triangles each may lose by collapses.
func (r *reducer) findParts() {
	m, c := &r.mesh, &r.components
	c.find(len(m.Points), len(m.Triangles), func(i int) [3]uint32 { return r.pointsOf(int32(i)) })
	r.parts, m.Parts = r.parts[:0], m.Parts[:0]
	room := make([]int32, len(m.Triangles))
	for i, root := range c.roots {
		if root == uint32(i) {
			m.Points[i].Part = int32(len(r.parts))
			r.parts, room = append(r.parts, part{triangles: room[:0:c.triangles[i]], loose: true}), room[c.triangles[i]:]
		}
		m.Points[i].Part = m.Points[root].Part
		if m.Points[i].Locked {
			r.parts[m.Points[i].Part].loose = false
		}
	}
	for i := range int32(len(m.Triangles)) {
		p := &r.parts[m.Points[m.Wedges[m.Triangles[i].Wedges[0]].Point].Part]
		p.triangles = append(p.triangles, i)
	}
	for i := range r.parts {
		p, least := &r.parts[i], 1
		if p.loose {
			p.area, p.centre = r.areaOf(p)
			p.closed, least = r.isClosed(p), leastOpen
		}
		if p.closed {
			least = leastClosed
		}
		if p.loose && !p.closed && len(p.triangles) == leastOpen+1 {
			least = 1 // since a collapse inside it takes two
		}
		m.Parts = append(m.Parts, simplify.Part{Budget: int32(max(len(p.triangles)-least, 0))})
		if p.loose && !p.closed {
			// It was never watertight, so its holes may close and its tubes flatten.
			m.Parts[i].Freedom = simplify.ChangeTopology
		}
	}
}

// isClosed reports whether each of a part's edges is run along as often in one direction as in the other, by a sum of hashes.
func (r *reducer) isClosed(p *part) bool {
	var sum uint64
	for _, triangle := range p.triangles {
		points := r.pointsOf(triangle)
		for k := range 3 {
			a, b := uint64(points[k]), uint64(points[(k+1)%3])
			sum += mix(a<<32|b) - mix(b<<32|a)
		}
	}
	return sum == 0
}

func (r *reducer) cornersOf(triangle int32) (corners [3]vec.V3) {
	for k, point := range r.pointsOf(triangle) {
		corners[k] = r.mesh.Points[point].Position
	}
	return corners
}

// areaOf returns the area of what is left of a part, and its centroid.
func (r *reducer) areaOf(p *part) (area float64, centre vec.V3) {
	var weight float64
	for _, triangle := range p.triangles {
		if !r.mesh.Triangles[triangle].Removed {
			const leastWeight = 1e-100 // so that a part without area has a centre
			c := r.cornersOf(triangle)
			a := areaNormal(c[0], c[1], c[2]).Len()
			area, weight, centre = area+a, weight+3*(a+leastWeight), centre.Add(c[0].Add(c[1]).Add(c[2]).Scale(a+leastWeight))
		}
	}
	return area, centre.Scale(1 / weight)
}

// pointsIn appends the points of what is left of a small part, each once.
func (r *reducer) pointsIn(points []*vec.V3, p *part) []*vec.V3 {
	for _, triangle := range p.triangles {
		if r.mesh.Triangles[triangle].Removed {
			continue
		}
	corners:
		for _, point := range r.pointsOf(triangle) {
			position := &r.mesh.Points[point].Position
			for _, known := range points {
				if known == position {
					continue corners
				}
			}
			points = append(points, position)
		}
	}
	return points
}

// restoreAreas scales each small loose part that collapses have shrunk back towards its area, so that a crowd of them keeps its coverage.
// No point moves by more than a limit. It returns the furthest that one does.
func (r *reducer) restoreAreas(limit float64) (furthest float64) {
	const (
		maxTriangles = 64   // above which a part loses little
		minScale     = 1.01 // below which new points are not worth their memory
		maxScale     = 1.5
	)
	var points []*vec.V3
	for i := range r.parts {
		p, left := &r.parts[i], r.mesh.Parts[i].Budget
		if !p.loose || left > maxTriangles || r.thinner.owns(p) {
			continue
		}
		area, centre := r.areaOf(p)
		points = r.pointsIn(points[:0], p)
		radius := reach(points, centre)
		if scale := min(math.Sqrt(p.area/area), maxScale, 1+limit/radius); scale > minScale {
			for _, point := range points {
				*point = centre.Add(point.Sub(centre).Scale(scale))
			}
			p.grown, furthest = true, max(furthest, (scale-1)*radius)
		}
	}
	return furthest
}

// reach returns the distance from a place to the furthest of some points.
func reach(points []*vec.V3, from vec.V3) (distance float64) {
	for _, point := range points {
		distance = max(distance, point.Sub(from).Len())
	}
	return distance
}
