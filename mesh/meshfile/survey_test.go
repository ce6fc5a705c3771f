package meshfile_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/stl"
)

// survey is a mesh in double precision, as a file holds it.
type survey struct {
	points [][3]float64
	faces  [][]int
}

var (
	utm  = [3]float64{500000.623, 100.001, -5000000.623}
	ecef = [3]float64{-2694045.117, -4293642.309, 3857878.451}
)

// toMillimetres returns the number that a coordinate reads as when it is written with three decimals.
func toMillimetres(x float64) float64 { return math.Round(x*1000) / 1000 }

// withGrid adds a grid of 4x4 points, with heights that differ by millimetres.
func (s survey) withGrid(corner [3]float64, spacing float64) survey {
	first := len(s.points)
	for i := range 16 {
		s.points = append(s.points, [3]float64{
			toMillimetres(corner[0] + spacing*float64(i%4)), toMillimetres(corner[1] + 0.001*float64(i*i%7)), toMillimetres(corner[2] + spacing*float64(i/4)),
		})
		if at := first + i; i%4 < 3 && i/4 < 3 {
			s.faces = append(s.faces, []int{at, at + 4, at + 5}, []int{at, at + 5, at + 1})
		}
	}
	return s
}

// with adds a point, and a triangle from it to two others if those are given.
func (s survey) with(p [3]float64, others ...int) survey {
	s.points = append(s.points, p)
	if others != nil {
		s.faces = append(s.faces, append([]int{len(s.points) - 1}, others...))
	}
	return s
}

// files returns the survey in every format that can hold it, by name.
func (s survey) files() map[string]string {
	var obj, text, solid, packed, coloured bytes.Buffer
	for _, p := range s.points {
		fmt.Fprintln(&obj, "v", p[0], p[1], p[2])
		fmt.Fprintln(&text, p[0], p[1], p[2])
		_ = binary.Write(&packed, binary.BigEndian, p)
	}
	coloured.Write(text.Bytes())
	for _, f := range s.faces {
		list := fmt.Sprint(len(f))
		obj.WriteString("f")
		solid.WriteString("facet normal 0 0 0\nouter loop\n")
		packed.WriteByte(byte(len(f)))
		for _, i := range f {
			list += fmt.Sprint(" ", i)
			fmt.Fprint(&obj, " ", i+1)
			fmt.Fprintln(&solid, "vertex", s.points[i][0], s.points[i][1], s.points[i][2])
			_ = binary.Write(&packed, binary.BigEndian, int32(i))
		}
		obj.WriteString("\n")
		solid.WriteString("endloop\nendfacet\n")
		fmt.Fprintln(&text, list)
		fmt.Fprintln(&coloured, list, "9 99 199")
	}
	ply := func(format, number, ofFaces string) string {
		return fmt.Sprintf("ply\nformat %s 1.0\nelement vertex %d\nproperty %s x\nproperty %[3]s y\nproperty %[3]s z\n"+
			"element face %d\nproperty list uchar int vertex_indices\n%send_header\n", format, len(s.points), number, len(s.faces), ofFaces)
	}
	return map[string]string{
		"a.obj":            obj.String(),
		"a.stl":            "solid\n" + solid.String() + "endsolid\n",
		"ascii.ply":        ply("ascii", "float", "") + text.String(), // as many programs declare it, whatever the digits
		"double.ply":       ply("binary_big_endian", "double", "") + packed.String(),
		"face-colours.ply": ply("ascii", "double", "property uchar red\nproperty uchar green\nproperty uchar blue\n") + coloured.String(),
	}
}

// check compares the corners of a model's faces with the survey's.
func (s survey) check(t *testing.T, m *mesh.Model) {
	t.Helper()
	uses := map[[3]float64]int{}
	for _, f := range s.faces {
		for _, i := range f {
			uses[s.points[i]]++
		}
	}
	for _, in := range m.Instances {
		part := m.Meshes[in.Mesh]
		for i, f := range part.Faces {
			for k := range f.Sides {
				local := meshtest.V(meshtest.Corner(part, i, k).Position[:])
				p := in.Transform.Apply([3]float64{local.X, local.Y, local.Z})
				uses[[3]float64{toMillimetres(p[0]), toMillimetres(p[1]), toMillimetres(p[2])}]--
			}
		}
	}
	for p, missing := range uses {
		if missing != 0 {
			t.Fatalf("the point %.3f is a corner %d times too few", p, missing)
		}
	}
}

