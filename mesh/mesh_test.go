package mesh_test

import (
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
)

// build returns a mesh of bare positions.
func build(positions [][3]float32, faces ...[]uint32) *mesh.Mesh {
	m := &mesh.Mesh{}
	for _, p := range positions {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: p})
	}
	for _, corners := range faces {
		f := mesh.Face{Sides: len(corners), Material: -1}
		copy(f.Corners[:], corners)
		m.Faces = append(m.Faces, f)
	}
	return m
}

func TestValidate(t *testing.T) {
	nan := float32(math.NaN())
	for cause, spoil := range map[string]func(*mesh.Model){
		"position [NaN":  func(m *mesh.Model) { m.Meshes[0].Vertices[1].Position[0] = nan },
		"position [+Inf": func(m *mesh.Model) { m.Meshes[0].Vertices[1].Position[0] = float32(math.Inf(1)) },
		"UV [NaN":        func(m *mesh.Model) { m.Meshes[0].Vertices[1].UV[0] = nan },
		"index 4 is out": func(m *mesh.Model) { m.Meshes[0].Faces[0].Corners[3] = 4 },
		"5 sides":        func(m *mesh.Model) { m.Meshes[0].Faces[0].Sides = 5 },
		"material 0":     func(m *mesh.Model) { m.Meshes[0].Faces[0].Material = 0 },
		"mesh 1 is out":  func(m *mesh.Model) { m.Instances[0].Mesh = 1 },
		"not affine":     func(m *mesh.Model) { m.Instances[0].Transform = mesh.Transform{} },
		"not finite":     func(m *mesh.Model) { m.Instances[0].Transform[12] = math.NaN() },
	} {
		m := mesh.NewModel(mesh.Plane(1))
		spoil(m)
		if err := m.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestTransform(t *testing.T) {
	move := mesh.Translate(10, 0, 0).Mul(mesh.Rotate([3]float64{0, 5, 0}, 90)).Mul(mesh.Scale(-2, 3, 4))
	if got := move.Apply([3]float64{1, 1, 1}); got != [3]float64{14, 3, 2} {
		t.Errorf("point moves to %v", got)
	}
	if got := move.Determinant(); got != -24 {
		t.Errorf("determinant is %v", got)
	}
	cycled := mesh.Rotate([3]float64{1, 1, 1}, 120).Apply([3]float64{1, 2, 3})
	meshtest.Near(t, "point turned about the diagonal", cycled[:], 1e-12, 3, 1, 2)
}

func TestConvertAndBounds(t *testing.T) {
	m := mesh.NewModel(build([][3]float32{{0, 0, 0}, {100, 0, 0}, {0, 200, 300}, {9e9, 0, 0}}, []uint32{0, 1, 2}))
	if err := m.Convert(0.01, mesh.ZUp); err != nil {
		t.Fatal(err)
	}
	lo, hi := m.Bounds()
	meshtest.Near(t, "bounds", append(lo[:], hi[:]...), 1e-12, 0, 0, -2, 1, 3, 0)
	if m.Convert(0, mesh.YUp) == nil || m.Convert(math.NaN(), mesh.YUp) == nil || m.Convert(1, "x") == nil {
		t.Error("a bad unit or axis was accepted")
	}
}
