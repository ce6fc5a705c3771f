package ply_test

import (
	"encoding/binary"
	"image/color"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/ply"
)

var reader = meshtest.Reader(ply.Read)

const houseHeader = ` 1.0
comment a pentagon and a quad, with every size of number
element vertex 5
property float x
property double y
property short z
property float nx
property float ny
property char nz
property float s
property float t
property uchar red
property uchar green
property uchar blue
property ushort alpha
element edge 1
property list int int ends
element face 2
property list uchar uint vertex_indices
property int flags
end_header
`

const houseASCII = "ply\nformat ascii" + houseHeader + `0 0 -3 0 0 -2 0.5 0.25 255 188 0 13107
2 0 -3 0 0 -2 0.5 0.25 255 188 0 13107
2 2 -3 0 0 -2 0.5 0.25 255 188 0 13107
1 1 -3 0 0 -2 0.5 0.25 255 188 0 13107
0 2 -3 0 0 -2 0.5 0.25 255 188 0 13107
2 0 1
5 0 1 2 3 4 7
4 0 1 2 4 7
`

func houseBinary(t testing.TB, format string, order binary.ByteOrder) string {
	var values []any
	for _, p := range [][2]float64{{0, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}} {
		values = append(values, float32(p[0]), p[1], int16(-3), []float32{0, 0}, int8(-2), []float32{0.5, 0.25}, []uint8{255, 188, 0}, uint16(13107))
	}
	values = append(values, []int32{2, 0, 1}, uint8(5), []uint32{0, 1, 2, 3, 4, 7}, uint8(4), []uint32{0, 1, 2, 4, 7})
	file := []byte("ply\nformat " + format + houseHeader)
	for _, v := range values {
		var err error
		file, err = binary.Append(file, order, v)
		if err != nil {
			t.Fatal(err)
		}
	}
	return string(file)
}

func TestEncodings(t *testing.T) {
	for name, file := range map[string]string{
		"ASCII":         houseASCII,
		"Windows":       "\ufeff" + strings.ReplaceAll(houseASCII, "\n", " \r\n"),
		"little-endian": houseBinary(t, "binary_little_endian", binary.LittleEndian),
		"big-endian":    houseBinary(t, "binary_big_endian", binary.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			model := reader.Read(t, "a.ply", file)
			m := model.Meshes[0]
			if area, _ := meshtest.Measure(model); area != 7 || len(m.Faces) != 4 || m.Faces[3].Sides != 4 || !m.HasUV || !m.HasColor {
				t.Fatalf("area %v in %+v", area, m)
			}
			v := m.Vertices[2]
			meshtest.Near(t, "position", v.Position[:], 0, 2, 2, -3)
			meshtest.Near(t, "normal", v.Normal[:], 0, 0, 0, -1)
			meshtest.Near(t, "UV", v.UV[:], 0, 0.5, 0.75)
			meshtest.Near(t, "colour", v.Color[:], 1e-4, 1, 0.5029, 0, 0.2)
			meshtest.WantNote(t, model, `"edge" skipped`)
		})
	}
}

const meshLab = `ply
format ascii 1.0
comment TextureFile old wall.png
element face 2
property list uchar int vertex_index
property list uchar float texcoord
property float red
property float green
property float blue
element vertex 4
property float x
property float y
property float z
end_header
3 0 1 2 6 0 0 1 0 1 1 1 0 0
3 0 2 3 6 0.5 0.25 1 1 0 1 0 0 1
0 0 0
1 0 0
1 1 0
0 1 0`

func TestFaceAttributes(t *testing.T) {
	grey := color.NRGBA{9, 9, 9, 255}
	model := reader.Read(t, "a.ply", meshLab, "old wall.png", meshtest.PNG(t, grey))
	m := model.Meshes[0]
	first, second := meshtest.Corner(m, 0, 0), meshtest.Corner(m, 1, 0)
	meshtest.Near(t, "UVs at one position", append(first.UV[:], second.UV[:]...), 0, 0, 1, 0.5, 0.75)
	meshtest.Near(t, "colours at one position", append(first.Color[:], second.Color[:]...), 0, 1, 0, 0, 1, 0, 0, 1, 1)
	if !m.HasUV || !m.HasColor || meshtest.Pixel(t, model.Materials[m.Faces[1].Material].AlbedoMap) != grey {
		t.Errorf("got %+v", model)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range [][3]string{
		{"ply", "obj", "not PLY"},
		{"ascii", "binary", "unknown format"},
		{"double", "quad", "unknown type"},
		{"vertex 5", "vertex 4000000000", "4000000000 vertex elements is over the limit"},
		{"vertex 5", "vertex -5", "not a count"},
		{"vertex 5", "vertex 4", "more numbers"},
		{"face 2", "face 1", "bytes follow"},
		{"float x", "float w", "lacks x"},
		{"\n2 0 -3", "\nnan 0 -3", "line 24: vertex 1 of 5: position [NaN"},
		{"\n2 0 -3", "\n2 -3", "fewer numbers"},
		{"4 0 1 2 4", "4 0 1 2 5", "index 5 is out of range"},
		{"4 0 1 2 4", "4 0 1 2 -1", "index -1 is out of range"},
		{"4 0 1 2 4", "-4 0 1 2 4", "length of a list"},
		{"element face", "element tristrips", "no faces"},
	} {
		reader.WantError(t, c[2], "a.ply", strings.Replace(houseASCII, c[0], c[1], 1))
	}
	for _, file := range []string{strings.TrimSpace(houseASCII), houseBinary(t, "binary_big_endian", binary.BigEndian)} {
		for length := len("ply\n"); length < len(file); length++ {
			reader.WantError(t, "", "a.ply", file[:length])
		}
		reader.WantError(t, "truncated", "a.ply", file[:len(file)-5])
	}
}

func FuzzRead(f *testing.F) {
	f.Add(houseASCII)
	f.Add(meshLab)
	f.Add(houseBinary(f, "binary_little_endian", binary.LittleEndian))
	f.Fuzz(func(t *testing.T, file string) { reader.WantErrorOrValid(t, "a.ply", file) })
}
