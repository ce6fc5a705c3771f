package obj_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/obj"
)

var reader = meshtest.Reader(obj.Read)

const (
	triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	house    = `# A concave pentagon, a quad and a triangle.
o house
v 0 0 0 1 0.5 0
v 2 0 0
v 2 2 0 1.0
v 1 1 0 # the notch
v 0 2 0
vt 0.5 0.25 0
vn 0 0 -2
f 1 2 3 \
  4 5
g wall
f 1/1/1 2/1/1 3/1/1 5/1/1
f -5//-1 -4//-1 -1//-1
l 1 2
`
)

func TestGeometry(t *testing.T) {
	model := reader.Read(t, "a.obj", house)
	m := model.Meshes[0]
	if area, _ := meshtest.Measure(model); area != 3+4+2 || len(m.Faces) != 5 || m.Faces[3].Sides != 4 || !m.HasUV || !m.HasColor {
		t.Fatalf("area %v in %+v", area, m)
	}
	meshtest.Near(t, "generated normal", meshtest.Corner(m, 0, 0).Normal[:], 0, 0, 0, 1)
	meshtest.Near(t, "given normal", meshtest.Corner(m, 3, 0).Normal[:], 0, 0, 0, -1)
	meshtest.Near(t, "UV", meshtest.Corner(m, 3, 0).UV[:], 0, 0.5, 0.75)
	meshtest.Near(t, "colour", meshtest.Corner(m, 3, 0).Color[:], 1e-4, 1, 0.2140, 0, 1)
	meshtest.Near(t, "absent colour", meshtest.Corner(m, 3, 1).Color[:], 0, 1, 1, 1, 1)
	meshtest.Near(t, "negative index", meshtest.Corner(m, 4, 2).Position[:], 0, 0, 2, 0)
	meshtest.WantNote(t, model, `"l" statements skipped`)

	for name, file := range map[string]string{
		"Windows": "\ufeff" + strings.ReplaceAll(house, "\n", "\r\n"),
		"Mac":     strings.ReplaceAll(house, "\n", "\r"),
		"tabs":    strings.ReplaceAll(house, " ", "\t "),
	} {
		if !reflect.DeepEqual(reader.Read(t, "a.obj", file), model) {
			t.Errorf("the %s file reads differently", name)
		}
	}
}

func TestByteColours(t *testing.T) {
	model := reader.Read(t, "a.obj", "v 0 0 0 255 188 0\nv 1 0 0 0 0 0\nv 0 1 0 1 1 1\nf 1 2 3")
	meshtest.Near(t, "colour", model.Meshes[0].Vertices[0].Color[:], 1e-4, 1, 0.5029, 0, 1)
	meshtest.WantNote(t, model, "0 to 255")
}

func TestSmoothing(t *testing.T) {
	const fold = triangle + "v 0 0 1\n"
	for faces, want := range map[string][3]float32{
		"f 1 2 3\nf 2 1 4":             {0, 0, 1},
		"s 1\nf 1 2 3\nf 2 1 4":        {0, math.Sqrt2 / 2, math.Sqrt2 / 2},
		"s 1\nf 1 2 3\ns 2\nf 2 1 4":   {0, 0, 1},
		"s off\nf 1 2 3\ns 0\nf 2 1 4": {0, 0, 1},
	} {
		m := reader.Read(t, "a.obj", fold+faces).Meshes[0]
		meshtest.Near(t, faces, meshtest.Corner(m, 0, 0).Normal[:], 1e-6, want[:]...)
	}
	const twoQuads = "v 0 0 0\nv 1 0 0\nv 1 1 W\nv 0 1 0\nv 0 W 1\nv 1 0 1\nf 1 2 3 4\nf 2 1 5 6"
	for warp, want := range map[string]int{"0": 2, "0.2": 0} {
		if hard := meshtest.HardPoints(reader.Read(t, "a.obj", strings.ReplaceAll(twoQuads, "W", warp)).Meshes[0]); hard != want {
			t.Errorf("quads warped by %s have %d hard points, want %d", warp, hard, want)
		}
	}
}

// Float32Source precision holds these positions, so the mesh stays as it is, and a stored bake of it stays fresh.
func TestFarFromOriginButExact(t *testing.T) {
	m := reader.Read(t, "a.obj", "v 5e6 0 0\nv 5000010 0 0\nv 5e6 10 0\nf 1 2 3")
	meshtest.Near(t, "position", m.Meshes[0].Vertices[1].Position[:], 0, 5000010, 0, 0)
	if notes := strings.Join(m.Notes, "\n"); strings.Contains(notes, "round") {
		t.Errorf("nothing was rounded, but the notes are %q", notes)
	}
}

func TestRefusals(t *testing.T) {
	for line, cause := range map[string]string{
		"f 1 2 4":                          "line 4: vertex index 4 is out of range",
		"f 0 1 2":                          "index 0 is out of range",
		"f -4 1 2":                         "index -4 is out of range",
		"f 1/1 2/1 3/1":                    "UV index 1",
		"f 1 2":                            "needs 3 corners",
		"vn 0 0 1\nf 1//1 2//1 3/":         "another form",
		"v 1 2":                            "2 numbers where 3",
		"v nan 0 0":                        "not finite",
		"v 1e39 0 0":                       "not finite",
		"v 0,5 0 0":                        `"0,5" is not a number`,
		"vt nan 0\nf 1/1 2/1 3/1":          "UV [NaN",
		"p 1":                              "no faces",
		"v\x00 \x001":                      "not ASCII",
		"f" + strings.Repeat(" 1", 10_001): "over the limit",
	} {
		reader.WantError(t, cause, "a.obj", triangle+line)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(house)
	f.Add(triangle + "mtllib a.mtl\nusemtl m\ns 1\nf 1 2 3")
	f.Fuzz(func(t *testing.T, file string) {
		reader.WantErrorOrValid(t, "a.obj", file, "a.mtl", "newmtl m\nKd 1 0 0")
	})
}
