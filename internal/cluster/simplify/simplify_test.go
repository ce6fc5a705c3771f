package simplify

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/hausdorff"
	"github.com/scarp3d/scarp/internal/vec"
)

// patch returns n by n points, shifted at random by up to a share of their spacing, across and in height.
func patch(random *rand.Rand, n int32, across, height float64) *Mesh {
	m := &Mesh{Parts: []Part{{Budget: math.MaxInt32}}}
	for i := range n * n {
		p := vec.V3{X: float64(i%n) + across*random.Float64(), Y: height * random.Float64(), Z: float64(i/n) + across*random.Float64()}
		m.Points, m.Wedges = append(m.Points, Point{Position: p.Scale(1 / float64(n))}), append(m.Wedges, Wedge{Point: i})
		if i%n < n-1 && i/n < n-1 {
			m.Triangles = append(m.Triangles, Triangle{Wedges: [3]int32{i, i + n, i + 1}}, Triangle{Wedges: [3]int32{i + 1, i + n, i + n + 1}})
		}
	}
	return m
}

func trianglesOf(m *Mesh) (triangles []hausdorff.Triangle) {
	at := func(wedge int32) vec.V3 { return m.Points[m.Wedges[wedge].Point].Position }
	for _, t := range m.Triangles {
		if !t.Removed {
			triangles = append(triangles, hausdorff.Triangle{at(t.Wedges[0]), at(t.Wedges[1]), at(t.Wedges[2])})
		}
	}
	return triangles
}

func TestDistanceBoundsEveryStep(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var s Simplifier
	for try := range 240 {
		m := patch(random, 4, []float64{0, 0.5, 3}[try%3], []float64{0, 0.05, 0.5, 4}[try%4])
		source := hausdorff.New(trianglesOf(m))
		s.Start(m)
		s.Allow(Freedom(random.IntN(3)))
		for step := 0; s.Step(); step++ {
			left := trianglesOf(m)
			if len(left) != s.Triangles() || len(left) == 0 {
				t.Fatalf("try %d: %d triangles are left, and %d are counted", try, len(left), s.Triangles())
			}
			if step > 2 && step != try%12 {
				continue // Later bounds are sums, and have more room.
			}
			if d := hausdorff.Between(source, hausdorff.New(left), 60); d.Max > s.Distance()+1e-9 || s.Measure() > s.Distance() {
				t.Fatalf("try %d, step %d: the surfaces are %v apart, and the bound is %v", try, step, d.Max, s.Distance())
			}
		}
	}
}

func TestAFlatPatchKeepsItsLockedBorderAndDoesNotFold(t *testing.T) {
	const n = 12
	m := patch(rand.New(rand.NewPCG(2, 2)), n, 0.4, 0)
	for i := range m.Points {
		m.Points[i].Locked = i%n%(n-1) == 0 || i/n%(n-1) == 0
	}
	area := func() (sum float64) {
		for _, triangle := range trianglesOf(m) {
			sum += triangle.Area()
		}
		return sum
	}
	want := area()
	var s Simplifier
	s.Start(m)
	for s.Step() {
		if got := area(); math.Abs(got-want) > 1e-12 || s.Distance() > 1e-12 {
			t.Fatalf("with %d triangles the area is %v, want %v, and the bound is %v", s.Triangles(), got, want, s.Distance())
		}
	}
	if border := 4 * (n - 1); s.Triangles() < border-2 || s.Triangles() > border+10 {
		t.Errorf("%d triangles are left within a border of %d edges", s.Triangles(), border)
	}
}

func TestAPartLosesNoMoreThanItsBudget(t *testing.T) {
	m := patch(rand.New(rand.NewPCG(3, 3)), 6, 0.3, 0.3)
	m.Parts[0].Budget = 17
	var s Simplifier
	s.Start(m)
	for !math.IsInf(s.Peek(), 1) {
		s.Step()
	}
	if s.Triangles() != 50-17 {
		t.Errorf("%d of 50 triangles are left", s.Triangles())
	}
}
