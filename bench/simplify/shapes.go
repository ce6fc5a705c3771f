//go:build meshoptimizer

package main

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/scarp3d/scarp/internal/testutil/hausdorff"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// shape is welded triangles without attributes, since meshopt_simplify weighs only positions. Its box has a diagonal of 1.
type shape struct {
	name    string
	points  [][3]float32
	indices []uint32
}

func newShape(name string, m *mesh.Mesh) *shape {
	s, owners, numbers := &shape{name: name}, m.WeldOwners(), map[uint32]uint32{}
	lo, hi := mesh.NewModel(m).Bounds()
	box := vec.Box{Min: vec.Of(lo), Max: vec.Of(hi)}
	for _, f := range m.Faces {
		for k := 2; k < f.Sides; k++ {
			a, b, c := owners[f.Corners[0]], owners[f.Corners[k-1]], owners[f.Corners[k]]
			if a == b || b == c || c == a {
				continue
			}
			for _, owner := range [3]uint32{a, b, c} {
				if _, known := numbers[owner]; !known {
					numbers[owner] = uint32(len(s.points))
					s.points = append(s.points, vec.Of(m.Vertices[owner].Position).Sub(box.Centre()).Scale(1/box.Diagonal()).Float32())
				}
				s.indices = append(s.indices, numbers[owner])
			}
		}
	}
	return s
}

func (s *shape) triangles(indices []uint32) []hausdorff.Triangle {
	triangles := make([]hausdorff.Triangle, len(indices)/3)
	for i, index := range indices {
		triangles[i/3][i%3] = vec.Of(s.points[index])
	}
	return triangles
}

// readShape returns the largest mesh in a file.
func readShape(path string) (*shape, error) {
	model, err := meshfile.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return nil, err
	}
	largest := model.Meshes[0]
	for _, m := range model.Meshes {
		if m.Triangles() > largest.Triangles() {
			largest = m
		}
	}
	return newShape(filepath.Base(path), largest), nil
}

func generatedShapes() []*shape {
	random := rand.New(rand.NewPCG(1, 1))
	ripples := func(u, v float64) vec.V3 { return vec.V3{X: u, Y: 0.025 * math.Sin(18*u) * math.Sin(14*v), Z: v} }
	return []*shape{
		grid("ripples", ripples),
		grid("noisy ripples", func(u, v float64) vec.V3 {
			return ripples(u, v).Add(vec.V3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Scale(0.001))
		}),
		grid("rock", func(u, v float64) vec.V3 {
			d := vec.Bearing(360*u, 180*v-90)
			return d.Scale(1 + 0.15*math.Sin(5*d.X)*math.Sin(4*d.Y+1) + 0.03*math.Abs(math.Sin(17*d.Z+9*d.X)))
		}),
		grid("torus", func(u, v float64) vec.V3 { return vec.Bearing(360*u, 0).Add(vec.Bearing(360*u, 360*v).Scale(0.3)) }),
	}
}

func grid(name string, at func(u, v float64) vec.V3) *shape {
	const n = 120
	m := &mesh.Mesh{}
	for i := range uint32((n + 1) * (n + 1)) {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: at(float64(i%(n+1))/n, float64(i/(n+1))/n).Float32()})
		if i%(n+1) < n && i/(n+1) < n {
			m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{i, i + n + 1, i + n + 2, i + 1}, Sides: 4})
		}
	}
	return newShape(name, m)
}
