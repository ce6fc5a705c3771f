package simplify

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// quadric is a weighted sum of squares of linear functions of position (Garland and Heckbert 1997).
type quadric struct {
	xx, yy, zz, xy, xz, yz, x, y, z, constant float64
	weight                                    float64
}

// addSquare adds scale times the square of gradient·p + offset. It leaves the weight alone.
func (q *quadric) addSquare(gradient vec.V3, offset, scale float64) {
	g := gradient.Scale(scale)
	q.xx += g.X * gradient.X
	q.yy += g.Y * gradient.Y
	q.zz += g.Z * gradient.Z
	q.xy += 2 * g.X * gradient.Y
	q.xz += 2 * g.X * gradient.Z
	q.yz += 2 * g.Y * gradient.Z
	q.x += 2 * g.X * offset
	q.y += 2 * g.Y * offset
	q.z += 2 * g.Z * offset
	q.constant += scale * offset * offset
}

func (q *quadric) add(r *quadric) {
	q.xx += r.xx
	q.yy += r.yy
	q.zz += r.zz
	q.xy += r.xy
	q.xz += r.xz
	q.yz += r.yz
	q.x += r.x
	q.y += r.y
	q.z += r.z
	q.constant += r.constant
	q.weight += r.weight
}

func (q *quadric) at(p vec.V3) float64 {
	return p.X*(q.xx*p.X+q.xy*p.Y+q.xz*p.Z+q.x) + p.Y*(q.yy*p.Y+q.yz*p.Z+q.y) + p.Z*(q.zz*p.Z+q.z) + q.constant
}

// addSurfaceQuadrics gives each point the planes of its triangles, and each wedge their attributes, weighted by area.
// The part of an attribute's quadric that depends only on position goes to the point, since all its wedges move together.
func (s *Simplifier) addSurfaceQuadrics() {
	for i := range s.mesh.Triangles {
		c := s.corners[3*i:][:3]
		p := [3]vec.V3{s.position(c[0].point), s.position(c[1].point), s.position(c[2].point)}
		normal := p[1].Sub(p[0]).Cross(p[2].Sub(p[0]))
		area := normal.Len() // twice over, as are all weights
		if area < minArea {
			continue
		}
		normal = normal.Scale(1 / area)
		q := quadric{weight: area}
		q.addSquare(normal, -normal.Dot(p[0]), area)
		s.attributes.addTriangle(&q, s.mesh.Triangles[i].Wedges, &p, normal)
		for _, corner := range c {
			s.points[corner.point].surface.add(&q)
		}
	}
}

// minArea is the least that a triangle needs to have a plane.
const minArea = 1e-30

// addBorderQuadrics holds open borders, seams and the borders of materials in place, by a plane through each of their edges
// that is upright on its triangle (Garland and Heckbert 1998). Weights are lengths.
func (s *Simplifier) addBorderQuadrics() {
	// across has, for each neighbour of the current point, the neighbour's corner in a triangle with an edge from it to that point.
	across := s.fan.scratch(len(s.points))
	for point := range int32(len(s.points)) {
		s.stamp++
		for c := s.points[point].firstCorner; c != none; c = s.corners[c].next {
			_, previous := others(c)
			neighbour := s.corners[previous].point
			s.points[neighbour].mark, across[neighbour] = s.stamp, previous
		}
		for c := s.points[point].firstCorner; c != none; c = s.corners[c].next {
			next, previous := others(c)
			end, strength := s.corners[next].point, 1.0
			if s.points[end].mark == s.stamp {
				strength = s.seamStrength(c, next, across[end])
			} else if s.mesh.Points[point].Locked && s.mesh.Points[end].Locked {
				continue
			}
			if strength > 0 {
				s.addBorder(point, end, s.corners[previous].point, strength)
			}
		}
	}
}

// seamStrength returns how visible an edge is, from 0 to 1. It takes the corners at its ends, and the other triangle's corner at its end.
// A crease in the normals alone does not count: the surface's own planes hold it.
func (s *Simplifier) seamStrength(start, end, otherEnd int32) float64 {
	if s.mesh.Triangles[start/3].Material != s.mesh.Triangles[otherEnd/3].Material {
		return 1
	}
	otherStart, _ := others(otherEnd)
	strength := 0.0
	for _, pair := range [2][2]int32{{start, otherStart}, {end, otherEnd}} {
		i, j := s.corners[pair[0]].wedge, s.corners[pair[1]].wedge
		if i == j {
			continue
		}
		a, b := &s.mesh.Wedges[i].Attributes, &s.mesh.Wedges[j].Attributes
		if [4]float32(a[UV:]) != [4]float32(b[UV:]) {
			return 1
		}
		for k := Color; k < UV; k++ {
			strength = max(strength, math.Abs(float64(a[k])-float64(b[k])))
		}
	}
	return min(strength, 1)
}

func (s *Simplifier) addBorder(start, end, opposite int32, strength float64) {
	origin := s.position(start)
	edge := s.position(end).Sub(origin)
	outward := edge.Cross(edge.Cross(s.position(opposite).Sub(origin)))
	if outward.Len() < minArea {
		return
	}
	outward = outward.Unit()
	q := quadric{weight: edge.Len()}
	q.addSquare(outward, -outward.Dot(origin), q.weight*strength*strength)
	s.points[start].border.add(&q)
	s.points[end].border.add(&q)
}
