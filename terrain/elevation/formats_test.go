package elevation

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/cogtest"
	"github.com/scarp3d/scarp/terrain/geo"
)

func TestSpellingsOfAGridReadTheSame(t *testing.T) {
	tenths := func(column, row int) float64 { return hills(column, row) + 0.5 }
	plain := string(ascOf(6, 4, inMetres+"NODATA_value -1\n", tenths))
	header, body, _ := strings.Cut(plain, "-1\n")
	header += "-1\n"
	for name, text := range map[string]string{
		"crlf":       strings.ReplaceAll(plain, "\n", "\r\n"),
		"cr":         strings.ReplaceAll(plain, "\n", "\r"),
		"bom":        "\ufeff" + plain,
		"upper":      strings.ToUpper(plain),
		"tabs":       strings.ReplaceAll(plain, " ", "\t"),
		"centres":    strings.NewReplacer("xllcorner 500000", "XllCenter 500005", "yllcorner 4000000", "yllcenter 4.000005e6").Replace(plain),
		"dx":         strings.Replace(plain, "cellsize 10", "dx 10\ndy 10", 1),
		"wrapped":    header + strings.ReplaceAll(body, " ", "\n"),
		"one line":   header + strings.TrimSpace(strings.ReplaceAll(body, "\n", " ")),
		"blank":      "\n" + strings.ReplaceAll(plain, "\n", "  \n\n") + "\x1a",
		"commas":     strings.ReplaceAll(plain, ".", ","),
		"reordered":  "cellsize 10\n" + strings.Replace(plain, "cellsize 10\n", "", 1),
		"not named ": plain,
	} {
		d := opened(t, name, []byte(text), Options{})
		wantHeights(t, d, 6, 4, tenths, 0)
		if d.Terrain.Georeference.Transform != (geo.Transform{500000, 10, 0, 4000040, 0, -10}) {
			t.Errorf("%s lies at %v", name, d.Terrain.Georeference)
		}
	}
}

func TestBadFilesGetOneLine(t *testing.T) {
	grid := string(ascOf(3, 2, inMetres, hills))
	photo := func(column, row int) float64 {
		return float64(rand.New(rand.NewPCG(uint64(column), uint64(row))).IntN(1 << 24))
	}
	for name, c := range map[string][2]string{
		"empty.tif":  {"", "empty"},
		"short.asc":  {grid[:len(grid)-5], "5 of the 3x2"},
		"long.asc":   {grid + "1\n", "line 8: there are more heights"},
		"word.asc":   {strings.Replace(grid, "cellsize 10", "cellsize ten", 1), `line 5: "ten"`},
		"cell.asc":   {strings.Replace(grid, "cellsize 10", "cellsize -1", 1), "cellsize"},
		"huge.asc":   {"ncols 900000\nnrows 900000\ncellsize 1\n1 2", "900000x900000"},
		"void.asc":   {"ncols 2\nnrows 2\ncellsize 1\nnodata_value 0\n0 0 0 0", "nodata"},
		"wild.asc":   {"ncols 2\nnrows 2\ncellsize 1\n1 2 3 -1e20", "terrain.nodata"},
		"line.asc":   {string(ascOf(1, 9, inMetres, hills)), "1x9"},
		"title.asc":  {"My survey\n" + grid, "ncols"},
		"N1E1.hgt":   {"abcdefghij", "truncated"},
		"a.zip":      {"PK\x03\x04....", "zip"},
		"a.asc.gz":   {"\x1f\x8b\x08....", "unpacking"},
		"page.tif":   {"<!DOCTYPE html>", "web page"},
		"cloud.laz":  {"LASF....", "pdal translate cloud.laz"},
		"a.bil":      {"....", "gdal_translate -of COG a.bil"},
		"notes.txt":  {"hello", "not an elevation file"},
		"photo.png":  {string(coloursOf(9, 9, photo)), "terrain.encoding"},
		"oblong.r16": {strings.Repeat("ab", 12), "terrain.raw.size"},
		"either.raw": {strings.Repeat("abcd", 16), "8x8 of uint8, or no square; give terrain.raw.size"},
	} {
		_, err := files{name: []byte(c[0])}.open(t, name, Options{})
		wantError(t, err, name, c[1])
	}
	_, err := files{}.open(t, "gone.tif", Options{})
	wantError(t, err, "gone.tif", "not exist")
	_, err = files{"a.asc": []byte(grid), "a.prj": []byte("?")}.open(t, "a.asc", Options{})
	wantError(t, err, "a.asc", "a.prj")
}

