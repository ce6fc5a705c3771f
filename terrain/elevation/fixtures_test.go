package elevation

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type surface func(column, row int) float64

// hills is an asymmetric surface of whole metres from 100 to 1100.
func hills(column, row int) float64 {
	return math.Round(600 + 400*math.Sin(float64(column)/9+1)*math.Cos(float64(row)/13) + 100*math.Sin(float64(column+2*row)/5))
}

func (s surface) moved(columns, rows int) surface {
	return func(column, row int) float64 { return s(column+columns, row+rows) }
}

const inMetres = "xllcorner 500000\nyllcorner 4000000\ncellsize 10\n"

func ascOf(width, height int, header string, s surface) []byte {
	text := fmt.Appendf(nil, "ncols %d\nnrows %d\n%s", width, height, header)
	for i := range width * height {
		text = fmt.Appendf(text, "%g%c", s(i%width, i/width), " \n"[(i%width+1)/width])
	}
	return text
}

func rawOf[T uint8 | int16 | uint16 | float32](width, height int, order binary.ByteOrder, s surface) []byte {
	values := make([]T, width*height)
	for i := range values {
		values[i] = T(s(i%width, i/width))
	}
	return must(binary.Append(nil, order, values))
}

func pngOf(img image.Image) []byte {
	var file bytes.Buffer
	must(0, png.Encode(&file, img))
	return file.Bytes()
}

// coloursOf stores a number for each pixel in red, green and blue.
func coloursOf(width, height int, code surface) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		binary.BigEndian.PutUint32(img.Pix[4*i:], uint32(math.Round(code(i%width, i/width)))<<8|0xff)
	}
	return pngOf(img)
}

func (s surface) terrarium(column, row int) float64  { return (s(column, row) + 32768) * 256 }
func (s surface) terrainRGB(column, row int) float64 { return (s(column, row) + 10000) * 10 }

type files map[string][]byte

func (f files) open(t testing.TB, name string, o Options) (*Data, error) {
	return OpenFS(t.Context(), f.fs(), name, o)
}

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, data := range f {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

func opened(t *testing.T, name string, data []byte, o Options) *Data {
	t.Helper()
	d, err := files{name: data}.open(t, name, o)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func wantHeights(t *testing.T, d *Data, width, height int, s surface, tolerance float64) {
	t.Helper()
	if w, h := d.Terrain.Grid.Size(); w != width || h != height {
		t.Fatalf("%s is %dx%d, want %dx%d", d.name, w, h, width, height)
	}
	for i := range width * height {
		got, want := float64(d.Terrain.Grid.At(i%width, i/width)), s(i%width, i/width)
		if math.Abs(got-want) > tolerance || math.IsNaN(got) != math.IsNaN(want) {
			t.Fatalf("%s (%s): sample %d,%d is %g, want %g", d.name, d.Format, i%width, i/width, got, want)
		}
	}
}

func wantNote(t *testing.T, d *Data, mention string) {
	t.Helper()
	if !strings.Contains(strings.Join(d.Notes, "\n"), mention) {
		t.Errorf("the notes %q lack %q", d.Notes, mention)
	}
}

func wantError(t *testing.T, err error, name string, mentions ...string) {
	t.Helper()
	text := fmt.Sprint(err)
	for _, mention := range mentions {
		if !strings.HasPrefix(text, name+": ") || !strings.Contains(text, mention) || strings.Contains(text, "\n") {
			t.Errorf("got %q, want one line about %s with %q", text, name, mention)
		}
	}
}

func near(got, want, relativeError float64) bool {
	return math.Abs(got-want) <= relativeError*math.Abs(want)
}

// gdalDir is a temporary folder in which to run GDAL's programs.
type gdalDir string

func newGDALDir(t *testing.T, f files) gdalDir {
	if _, err := exec.LookPath("gdal_translate"); err != nil {
		t.Fatalf("these tests need GDAL's programs (Debian: gdal-bin): %v", err)
	}
	b := gdalDir(t.TempDir())
	for name, data := range f {
		must(0, os.WriteFile(b.path(name), data, 0o600))
	}
	return b
}

func (b gdalDir) path(name string) string { return filepath.Join(string(b), name) }

func (b gdalDir) run(t *testing.T, line string) {
	t.Helper()
	words := strings.Fields(line)
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	command.Dir = string(b)
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", line, err, out)
	}
}

func (b gdalDir) open(t *testing.T, name string) *Data {
	t.Helper()
	d, err := Open(t.Context(), b.path(name), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}
