package hausdorff

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

func TestKnownDistances(t *testing.T) {
	small, large := New(TrianglesOf(mesh.Box(2))), New(TrianglesOf(mesh.Box(4)))
	for p, want := range map[vec.V3]float64{{}: 1, {X: 3, Y: 0.2}: 2, {X: 4, Y: 5}: 5, {X: 2, Y: 3, Z: -3}: 3, {Z: 1}: 0} {
		if got := small.Distance(p); math.Abs(got-want) > 1e-12 {
			t.Errorf("%v is %v from the box, want %v", p, got, want)
		}
	}
	// The small box is 1 from the large. The large one's faces add a mean square of 1/6 along each of their two axes.
	if d := Between(small, large, 5000); math.Abs(d.Max-math.Sqrt(3)) > 1e-12 || math.Abs(d.RMS-math.Sqrt(7.0/6)) > 0.01 || d.Quantile(0.5) != 1 {
		t.Errorf("the boxes have a maximum of %v, an RMS of %v and a median of %v", d.Max, d.RMS, d.Quantile(0.5))
	}
}
