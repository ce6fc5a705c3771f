package bitmap

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/terrain/internal/raster"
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

func decodePNG(t *testing.T, data []byte) (*dem.Model, error) {
	return dem.ByExtension(".png").Decode(t.Context(), dem.File{Data: bytes.NewReader(data), Size: int64(len(data))})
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
		"alpha":              {image.NewNRGBA(bounds), 12, func(v uint16) color.Color { return color.NRGBA{uint8(v), uint8(v), uint8(v), uint8(1 + v%5)} }},
		"alpha of 16 bits":   {image.NewNRGBA64(bounds), 3275, func(v uint16) color.Color { return color.NRGBA64{v, v, v, 1 + v%7} }},
		"palette":            {image.NewPaletted(bounds, greys), 12, func(v uint16) color.Color { return color.Gray{uint8(v)} }},
		"palette with alpha": {image.NewPaletted(bounds, faded), 12, func(v uint16) color.Color { return faded[v] }},
	} {
		t.Run(name, func(t *testing.T) {
			for i := range width * height {
				c.img.Set(i%width, i/width, c.color(uint16(i)*c.step))
			}
			data := encoded(t, c.img)
			m, err := decodePNG(t, data)
			must(t, err)
			grid := m.Raster.(*raster.Memory)
			if grid.Size != bounds.Size() {
				t.Fatalf("the grid is %v", grid.Size)
			}
			for i := range width * height {
				if got, want := grid.Values[i], float32(i*int(c.step)); got != want {
					t.Errorf("sample %d is %g, want %g", i, got, want)
				}
			}
		})
	}
}

func TestBadFileGetsOneLine(t *testing.T) {
	good := encoded(t, image.NewGray16(image.Rect(0, 0, 9, 9)))
	claiming := func(side uint64) []byte {
		data := bytes.Clone(good) // its header chunk is bytes 12 to 29, then a checksum
		binary.BigEndian.PutUint64(data[16:], side<<32|side)
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return data
	}
	refused := func(data []byte, mention string) {
		t.Helper()
		if _, err := decodePNG(t, data); err == nil || !strings.Contains(err.Error(), mention) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, mention)
		}
	}
	refused([]byte("ncols 4\nnrows 4\n"), "not a PNG")
	refused(encoded(t, image.NewGray(image.Rect(0, 0, 1, 9))), "not 1x9")
	refused(encoded(t, image.NewGray(image.Rect(0, 0, 9, 1))), "not 9x1")
	refused(claiming(50_000), "50000x50000 is over the limit")
	refused(claiming(9000), "cannot hold 9000x9000")
	for length := range good {
		refused(good[:length], "truncated")
	}
}