func TestDamagedTIFFNeverPanics(t *testing.T) {
	good := cogtest.File(64, 64, 10, func(column, row float64) float32 { return float32(column + row) })
	for _, length := range []int{4, 15, 30, 200, 600, len(good) - 1} {
		_, err := files{"a": good[:length]}.open(t, "a", Options{})
		wantError(t, err, "a", "truncated")
	}
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range 400 {
		data := bytes.Clone(good)
		for range 1 + random.IntN(3) {
			data[random.IntN(340)] = []byte{0, 1, 2, 3, 255, byte(random.Uint32())}[random.IntN(6)]
		}
		if _, err := (files{"a": data}).open(t, "a", Options{}); err != nil {
			refused++
		}
	}
	good[700] ^= 1 // within the tile
	if _, err := (files{"a": good}).open(t, "a", Options{}); refused < 100 || err == nil {
		t.Errorf("%d of 400 damaged headers are refused, and a damaged tile gives %v", refused, err)
	}
}

func TestRawLayouts(t *testing.T) {
	le, be := binary.LittleEndian, binary.BigEndian
	coast := func(column, row int) float64 { return hills(column, row) - 600 }
	low := func(column, row int) float64 { return math.Floor(hills(column, row) / 5) }
	for name, c := range map[string]struct {
		data          []byte
		layout        RawLayout
		width, height int
		want          surface
	}{
		"unity.raw":   {rawOf[uint16](33, 33, le, hills), RawLayout{}, 33, 33, hills},
		"mac.RAW":     {rawOf[uint16](33, 33, be, hills), RawLayout{}, 33, 33, hills},
		"signed.r16":  {rawOf[int16](32, 32, le, coast), RawLayout{}, 32, 32, coast},
		"floats.r32":  {rawOf[float32](32, 32, le, coast), RawLayout{}, 32, 32, coast},
		"swapped.r32": {rawOf[float32](32, 32, be, coast), RawLayout{}, 32, 32, coast},
		"bytes.raw":   {rawOf[uint8](33, 33, le, low), RawLayout{}, 33, 33, low},
		"typed.raw":   {rawOf[float32](32, 32, le, hills), RawLayout{Type: "float32"}, 32, 32, hills},
		"thin.bin":    {rawOf[uint16](3, 1000, le, hills), RawLayout{Size: [2]int{3, 1000}}, 3, 1000, hills},
		"least.r16":   {rawOf[uint16](2, 2, be, hills), RawLayout{ByteOrder: "big"}, 2, 2, hills},
	} {
		d := opened(t, name, c.data, Options{Raw: c.layout})
		wantHeights(t, d, c.width, c.height, c.want, 0)
		wantNote(t, d, "using terrain.raw.")
	}
}

func TestRampOf16BitsKeepsEveryStep(t *testing.T) {
	ramp := func(column, row int) float64 { return float64(256*row + column) }
	img := &image.Gray16{Pix: rawOf[uint16](256, 256, binary.BigEndian, ramp), Stride: 512, Rect: image.Rect(0, 0, 256, 256)}
	wantHeights(t, opened(t, "ramp.png", pngOf(img), Options{}), 256, 256, ramp, 0)
	wantHeights(t, opened(t, "ramp.r16", rawOf[uint16](256, 256, binary.LittleEndian, ramp), Options{}), 256, 256, ramp, 0)
}

func TestHeightsInColours(t *testing.T) {
	fine := surface(func(column, row int) float64 { return hills(column, row) - 300.5 })
	for encoding, data := range map[Encoding][]byte{Terrarium: coloursOf(32, 32, fine.terrarium), TerrainRGB: coloursOf(32, 32, fine.terrainRGB)} {
		d := opened(t, "tile.png", data, Options{})
		wantHeights(t, d, 32, 32, fine, 0)
		wantNote(t, d, fmt.Sprint("terrain.encoding=", encoding))
		// The tile's middle is at 36.1 degrees, and it is a 2048th of the equator wide.
		d = opened(t, "maps/11/385/803.png", data, Options{Encoding: encoding})
		if ground := d.Terrain; !near(ground.CellSize[0], 40075017.0/2048/32*math.Cos(36.1*math.Pi/180), 0.003) || ground.HeightScale != 1 {
			t.Errorf("%s has cells of %v and a unit of %g", encoding, ground.CellSize, ground.HeightScale)
		}
	}
	_, err := files{"a": pngOf(image.NewGray16(image.Rect(0, 0, 4, 4)))}.open(t, "a", Options{Encoding: Terrarium})
	wantError(t, err, "a", "8 bits")
}

