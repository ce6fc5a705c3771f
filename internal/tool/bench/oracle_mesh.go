package bench

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// meshOracle is the oracle for translated copies of one displaced mesh of PN triangles. It keeps a dense point cloud on
// the true surface in a uniform grid, and starts each search from the cloud's nearest points.
type meshOracle struct {
	shape   *mesh.Mesh
	relief  *Relief
	offsets []vec.V3 // the translation of each copy

	low, high vec.V3  // the undisplaced mesh's bounds, in object space
	cell      float64 // the side of a grid cell, in metres
	cloud     map[[3]int][]facePoint
}

// facePoint is a point of the cloud: its position in object space, its face, and its barycentric coordinates there.
type facePoint struct {
	position [3]float32
	face     int32
	s, t     float32
}

const (
	cloudPoints = 600_000 // at most, roughly
	cloudCells  = 200     // along the diagonal of the cloud's box
	cloudStarts = 6       // searches for each distance, since relief has local minima and a search stays within its face
)

// Widen returns a vector in double precision.
func Widen(p [3]float32) vec.V3 { return vec.V3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])} }

// Offset returns the translation of one copy of a flight's mesh.
func Offset(o *scarp.Object) vec.V3 {
	p := o.Transform.Apply([3]float64{})
	return vec.V3{X: p[0], Y: p[1], Z: p[2]}
}

func newMeshOracle(objects []*scarp.Object, relief *Relief, density int) *meshOracle {
	o := &meshOracle{shape: objects[0].Mesh, relief: relief, cloud: map[[3]int][]facePoint{}}
	for _, object := range objects {
		o.offsets = append(o.offsets, Offset(object))
	}
	n := max(int(math.Sqrt(float64(density)/float64(len(o.shape.Faces))*2)), 2)
	points := make([][]facePoint, len(o.shape.Faces))
	parallel.For(len(points), func(face int) {
		for i := range n {
			for j := range n - i {
				s, t := (float64(i)+1.0/3)/float64(n), (float64(j)+1.0/3)/float64(n)
				points[face] = append(points[face], facePoint{o.point(face, s, t).Float32(), int32(face), float32(s), float32(t)})
			}
		}
	})
	low, high := mesh.NewModel(o.shape).Bounds()
	o.low, o.high = vec.V3{X: low[0], Y: low[1], Z: low[2]}, vec.V3{X: high[0], Y: high[1], Z: high[2]}
	o.cell = o.high.Sub(o.low).Len() / cloudCells
	for _, list := range points {
		for _, p := range list {
			key := o.cellOf(Widen(p.position))
			o.cloud[key] = append(o.cloud[key], p)
		}
	}
	return o
}

func (o *meshOracle) cellOf(p vec.V3) [3]int {
	return [3]int{int(math.Floor(p.X / o.cell)), int(math.Floor(p.Y / o.cell)), int(math.Floor(p.Z / o.cell))}
}

// point evaluates a PN triangle (Vlachos et al. 2001) from its ten control points, and displaces it.
func (o *meshOracle) point(face int, s, t float64) vec.V3 {
	s, t = max(s, 0), max(t, 0)
	if sum := s + t; sum > 1 {
		s, t = s/sum, t/sum
	}
	w := [3]float64{1 - s - t, s, t}
	var p, n [3]vec.V3
	for k := range p {
		v := &o.shape.Vertices[o.shape.Faces[face].Corners[k]]
		p[k], n[k] = Widen(v.Position), Widen(v.Normal)
	}
	var base, normal, middle vec.V3
	for i := range p {
		base, normal, middle = base.Add(p[i].Scale(w[i]*w[i]*w[i])), normal.Add(n[i].Scale(w[i])), middle.Sub(p[i].Scale(1.0/6))
		for _, j := range [2]int{(i + 1) % 3, (i + 2) % 3} {
			side := p[j].Sub(p[i])
			control := p[i].Add(side.Sub(n[i].Scale(side.Dot(n[i]))).Scale(1.0 / 3))
			base, middle = base.Add(control.Scale(3*w[i]*w[i]*w[j])), middle.Add(control.Scale(0.25))
		}
	}
	return o.relief.displace(base.Add(middle.Scale(6*w[0]*w[1]*w[2])), normal.Unit())
}

type cloudHit struct {
	facePoint
	distance float64
}

// nearest returns the points of the cloud nearest to p, in order.
func (o *meshOracle) nearest(p vec.V3) (hits [cloudStarts]cloudHit) {
	for i := range hits {
		hits[i].distance = math.Inf(1)
	}
	middle := o.cellOf(p)
	for ring := 0; ring <= cloudCells && hits[0].distance > float64(ring-1)*o.cell; ring++ {
		for x := -ring; x <= ring; x++ {
			for y := -ring; y <= ring; y++ {
				step := 2 * ring // only the ring's shell is new
				if max(x, -x, y, -y) == ring {
					step = 1
				}
				for z := -ring; z <= ring; z += step {
					for _, point := range o.cloud[[3]int{middle[0] + x, middle[1] + y, middle[2] + z}] {
						hit := cloudHit{point, Widen(point.position).Sub(p).Len()}
						for i := 0; i < len(hits) && hit.distance <= hits[len(hits)-1].distance; i++ {
							if hit.distance < hits[i].distance {
								hit, hits[i] = hits[i], hit
							}
						}
					}
				}
			}
		}
	}
	return hits
}

func (o *meshOracle) distance(p vec.V3, goodEnough float64) float64 {
	// The copies do not overlap, so the one with the nearest box is the one that was drawn.
	local, least := p, math.Inf(1)
	for _, offset := range o.offsets {
		q := p.Sub(offset)
		below, above := o.low.Sub(q), q.Sub(o.high)
		if gap := max(below.X, below.Y, below.Z, above.X, above.Y, above.Z); gap < least {
			local, least = q, gap
		}
	}
	best := math.Inf(1)
	for _, hit := range o.nearest(local) {
		if best <= goodEnough || math.IsInf(hit.distance, 1) {
			break
		}
		corner := func(k int) vec.V3 { return Widen(o.shape.Vertices[o.shape.Faces[hit.face].Corners[k]].Position) }
		// Search along orthonormal axes in the face's plane, whatever the face's shape.
		first, second := corner(1).Sub(corner(0)), corner(2).Sub(corner(0))
		length := max(first.Len(), 1e-12)
		skew := second.Dot(first) / length
		height := max(first.Cross(second).Len()/length, 1e-12)
		best = min(best, minimizeOnGrids(func(a, b float64) float64 {
			t := b / height
			return o.point(int(hit.face), float64(hit.s)+(a-t*skew)/length, float64(hit.t)+t).Sub(local).Len()
		}, hit.distance, goodEnough))
	}
	return best
}