// roundTrip returns what a file of a model holds. A recentred STL file is decoded unwelded, and moved back by its offset.
func roundTrip(t *testing.T, name string, m *mesh.Model) *mesh.Model {
	t.Helper()
	file, offset := write(t, name, m), stl.Offset(m)
	if name != "a.STL" || offset == [3]float64{} {
		return reader.Read(t, name, file)
	}
	facets := make([]struct {
		Normal  [3]float32
		Corners [3][3]float32
		Spare   uint16
	}, m.Triangles())
	if _, err := binary.Decode([]byte(file[84:]), binary.LittleEndian, facets); err != nil {
		t.Fatal(err)
	}
	part := &mesh.Mesh{}
	for _, facet := range facets {
		first := uint32(len(part.Vertices))
		part.Faces = append(part.Faces, mesh.Face{Corners: [4]uint32{first, first + 1, first + 2}, Sides: 3})
		for _, p := range facet.Corners {
			part.Vertices = append(part.Vertices, mesh.Vertex{Position: p})
		}
	}
	return &mesh.Model{Meshes: []*mesh.Mesh{part}, Instances: []mesh.Instance{{Transform: mesh.Translate(offset[0], offset[1], offset[2])}}}
}

func TestSurveysKeepTheirMillimetres(t *testing.T) {
	site := func() survey { return survey{}.withGrid(utm, 0.1) }
	for name, c := range map[string]struct {
		survey
		meshes int
	}{
		"UTM":                         {site(), 1},
		"ECEF":                        {survey{}.withGrid(ecef, 0.1), 1},
		"a local grid":                {survey{}.withGrid([3]float64{20000.001, 3.002, 10000.003}, 1.001), 1},
		"close points in a wide site": {survey{}.withGrid(utm, 1000.001).withGrid([3]float64{500001, 101, -5000001}, 0.001), 1},
		"an unused vertex at 0":       {site().with([3]float64{}), 1},
		"a face that reaches 0":       {site().with([3]float64{}, 1, 0), 1},
		"a part at 0":                 {site().withGrid([3]float64{}, 0.001), 2},
		"parts 300 km apart":          {site().withGrid([3]float64{800000.001, 7.777, -5000100.999}, 0.1), 2},
		"both sides of the Earth":     {survey{}.withGrid(ecef, 0.1).withGrid([3]float64{-ecef[0], -ecef[1], -ecef[2]}, 0.1), 2},
	} {
		for input, data := range c.files() {
			t.Run(name+"/"+input, func(t *testing.T) {
				m := reader.Read(t, input, data)
				c.check(t, m)
				if len(m.Meshes) != c.meshes || strings.Contains(fmt.Sprint(m.Notes), "round") {
					t.Errorf("%d meshes, want %d; notes %q", len(m.Meshes), c.meshes, m.Notes)
				}
				for _, output := range outputs {
					t.Run(output, func(t *testing.T) { c.check(t, roundTrip(t, output, m)) })
				}
			})
		}
	}
}

func TestSurveyIsWrittenWithItsOwnDigits(t *testing.T) {
	s := survey{}.withGrid(utm, 0.1)
	m := reader.Read(t, "a.obj", s.files()["a.obj"])
	obj, ply := write(t, "a.obj", m), write(t, "a.ply", m)
	for _, p := range s.points {
		if line := fmt.Sprintf("v %.10g %.10g %.10g\n", p[0], p[1], p[2]); !strings.Contains(obj, line) {
			t.Errorf("the OBJ file lacks %q", line)
		}
		if packed, _ := binary.Append(nil, binary.LittleEndian, p); !strings.Contains(ply, string(packed)) {
			t.Errorf("the PLY file lacks the doubles %.3f", p)
		}
	}
	if file := write(t, "a.stl", m); !strings.Contains(file[:80], "offset 500001 100 -5000000 ") || len(file) != 84+50*len(s.faces) {
		t.Errorf("the STL file has %d bytes and the header %q", len(file), file[:80])
	}
}

