// Package hausdorff measures how far two surfaces are apart, by sampling each and searching the other (Cignoni et al. 1998, "Metro").
// It is an oracle for simplification, and shares no geometry with it.
package hausdorff

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// Triangle is three positions.
type Triangle [3]vec.V3

// Area returns the triangle's area.
func (t *Triangle) Area() float64 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Len() / 2 }

// TrianglesOf returns a mesh's faces as fans from their first corners.
func TrianglesOf(m *mesh.Mesh) (triangles []Triangle) {
	for _, f := range m.Faces {
		at := func(k int) vec.V3 { return vec.Of(m.Vertices[f.Corners[k]].Position) }
		for k := 2; k < f.Sides; k++ {
			triangles = append(triangles, Triangle{at(0), at(k - 1), at(k)})
		}
	}
	return triangles
}

// Surface is a tree of boxes around some triangles.
type Surface struct {
	box       vec.Box
	triangles []Triangle
	children  []*Surface
}

// New returns the surface of at least one triangle. It reorders them.
func New(triangles []Triangle) *Surface {
	const leafSize = 6
	s := &Surface{box: vec.EmptyBox(), triangles: triangles}
	for _, t := range triangles {
		s.box = s.box.Including(t[0]).Including(t[1]).Including(t[2])
	}
	if len(triangles) > leafSize {
		size, axis := s.box.Max.Sub(s.box.Min), vec.V3{Z: 1}
		if size.X >= max(size.Y, size.Z) {
			axis = vec.V3{X: 1}
		} else if size.Y >= size.Z {
			axis = vec.V3{Y: 1}
		}
		slices.SortFunc(triangles, func(a, b Triangle) int { return cmp.Compare(a[0].Dot(axis), b[0].Dot(axis)) })
		s.children = []*Surface{New(triangles[:len(triangles)/2]), New(triangles[len(triangles)/2:])}
	}
	return s
}

// Distance returns how far a point is from the surface.
func (s *Surface) Distance(p vec.V3) float64 { return s.nearest(p, math.Inf(1)) }

func (s *Surface) nearest(p vec.V3, least float64) float64 {
	if s.children == nil {
		for i := range s.triangles {
			least = min(least, s.triangles[i].distance(p))
		}
		return least
	}
	away := [2]float64{s.children[0].box.Distance(p), s.children[1].box.Distance(p)}
	first := 0
	if away[1] < away[0] {
		first = 1
	}
	for _, i := range [2]int{first, 1 - first} {
		if away[i] < least {
			least = s.children[i].nearest(p, least)
		}
	}
	return least
}

// distance is to the triangle's plane if the point is within all its edges, and otherwise to the nearest edge that it is beyond.
func (t *Triangle) distance(p vec.V3) float64 {
	normal, least := t[1].Sub(t[0]).Cross(t[2].Sub(t[0])), math.Inf(1)
	for k, start := range t {
		if edge, offset := t[(k+1)%3].Sub(start), p.Sub(start); edge.Cross(offset).Dot(normal) <= 0 {
			along := min(max(offset.Dot(edge)/max(edge.Dot(edge), math.SmallestNonzeroFloat64), 0), 1)
			least = min(least, offset.Sub(edge.Scale(along)).Len())
		}
	}
	if math.IsInf(least, 1) {
		return math.Abs(p.Sub(t[0]).Dot(normal.Unit()))
	}
	return least
}

// Distances is between two surfaces, in both directions.
type Distances struct {
	// Samples is at points spread evenly by area, in ascending order.
	Samples []float64
	RMS     float64
	// Max also takes in corners and the middles of edges.
	Max float64
}

// Quantile returns the distance that a share of the area is within.
func (d Distances) Quantile(share float64) float64 {
	return d.Samples[int(share*float64(len(d.Samples)-1))]
}

// Between measures two surfaces that have area, with about a number of samples on each. It tries the corners of as many triangles.
func Between(a, b *Surface, samples int) (d Distances) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, pair := range [2][2]*Surface{{a, b}, {b, a}} {
		from, to, area, owed := pair[0].triangles, pair[1], 0.0, 0.5
		for i := range from {
			area += from[i].Area()
		}
		for i, t := range from {
			for k := 0; k < 3 && i%(len(from)/samples+1) == 0; k++ {
				d.Max = max(d.Max, to.Distance(t[k]), to.Distance(t[k].Add(t[(k+1)%3]).Scale(0.5)))
			}
			for owed += t.Area() / area * float64(samples); owed >= 1; owed-- {
				u, v := random.Float64(), random.Float64()
				if u+v > 1 {
					u, v = 1-u, 1-v
				}
				distance := to.Distance(t[0].Add(t[1].Sub(t[0]).Scale(u)).Add(t[2].Sub(t[0]).Scale(v)))
				d.Samples, d.RMS, d.Max = append(d.Samples, distance), d.RMS+distance*distance, max(d.Max, distance)
			}
		}
	}
	slices.Sort(d.Samples)
	d.RMS = math.Sqrt(d.RMS / float64(len(d.Samples)))
	return d
}
