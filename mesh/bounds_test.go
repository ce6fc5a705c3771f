package mesh_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp/mesh"
)

func TestBoundsOfManyInstancesAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for spread := range 20 {
		m := &mesh.Model{Meshes: []*mesh.Mesh{mesh.Box(3), mesh.Torus(2, 0.5), {}}}
		inf := math.Inf(1)
		lo, hi := [3]float64{inf, inf, inf}, [3]float64{-inf, -inf, -inf}
		for i := range 30 {
			shift := func() float64 { return float64(spread) * random.NormFloat64() }
			in := mesh.Instance{Mesh: i % 3, Transform: mesh.Translate(shift(), shift(), shift()).Mul(mesh.Rotate([3]float64{1, shift(), 2}, 360*random.Float64()))}
			m.Instances = append(m.Instances, in)
			for _, v := range m.Meshes[in.Mesh].Vertices {
				for k, x := range in.Transform.Apply([3]float64{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2])}) {
					lo[k], hi[k] = min(lo[k], x), max(hi[k], x)
				}
			}
		}
		if gotLo, gotHi := m.Bounds(); gotLo != lo || gotHi != hi {
			t.Errorf("spread %d: got %v to %v, want %v to %v", spread, gotLo, gotHi, lo, hi)
		}
	}
}
