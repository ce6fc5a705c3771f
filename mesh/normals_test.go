package mesh_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
)

// cube has two of its sides cut in two, which tilts any average not weighted by angle.
func cube() *mesh.Mesh {
	return build([][3]float32{{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}},
		[]uint32{4, 5, 6}, []uint32{4, 6, 7}, []uint32{1, 2, 6}, []uint32{1, 6, 5},
		[]uint32{0, 3, 2, 1}, []uint32{0, 4, 7, 3}, []uint32{0, 1, 5, 4}, []uint32{2, 3, 7, 6})
}

func TestCreaseAngle(t *testing.T) {
	hard := cube()
	hard.GenerateNormals(89)
	if len(hard.Vertices) != 24 {
		t.Errorf("a hard cube has %d vertices", len(hard.Vertices))
	}
	for i := range hard.Faces {
		a, b, c := meshtest.Corner(hard, i, 0), meshtest.Corner(hard, i, 1), meshtest.Corner(hard, i, 2)
		if a.Normal != b.Normal || a.Normal != c.Normal || meshtest.V(a.Normal[:]).Dot(meshtest.V(a.Position[:])) != 1 {
			t.Errorf("face %d has normals %v, %v, %v", i, a.Normal, b.Normal, c.Normal)
		}
	}
	smooth := cube()
	smooth.GenerateNormals(91)
	for _, v := range smooth.Vertices {
		want := meshtest.V(v.Position[:]).Unit().Float32()
		meshtest.Near(t, "smooth normal", v.Normal[:], 1e-6, want[:]...)
	}
}

func TestSmoothingGroups(t *testing.T) {
	m := cube()
	m.GenerateGroupNormals([]uint32{1, 1, 1, 1, 0, 0, 2, 3})
	meshtest.Near(t, "normal within a group", meshtest.Corner(m, 0, 2).Normal[:], 1e-6, math.Sqrt2/2, 0, math.Sqrt2/2)
	meshtest.Near(t, "normal of group 0", meshtest.Corner(m, 4, 0).Normal[:], 0, 0, 0, -1)
	meshtest.Near(t, "normal of a lone group", meshtest.Corner(m, 7, 3).Normal[:], 0, 0, 1, 0)
}

func TestNormalsKeepThoseGiven(t *testing.T) {
	m := cube()
	m.Vertices[6].Normal = [3]float32{0, 0, -1}
	m.GenerateNormals(30)
	meshtest.Near(t, "given normal", meshtest.Corner(m, 2, 2).Normal[:], 0, 0, 0, -1)
}

func TestDegenerateAndNonManifoldFaces(t *testing.T) {
	// Two faces at a right angle with a sliver between them, a fin, a point, and an unused vertex.
	m := build([][3]float32{{0, 0, 0}, {2, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, -1, 0}, {5, 5, 5}},
		[]uint32{0, 1, 3}, []uint32{1, 0, 2}, []uint32{2, 0, 4}, []uint32{0, 1, 5}, []uint32{3, 3, 3})
	m.HasUV = true
	m.GenerateNormals(60)
	m.GenerateTangents()
	meshtest.CheckDrawable(t, mesh.NewModel(m))
	meshtest.Near(t, "normal beside the sliver", meshtest.Corner(m, 0, 0).Normal[:], 0, 0, 0, 1)
	meshtest.Near(t, "normal across the sliver", meshtest.Corner(m, 2, 1).Normal[:], 0, 0, 1, 0)
}

func TestMirroredUVsSplitTangents(t *testing.T) {
	m := build([][3]float32{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}}, []uint32{0, 2, 1}, []uint32{0, 1, 3})
	m.HasUV = true
	for i := range m.Vertices {
		v := &m.Vertices[i]
		v.UV = [2]float32{v.Position[0] * v.Position[0], 1 - v.Position[1]}
	}
	m.GenerateNormals(180)
	m.GenerateTangents()
	for k := range 3 {
		meshtest.Near(t, "upright tangent", meshtest.Corner(m, 0, k).Tangent[:], 0, 1, 0, 0, 1)
		meshtest.Near(t, "mirrored tangent", meshtest.Corner(m, 1, k).Tangent[:], 0, -1, 0, 0, -1)
	}
}
