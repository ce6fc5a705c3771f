package heightpng

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testdata"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encoded(t *testing.T, img image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, png.Encode(&out, img))
	return out.Bytes()
}

func TestValuesAreAsStored(t *testing.T) {
	const width, height = 7, 3
	bounds := image.Rect(0, 0, width, height)
	var greys, faded color.Palette
	for v := range 256 {
		greys, faded = append(greys, color.Gray{uint8(255 - v)}), append(faded, color.NRGBA{uint8(v), uint8(v), uint8(v), 200})
	}
	for name, c := range map[string]struct {
		img   draw.Image
		step  uint16 // from one pixel to the next
		color func(v uint16) color.Color
	}{
		"8 bits":             {image.NewGray(bounds), 12, func(v uint16) color.Color { return color.Gray{uint8(v)} }},
		"16 bits":            {image.NewGray16(bounds), 3275, func(v uint16) color.Color { return color.Gray16{v} }},
		"RGB":                {image.NewRGBA(bounds), 12, func(v uint16) color.Color { return color.Gray{uint8(v)} }},
		"RGB of 16 bits":     {image.NewRGBA64(bounds), 3275, func(v uint16) color.Color { return color.Gray16{v} }},
		"alpha":              {image.NewNRGBA(bounds), 12, func(v uint16) color.Color { return color.NRGBA{uint8(v), uint8(v), uint8(v), uint8(v % 5)} }},
		"alpha of 16 bits":   {image.NewNRGBA64(bounds), 3275, func(v uint16) color.Color { return color.NRGBA64{v, v, v, v % 7} }},
		"palette":            {image.NewPaletted(bounds, greys), 12, func(v uint16) color.Color { return color.Gray{uint8(v)} }},
		"palette with alpha": {image.NewPaletted(bounds, faded), 12, func(v uint16) color.Color { return faded[v] }},
	} {
		t.Run(name, func(t *testing.T) {
			for i := range width * height {
				c.img.Set(i%width, i/width, c.color(uint16(i)*c.step))
			}
			data := encoded(t, c.img)
			grid, err := Read(bytes.NewReader(data), int64(len(data)))
			must(t, err)
			if w, h := grid.Size(); w != width || h != height {
				t.Fatalf("the grid is %dx%d", w, h)
			}
			for i := range width * height {
				if got, want := grid.At(i%width, i/width), float32(i*int(c.step)); got != want {
					t.Errorf("sample %d is %g, want %g", i, got, want)
				}
			}
		})
	}
}

func TestBadFileGetsOneLine(t *testing.T) {
	good := encoded(t, image.NewGray16(image.Rect(0, 0, 9, 9)))
	coloured := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	coloured.SetNRGBA(3, 1, color.NRGBA{5, 5, 6, 255})
	huge := bytes.Clone(good) // its header chunk is bytes 12 to 29, then a checksum
	binary.BigEndian.PutUint64(huge[16:], 50_000<<32|50_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))

	path := filepath.Join(t.TempDir(), "bad.png")
	refused := func(data []byte, mention string) {
		t.Helper()
		must(t, os.WriteFile(path, data, 0o600))
		if _, err := Open(path); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), mention) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with the path and %q", err, mention)
		}
	}
	refused([]byte("ncols 4\nnrows 4\n"), "not a PNG")
	refused(encoded(t, coloured), "3,1 is coloured")
	refused(encoded(t, image.NewGray(image.Rect(0, 0, 1, 9))), "not 1x9")
	refused(encoded(t, image.NewGray(image.Rect(0, 0, 9, 1))), "not 9x1")
	refused(huge, "50000x50000")
	for length := range good {
		refused(good[:length], "truncated")
	}
	if _, err := Open(path + ".missing"); !os.IsNotExist(err) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestRealFilesMatchGDAL(t *testing.T) {
	data, err := os.ReadFile(testdata.Path(t, "expected.json"))
	must(t, err)
	var entries map[string]json.RawMessage
	must(t, json.Unmarshal(data, &entries))
	for _, name := range []string{"alps-montblanc", "heightmap_16bit", "ps_height_1k", "pyrenees"} {
		t.Run(name, func(t *testing.T) {
			var want struct {
				Width, Height  int
				Min, Max, Mean float64
				Samples        []struct {
					X, Y  int
					Value float32
				}
			}
			name = "heightmaps/" + name + ".png"
			must(t, json.Unmarshal(entries[name], &want))
			grid, err := Open(testdata.Path(t, name))
			must(t, err)
			width, height := grid.Size()
			if low, high, mean := grid.Summary(); width != want.Width || height != want.Height || low != want.Min || high != want.Max || math.Abs(mean-want.Mean) > 1e-6 {
				t.Fatalf("%dx%d from %g to %g with mean %g, want %+v", width, height, low, high, mean, want)
			}
			for _, s := range want.Samples {
				if got := grid.At(s.X, s.Y); got != s.Value {
					t.Errorf("got %g, want %+v", got, s)
				}
			}
		})
	}
}
