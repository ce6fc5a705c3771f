package mesh_test

import (
	"math"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
)

func TestShapes(t *testing.T) {
	for _, c := range []struct {
		shape        *mesh.Mesh
		area, volume float64
		open, hard   int
	}{
		{mesh.Plane(3), 9, 0, 4, 0},
		{mesh.Box(0.3), 0.54, 0.027, 0, 8},
		{mesh.Sphere(2), 16 * math.Pi, 32 * math.Pi / 3, 0, 0},
		{mesh.Torus(3, 1), 12 * math.Pi * math.Pi, 6 * math.Pi * math.Pi, 0, 0},
	} {
		t.Run(c.shape.Name, func(t *testing.T) {
			m := c.shape
			meshtest.CheckDrawable(t, mesh.NewModel(m))
			area, volume := meshtest.Measure(mesh.NewModel(m))
			if math.Abs(area-c.area) > 0.01*c.area || math.Abs(volume-c.volume) > 0.01*c.volume {
				t.Errorf("area %v and volume %v, want %v and %v", area, volume, c.area, c.volume)
			}
			if open, hard := meshtest.OpenEdges(m), meshtest.HardPoints(m); open != c.open || hard != c.hard {
				t.Errorf("%d open edges and %d hard points, want %d and %d", open, hard, c.open, c.hard)
			}

			// The analytic frames and the generated ones check each other.
			analytic := slices.Clone(m.Vertices)
			for i := range m.Vertices {
				m.Vertices[i].Normal, m.Vertices[i].Tangent = [3]float32{}, [4]float32{}
			}
			m.GenerateNormals(45)
			m.GenerateTangents()
			if len(m.Vertices) != len(analytic) {
				t.Fatalf("%d vertices became %d", len(analytic), len(m.Vertices))
			}
			for i, v := range m.Vertices {
				meshtest.Near(t, "normal", v.Normal[:], 0.01, analytic[i].Normal[:]...)
				meshtest.Near(t, "tangent", v.Tangent[:], 0.06, analytic[i].Tangent[:]...)
			}
		})
	}
}
