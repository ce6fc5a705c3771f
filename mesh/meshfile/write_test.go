package meshfile_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

var (
	reader  = meshtest.Reader(meshfile.Read)
	outputs = []string{"a.glb", "a.OBJ", "a.Ply", "a.STL"}
)

func write(t testing.TB, name string, m *mesh.Model) string {
	t.Helper()
	var file bytes.Buffer
	if err := meshfile.Write(&file, name, m, nil); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestNames(t *testing.T) {
	if !meshfile.Is("dir.png/A.GlTF") || meshfile.Is("a.obj.png") || meshfile.CanWrite("a.gltf") {
		t.Error("an extension is misjudged")
	}
	reader.WantError(t, "not a .gltf", "a.fbx", "")
	if meshfile.Write(io.Discard, "a.gltf", mesh.NewModel(mesh.Box(1)), nil) == nil {
		t.Error("wrote a .gltf")
	}
}

func TestInstancesStayClosedAndFaceOut(t *testing.T) {
	m := mesh.NewModel(mesh.Box(2), mesh.Box(1))
	m.Meshes[1].HasUV = false
	m.Instances[1].Transform = mesh.Translate(10, 0, 0).Mul(mesh.Scale(-1, 2, 3))
	m.Instances = append(m.Instances, mesh.Instance{Transform: mesh.Translate(0, 10, 0).Mul(mesh.Scale(2, 1, -1)).Mul(mesh.Rotate([3]float64{1, 2, 3}, 40))})
	for _, name := range outputs {
		t.Run(name, func(t *testing.T) {
			back := reader.Read(t, name, write(t, name, m))
			_, volume := meshtest.Measure(back)
			meshtest.Near(t, "triangles and volume", []float64{float64(back.Triangles()), volume}, 1e-4, 36, 8+6+16)
			for _, part := range back.Meshes {
				if open := meshtest.OpenEdges(part); open != 0 {
					t.Errorf("%d open edges", open)
				}
				for i := range part.Faces {
					edge := func(k int) [3]float32 { return meshtest.Corner(part, i, k).Position }
					a, b, c := edge(0), edge(1), edge(2)
					want := meshtest.V(b[:]).Sub(meshtest.V(a[:])).Cross(meshtest.V(c[:]).Sub(meshtest.V(a[:]))).Unit().Float32()
					meshtest.Near(t, "normal", meshtest.Corner(part, i, 0).Normal[:], 1e-5, want[:]...)
				}
			}
		})
	}
}

func TestAttributesRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	m := &mesh.Mesh{HasUV: true, HasColor: true}
	for i := range uint32(3000) {
		r := func() float32 { return float32(random.NormFloat64()) }
		m.Vertices = append(m.Vertices, mesh.Vertex{
			Position: [3]float32{r(), 100 * r(), 1e-3 * r()},
			Normal:   meshtest.V([]float32{r(), r(), r()}).Unit().Float32(),
			UV:       [2]float32{r(), r()},
			Color:    [4]float32{random.Float32(), random.Float32(), random.Float32() / 100, 1},
		})
		if i%3 == 2 {
			m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{i - 2, i - 1, i}, Sides: 3, Material: -1})
		}
	}
	// Its shortest form, 7.038531e-26, comes back as a neighbour when parsed in double precision.
	m.Vertices[0].Position[0] = math.Float32frombits(0x15ae43fd)
	for _, name := range outputs {
		t.Run(name, func(t *testing.T) {
			back := reader.Read(t, name, write(t, name, mesh.NewModel(m))).Meshes[0]
			for i, want := range m.Vertices {
				got := meshtest.Corner(back, i/3, i%3)
				meshtest.Near(t, "position", got.Position[:], 0, want.Position[:]...)
				switch name {
				case "a.STL":
					continue
				case "a.Ply":
					meshtest.Near(t, "8-bit colour", got.Color[:], 0.005, want.Color[:]...)
				default:
					meshtest.Near(t, "colour", got.Color[:], 0, want.Color[:]...)
					meshtest.Near(t, "UV", got.UV[:], 0, want.UV[:]...)
				}
				meshtest.Near(t, "normal", got.Normal[:], 0, want.Normal[:]...)
			}
		})
	}
}

var errFull = errors.New("disk full")

// smallDisk fails once, so that a writer which drops the error is not saved by the next.
type smallDisk struct{ capacity int }

func (d *smallDisk) Write(p []byte) (int, error) {
	d.capacity -= len(p)
	if d.capacity < 0 {
		d.capacity = math.MaxInt
		return 0, errFull
	}
	return len(p), nil
}

func TestWriteFailures(t *testing.T) {
	sphere, invalid, distant := mesh.NewModel(mesh.Sphere(1)), mesh.NewModel(mesh.Box(1)), mesh.NewModel(mesh.Box(1))
	invalid.Meshes[0].Faces[5].Corners[0] = 99
	distant.Instances[0].Transform = mesh.Scale(1e300, 1, 1)
	for _, name := range outputs {
		for _, capacity := range []int{0, len(write(t, name, sphere)) - 1} {
			if err := meshfile.Write(&smallDisk{capacity}, name, sphere, nil); !errors.Is(err, errFull) {
				t.Errorf("%s with room for %d bytes: got %v", name, capacity, err)
			}
		}
		for _, m := range []*mesh.Model{invalid, distant, {}} {
			var file bytes.Buffer
			if err := meshfile.Write(&file, name, m, nil); err == nil || file.Len() > 0 {
				t.Errorf("%s: a broken model gave %d bytes and %v", name, file.Len(), err)
			}
		}
	}
}

func TestAnInstancesColourReachesItsVertices(t *testing.T) {
	m := mesh.NewModel(mesh.Box(1))
	m.Instances[0].Color = &[3]float64{1, 0.5, 0}
	for _, name := range []string{"a.obj", "a.ply"} {
		back := meshtest.Reader(meshfile.Read).Read(t, name, write(t, name, m))
		meshtest.Near(t, name, back.Meshes[0].Vertices[0].Color[:], 0.01, 1, 0.5, 0, 1)
	}
}

func TestBillionsOfTrianglesFitOnlyInInstances(t *testing.T) {
	m := mesh.NewModel(mesh.Sphere(1))
	m.Meshes[0].Faces = slices.Repeat(m.Meshes[0].Faces, 200_000/m.Triangles()+1)
	for i := range 10_000 {
		m.Instances = append(m.Instances, mesh.Instance{Transform: mesh.Translate(float64(i), 0, 0)})
	}
	if back := meshtest.Reader(meshfile.Read).Read(t, "a.glb", write(t, "a.glb", m)); back.Triangles() != m.Triangles() {
		t.Errorf("%d triangles read back as %d", m.Triangles(), back.Triangles())
	}
	for _, name := range []string{"a.obj", "a.ply", "a.stl"} {
		if err := meshfile.Write(&smallDisk{0}, name, m, nil); err == nil || !strings.Contains(err.Error(), "write glTF") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