func TestDistantInstancesAreWrittenExactly(t *testing.T) {
	var box survey
	shear := mesh.Identity()
	shear[4] = 0.5 // which a glTF node cannot hold
	place := mesh.Translate(ecef[0], ecef[1], ecef[2]).Mul(shear)
	m := mesh.NewModel(mesh.Box(0.5))
	m.Instances[0].Transform = place
	for _, v := range m.Meshes[0].Vertices {
		p := place.Apply([3]float64{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2])})
		box.points = append(box.points, [3]float64{toMillimetres(p[0]), toMillimetres(p[1]), toMillimetres(p[2])})
	}
	quads := m.Meshes[0].Faces
	m.Meshes[0].Faces = nil
	for _, f := range quads {
		m.Meshes[0].Faces = append(m.Meshes[0].Faces, mesh.Face{Corners: f.Corners, Sides: 3, Material: -1})
		box.faces = append(box.faces, []int{int(f.Corners[0]), int(f.Corners[1]), int(f.Corners[2])})
	}
	for _, output := range outputs {
		box.check(t, roundTrip(t, output, m))
	}
}

func TestDistantPolygonIsSplitByItsTrueShape(t *testing.T) {
	// An L of 30 cm, whose corners single precision would round to two points.
	s := survey{faces: [][]int{{0, 1, 2, 3, 4, 5}}}
	for _, p := range [][2]float64{{0.3, 0.1}, {0.1, 0.1}, {0.1, 0.3}, {0, 0.3}, {0, 0}, {0.3, 0}} {
		s = s.with([3]float64{5e6 + p[0], 5e6 + p[1], 0})
	}
	for input, data := range s.files() {
		area, _ := meshtest.Measure(reader.Read(t, input, data))
		meshtest.Near(t, input+": area", []float64{area}, 1e-6, 0.05)
	}
}

// Stored bakes identify a mesh by a hash of its vertices, so these must remain the file's coordinates rounded to float32.
func TestModelsAroundTheOriginAreNotRecentred(t *testing.T) {
	for name, s := range map[string]survey{
		"8 km away":                    survey{}.withGrid([3]float64{8000.001, 0, 0}, 0.1),
		"a site of 300 m, 12 km away":  survey{}.withGrid([3]float64{12000.001, 0, 0}, 100),
		"a hall in mm, and its handle": survey{}.withGrid([3]float64{}, 20000.001).withGrid([3]float64{59000.001, 900, 59000}, 10),
		"points that round together":   survey{}.withGrid([3]float64{}, 20000).with([3]float64{60000.001, 0, 0}, 1, 2).with([3]float64{60000.0012, 0, 0}, 2, 3),
		"a beam in mm":                 survey{}.withGrid([3]float64{50000.001, 0, 0}, 30).withGrid([3]float64{}, 30).with([3]float64{0, 30, 0}, 0, 16),
	} {
		rounded := survey{faces: s.faces}
		for _, p := range s.points {
			rounded = rounded.with([3]float64{float64(float32(p[0])), float64(float32(p[1])), float64(float32(p[2]))})
		}
		for input, data := range s.files() {
			got, want := reader.Read(t, input, data), reader.Read(t, input, rounded.files()[input])
			if !reflect.DeepEqual(got.Meshes, want.Meshes) || len(got.Instances) != 1 || got.Instances[0].Transform != mesh.Identity() {
				t.Errorf("%s, %s: the model is not the rounded one", name, input)
			}
			if !strings.Contains(write(t, "a.ply", got), "property float x") || stl.Offset(got) != [3]float64{} {
				t.Errorf("%s, %s: it is written as a survey", name, input)
			}
		}
	}
}

func TestRoundingThatRemainsIsNoted(t *testing.T) {
	meshtest.WantNote(t, reader.Read(t, "a.obj", survey{}.withGrid(utm, 30000).files()["a.obj"]), "round to 0.0039 units")

	// A file of float32 positions was rounded by whatever wrote it.
	far := mesh.Box(8)
	for i := range far.Vertices {
		far.Vertices[i].Position[0] += 5e6
	}
	meshtest.WantNote(t, reader.Read(t, "a.glb", write(t, "a.glb", mesh.NewModel(far))), "round to 0.5 units")
}