func TestSRTMIsPlacedByItsName(t *testing.T) {
	tile := rawOf[int16](121, 121, binary.BigEndian, hills)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(must(w.Write(tile)), w.Close())
	for name, data := range (files{"s34w071.HGT": tile, "S34W071.hgt.gz": packed.Bytes(), "S34W071.SRTMGL1.hgt.zip": zipOf(files{"S34W071.hgt": tile})}) {
		d := opened(t, name, data, Options{})
		wantHeights(t, d, 121, 121, hills, 0)
		if x, y := d.Terrain.Georeference.Transform.Apply(0.5, 120.5); !near(x, -71, 1e-12) || !near(y, -34, 1e-12) || d.Notes != nil {
			t.Errorf("%s: the south-west sample is at %g, %g, with the notes %q", name, x, y, d.Notes)
		}
	}
	wantNote(t, opened(t, "tile.hgt", tile, Options{}), "terrain.cell_size=925")
}

func TestCellsWithoutASystem(t *testing.T) {
	for header, want := range map[string]float64{
		"xllcorner 8\nyllcorner 0\ncellsize 0.001\n":     111.3,
		"xllcorner -180\nyllcorner -10\ncellsize 2\n":    222639,
		"xllcorner 0\nyllcorner 0\ncellsize 1\n":         1,
		"xllcorner 10\nyllcorner 20\ncellsize 1\n":       1,
		"xllcorner 4e5\nyllcorner 5e6\ncellsize 0.005\n": 0.005,
	} {
		d := opened(t, "a.asc", ascOf(10, 10, header, hills), Options{})
		wantNote(t, d, "no coordinate system")
		if !near(d.Terrain.CellSize[0], want, 1e-3) {
			t.Errorf("%q gives cells of %v, want %g", header, d.Terrain.CellSize, want)
		}
	}
	d := opened(t, "a.asc", ascOf(10, 10, inMetres, hills), Options{CellSize: [2]float64{2, 3}, HeightScale: 4})
	if d.Notes != nil || d.Terrain.CellSize != [2]float64{2, 3} || d.Terrain.HeightScale != 4 {
		t.Errorf("what was given became %+v, with the notes %q", d.Terrain, d.Notes)
	}
}

func TestVoids(t *testing.T) {
	plane := func(column, row int) float64 { return float64(500 + 3*column - 2*row) }
	large, small := image.Rect(60, 50, 100, 90), []image.Rectangle{image.Rect(9, 9, 10, 10), image.Rect(20, 30, 29, 38)}
	for mark, header := range map[float64]string{0: "nodata_value 0\n", -9999: "", -32768: "nodata_value -9999\n", 32767: "", -3.4e38: "", math.NaN(): ""} {
		d := opened(t, "a.asc", ascOf(128, 128, inMetres+header, func(column, row int) float64 {
			if at := image.Pt(column, row); at.In(large) || at.In(small[0]) || at.In(small[1]) {
				return mark
			}
			return plane(column, row)
		}), Options{})
		wantHeights(t, d, 128, 128, func(column, row int) float64 {
			if image.Pt(column, row).In(large) {
				return math.NaN()
			}
			return plane(column, row)
		}, 0.01)
		wantNote(t, d, "73 in small voids are filled, and 1600 are cut out")
		if got := must(d.Statistics(t.Context())); got.Nodata != 1673 || got.Min != plane(0, 127) || got.Max != plane(127, 0) {
			t.Errorf("with %g for nodata: %+v", mark, got)
		}
	}
	trench := func(column, _ int) float64 { return float64(-9999 + 10*column) }
	wantHeights(t, opened(t, "a.asc", ascOf(9, 9, inMetres, trench), Options{}), 9, 9, trench, 0)
	if got := must(opened(t, "a.asc", ascOf(9, 9, inMetres, trench), Options{Nodata: []float32{-9919}}).Statistics(t.Context())); got.Nodata != 9 {
		t.Errorf("nodata that was given: %+v", got)
	}
}
