// Package meshtest holds the fixtures and checks that the mesh packages' tests share. Its geometry code is independent of the code
// under test.
package meshtest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// Reader is a format's Read function.
type Reader func(fs.FS, string) (*mesh.Model, error)

// Files returns a file system of alternating names and contents.
func Files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

// Read reads the first of the files, and checks that the model is ready to draw.
func (read Reader) Read(t testing.TB, pairs ...string) *mesh.Model {
	t.Helper()
	m, err := read(Files(pairs...), pairs[0])
	if err != nil {
		t.Fatal(err)
	}
	CheckDrawable(t, m)
	return m
}

// WantError checks that reading the first of the files fails, in one line with its name and the cause.
func (read Reader) WantError(t testing.TB, cause string, pairs ...string) {
	t.Helper()
	_, err := read(Files(pairs...), pairs[0])
	if err == nil || !isClear(err, pairs[0]) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one line with %q and %q", err, pairs[0], cause)
	}
}

// WantErrorOrValid checks that any input gives a model that is ready to draw, or a clear error.
func (read Reader) WantErrorOrValid(t testing.TB, pairs ...string) {
	t.Helper()
	if m, err := read(Files(pairs...), pairs[0]); err == nil {
		CheckDrawable(t, m)
	} else if !isClear(err, pairs[0]) {
		t.Errorf("unclear error %q", err)
	}
}

func isClear(err error, name string) bool {
	return strings.HasPrefix(err.Error(), name+": ") && !strings.Contains(err.Error(), "\n")
}

// CheckDrawable checks what every reader promises: a valid model with unit normals and tangents.
func CheckDrawable(t testing.TB, m *mesh.Model) {
	t.Helper()
	if err := m.Validate(); err != nil {
		t.Fatal(err)
	}
	for _, part := range m.Meshes {
		for i, v := range part.Vertices {
			if math.Abs(V(v.Normal[:]).Len()-1) > 1e-5 {
				t.Fatalf("vertex %d has normal %v", i, v.Normal)
			}
			if part.HasUV && (math.Abs(V(v.Tangent[:]).Len()-1) > 1e-5 || v.Tangent[3]*v.Tangent[3] != 1) {
				t.Fatalf("vertex %d has tangent %v", i, v.Tangent)
			}
		}
	}
}

// WantNote checks that one of a model's notes holds the text.
func WantNote(t testing.TB, m *mesh.Model, text string) {
	t.Helper()
	if !strings.Contains(strings.Join(m.Notes, "\n"), text) {
		t.Errorf("no note has %q: %q", text, m.Notes)
	}
}

// Near checks that two lists of numbers agree within a tolerance.
func Near[F float32 | float64](t testing.TB, what string, got []F, tolerance float64, want ...F) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("%s is %v, want %v", what, got, want)
		}
	}
}

// V returns the first three numbers as a vector.
func V[F float32 | float64](p []F) vec.V3 {
	return vec.V3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
}

// Corner returns the vertex at corner k of a face.
func Corner(m *mesh.Mesh, face, k int) *mesh.Vertex { return &m.Vertices[m.Faces[face].Corners[k]] }

// OpenEdges counts the edges that are not used equally often in both directions. It identifies an edge by the bits of its end
// positions.
func OpenEdges(m *mesh.Mesh) int {
	bits := func(face, k int) (b [3]uint32) {
		for axis, x := range Corner(m, face, k).Position {
			b[axis] = math.Float32bits(x)
		}
		return b
	}
	uses := map[[2][3]uint32]int{}
	for i, f := range m.Faces {
		for k := range f.Sides {
			uses[[2][3]uint32{bits(i, k), bits(i, (k+1)%f.Sides)}]++
		}
	}
	open := 0
	for edge, n := range uses {
		open += max(n-uses[[2][3]uint32{edge[1], edge[0]}], 0)
	}
	return open
}

// HardPoints counts the positions that have more than one normal.
func HardPoints(m *mesh.Mesh) int {
	normals, hard := map[[3]float32][3]float32{}, map[[3]float32]bool{}
	for _, v := range m.Vertices {
		if n, ok := normals[v.Position]; ok && n != v.Normal {
			hard[v.Position] = true
		}
		normals[v.Position] = v.Normal
	}
	return len(hard)
}

// Measure returns a model's area and the volume that it encloses, which is negative if it is inside out.
func Measure(m *mesh.Model) (area, volume float64) {
	for _, in := range m.Instances {
		part := m.Meshes[in.Mesh]
		for i, f := range part.Faces {
			at := func(k int) vec.V3 {
				local := V(Corner(part, i, k).Position[:])
				p := in.Transform.Apply([3]float64{local.X, local.Y, local.Z})
				return V(p[:])
			}
			for k := 2; k < f.Sides; k++ {
				twice := at(k - 1).Sub(at(0)).Cross(at(k).Sub(at(0)))
				area += twice.Len() / 2
				volume += math.Copysign(1, in.Transform.Determinant()) * twice.Dot(at(0)) / 6
			}
		}
	}
	return area, volume
}

// Image returns a small image of one colour.
func Image(c color.NRGBA) image.Image {
	return &image.NRGBA{Pix: bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, 4), Stride: 8, Rect: image.Rect(0, 0, 2, 2)}
}

// PNG returns Image as a file.
func PNG(t testing.TB, c color.NRGBA) string {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, Image(c)); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// Pixel returns a texture's first pixel.
func Pixel(t testing.TB, texture *mesh.Texture) color.NRGBA {
	t.Helper()
	if texture == nil {
		t.Fatal("a texture is missing")
		return color.NRGBA{}
	}
	return color.NRGBAModel.Convert(texture.Image.At(0, 0)).(color.NRGBA)
}
