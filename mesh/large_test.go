package mesh_test

import (
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh"
)

// crumpledStrip has enough vertices and faces to be worked on in several blocks. Its quads share no vertices, and some edges are hard.
func crumpledStrip() *mesh.Mesh {
	m := &mesh.Mesh{}
	for i := range uint32(17_000) {
		for _, corner := range [4][2]uint32{{i, 0}, {i, 1}, {i + 1, 1}, {i + 1, 0}} {
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: [3]float32{float32(corner[0]), float32(corner[0] * corner[0] % 7), float32(corner[1])}})
		}
		m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{4 * i, 4*i + 1, 4*i + 2, 4*i + 3}, Sides: 4})
	}
	return m
}

func TestLargeMeshesGiveTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results []*mesh.Mesh
	for _, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		m := crumpledStrip()
		m.GenerateNormals(60)
		results = append(results, m)
		if lo, hi := mesh.NewModel(m).Bounds(); lo != [3]float64{} || hi != [3]float64{17_000, 4, 1} {
			t.Errorf("the bounds are %v to %v", lo, hi)
		}
		if owners := m.WeldOwners(); owners[len(owners)-4] != uint32(len(owners)-5) {
			t.Errorf("the last quad starts at vertex %d", owners[len(owners)-4])
		}
		bad := crumpledStrip()
		bad.Vertices[5].Color = [4]float32{math.MaxFloat32, math.MaxFloat32} // finite, though their sum is not
		bad.Vertices[32_000].UV2[1], bad.Vertices[33_000].UV[0], bad.Faces[0].Sides = float32(math.Inf(-1)), float32(math.NaN()), 9
		if err := bad.Validate(); err == nil || !strings.HasPrefix(err.Error(), "vertex 32000: second UV") {
			t.Errorf("the first fault is given as %v", err)
		}
	}
	if !reflect.DeepEqual(results[0], results[1]) {
		t.Error("one core and four give different normals")
	}
}
