package mesh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/mesh/internal/meshtest"
)

func TestWeldAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	positions := [][3]float32{{-1, -1, -1}, {1, 1, 1}}
	radius := 1e-6 * math.Sqrt(12)
	// Clusters a little wider than the tolerance, often enough to straddle every kind of cell boundary.
	for range 1000 {
		centre := [3]float64{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}
		for range 4 {
			var p [3]float32
			for k := range p {
				p[k] = float32(centre[k] + 1.5*radius*random.Float64())
			}
			positions = append(positions, p)
		}
	}
	m := build(positions)
	owner := m.Weld()
	want := make([]uint32, len(positions))
	for i, p := range positions {
		for j := 0; j <= i; j++ {
			if (j == i || want[j] == uint32(j)) && meshtest.V(p[:]).Sub(meshtest.V(positions[j][:])).Len() <= radius {
				want[i] = uint32(j)
				break
			}
		}
		if owner[i] != want[i] || m.Vertices[i].Position != positions[want[i]] {
			t.Fatalf("vertex %d went to %d, want %d", i, owner[i], want[i])
		}
	}
	if !slices.Equal(m.Weld(), owner) {
		t.Error("a second weld changed the owners")
	}
}

func TestWeldEdgeCases(t *testing.T) {
	negativeZero := float32(math.Copysign(0, -1))
	point := build([][3]float32{{negativeZero, 0, 0}, {0, negativeZero, 0}})
	if owner := point.Weld(); owner[1] != 0 || math.Float32bits(point.Vertices[1].Position[0]) != 0 {
		t.Errorf("signed zeros: owners %v, vertices %v", owner, point.Vertices)
	}
	stray := build([][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {3e38, 0, 0}, {3e38, 0, 0}}, []uint32{0, 1, 2})
	if owner := stray.Weld(); !slices.Equal(owner, []uint32{0, 1, 2, 3, 3}) {
		t.Errorf("with stray vertices, owners are %v", owner)
	}
	if owner := build(nil).Weld(); len(owner) != 0 {
		t.Errorf("an empty mesh has owners %v", owner)
	}
}
