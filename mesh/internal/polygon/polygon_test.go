package polygon_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/internal/polygon"
)

// checkTiling splits an outline from several starting corners and in each plane, facing both ways.
// Triangles with the polygon's outline have its area only if none is reversed.
func checkTiling(t *testing.T, outline [][2]float32) {
	t.Helper()
	n := len(outline)
	want := 0.0
	for i, p := range outline {
		q := outline[(i+1)%n]
		want += (float64(p[0])*float64(q[1]) - float64(p[1])*float64(q[0])) / 2
	}
	for start := range min(n, 12) {
		m := &mesh.Mesh{Vertices: make([]mesh.Vertex, n)}
		corners := make([]uint32, n)
		for i, p := range outline {
			m.Vertices[i].Position[start%3], m.Vertices[i].Position[(start+1+start/3%2)%3] = p[0], p[1]
			corners[i] = uint32((i + start) % n)
		}
		if err := polygon.Add(m, corners, -1); err != nil {
			t.Fatal(err)
		}
		if n == 4 {
			halves, _ := polygon.Triangles(m.Vertices, m.Faces[0])
			m.Faces = nil
			for _, h := range halves {
				m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{h[0], h[1], h[2]}, Sides: 3})
			}
		}
		if area, _ := meshtest.Measure(mesh.NewModel(m)); len(m.Faces) != n-2 || math.Abs(area-want) > 1e-9*want {
			t.Fatalf("from corner %d of %d: %d triangles of area %v, want %v", start, n, len(m.Faces), area, want)
		}
	}
}

func TestConcaveOutlines(t *testing.T) {
	for name, outline := range map[string][][2]float32{
		"dart":     {{0, 0}, {2, 1}, {4, 0}, {2, 4}},
		"L":        {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}},
		"straight": {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {0, 2}},
		"comb":     {{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}},
		"keyhole":  {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}},
		"repeated": {{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}},
	} {
		t.Run(name, func(t *testing.T) { checkTiling(t, outline) })
	}
}

func TestRandomStars(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := 5; n < 1000; n += 1 + n/10 {
		outline := make([][2]float32, n)
		for i := range outline {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
			radius := 0.1 + random.Float64()
			outline[i] = [2]float32{float32(radius * cos), float32(radius * sin)}
		}
		checkTiling(t, outline)
	}
}

// BenchmarkGear splits an outline of which half the corners are concave.
func BenchmarkGear(b *testing.B) {
	for _, n := range []int{polygon.MaxCorners / 10, polygon.MaxCorners} {
		m, corners := &mesh.Mesh{Vertices: make([]mesh.Vertex, n)}, make([]uint32, n)
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
			radius := 1 + float64(i%2)*20/float64(n)
			m.Vertices[i].Position, corners[i] = [3]float32{float32(radius * cos), float32(radius * sin)}, uint32(i)
		}
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				m.Faces = nil
				if err := polygon.Add(m, corners, -1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
