package framing

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

func TestFarthestVertexOfARowOfSpheres(t *testing.T) {
	model := &mesh.Model{Meshes: []*mesh.Mesh{mesh.Sphere(1), {}}, Instances: []mesh.Instance{{Mesh: 1, Transform: mesh.Translate(1e6, 0, 0)}}}
	for i := range 1000 {
		model.Instances = append(model.Instances, mesh.Instance{Transform: mesh.Translate(float64(i), 0, 0).Mul(mesh.Rotate([3]float64{1, 2, 3}, float64(i)))})
	}
	if got := farthestVertex(model, vec.V3{}); math.Abs(got-1000) > 0.01 {
		t.Errorf("got %g, want 1000", got)
	}
}
