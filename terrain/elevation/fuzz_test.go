package elevation

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"image"
	"image/jpeg"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/terrain/internal/format/geotiff"
)

// checkErrorOrValid checks that a file either fails to open or gives a terrain that can be drawn and queried.
func checkErrorOrValid(t *testing.T, f files, name string, o Options) {
	d, err := f.open(t, name, o)
	if err != nil {
		return
	}
	ground := d.Terrain
	low, high := ground.Altitudes()
	if err := ground.Validate(); err != nil || !(low <= high) || math.IsInf(ground.HeightAt(0, 0), 0) {
		t.Fatalf("heights from %g to %g: %v", low, high, err)
	}
}

// The seeds were written by gdal_translate from a 6x4 grid.
func FuzzGeoTIFF(f *testing.F) {
	for _, name := range must(filepath.Glob("testdata/*.tif")) {
		f.Add(must(os.ReadFile(name)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := geotiff.Decode(t.Context(), dem.File{Data: bytes.NewReader(data), Size: int64(len(data))})
		if err != nil {
			return
		}
		for level, size := range m.Levels() {
			_ = m.Read(t.Context(), level, image.Rectangle{size.Sub(image.Pt(2, 2)), size}, make([]float32, 4))
		}
		if size := m.Levels()[0]; size.X*size.Y <= 1<<16 { // a valid sparse file can take minutes to read
			checkErrorOrValid(t, files{"a": data}, "a", Options{})
			_, _, _ = geotiff.DecodeImage(t.Context(), bytes.NewReader(data), int64(len(data)), 4)
		}
	})
}

func FuzzASCIIGrid(f *testing.F) {
	f.Add(ascOf(3, 2, inMetres, hills))
	f.Add([]byte("\ufeffNCOLS 3\r\nNROWS 3\r\nxllcenter 8\r\nyllcenter 46\r\ndx 1e-3\r\ndy 0,002\r\nNODATA_value -1\r\n1 2 3 4 -1 6 null 8 -9999"))
	f.Fuzz(func(t *testing.T, data []byte) { checkErrorOrValid(t, files{"a.asc": data}, "a.asc", Options{}) })
}

// FuzzImages covers heights in PNG, JPEG, WebP and OpenEXR files.
func FuzzImages(f *testing.F) {
	deep, shallow := image.NewGray16(image.Rect(0, 0, 3, 2)), image.NewGray(image.Rect(0, 0, 3, 2))
	copy(deep.Pix, "sixteen bits")
	copy(shallow.Pix, "eight")
	var lossy bytes.Buffer
	must(0, jpeg.Encode(&lossy, shallow, nil))
	for _, seed := range [][]byte{
		pngOf(deep), pngOf(shallow), coloursOf(3, 2, surface(hills).terrarium), lossy.Bytes(),
		must(os.ReadFile("testdata/terrarium.webp")), must(os.ReadFile("../../internal/codec/exr/testdata/zip.exr")),
	} {
		if _, err := (files{"a": seed}).open(f, "a", Options{}); err != nil {
			f.Fatalf("the seed %.8q: %v", seed, err)
		}
		f.Add(seed, uint8(0))
	}
	encodings := []Encoding{Auto, Gray, TerrainRGB, Terrarium}
	f.Fuzz(func(t *testing.T, data []byte, encoding uint8) {
		if header, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && header.Width*header.Height > 1<<20 {
			return // a valid image this large takes seconds to read
		}
		checkErrorOrValid(t, files{"a": data}, "a", Options{Encoding: encodings[int(encoding)%len(encodings)]})
	})
}

// FuzzHeaderless covers SRTM and raw files.
func FuzzHeaderless(f *testing.F) {
	f.Add(rawOf[int16](3, 3, binary.BigEndian, hills), "S34W071.hgt", 0, 0)
	f.Add(rawOf[uint16](3, 2, binary.LittleEndian, hills), "a.raw", 3, 2)
	f.Add(rawOf[float32](3, 3, binary.LittleEndian, hills), "a.r32", 0, 0)
	f.Fuzz(func(t *testing.T, data []byte, name string, columns, rows int) {
		name = "a" + filepath.Base(name)
		checkErrorOrValid(t, files{name: data}, name, Options{Raw: RawLayout{Size: [2]int{columns, rows}}})
	})
}

// FuzzSidecars covers world files, well-known text and GDAL's .aux.xml.
func FuzzSidecars(f *testing.F) {
	const world = "10\n0\n0\n-10\n500005\n4000005\n"
	f.Add(world, `PROJCS["NAD83 / UTM zone 10N",UNIT["foot",0.3048],AUTHORITY["EPSG","26910"]],VERT_CS["a",UNIT["m",1]]`, "")
	f.Add(world, "Projection UTM\nUnits FEET\nZunits METERS\n", "")
	f.Add("", "", "<PAMDataset><SRS>EPSG:4326</SRS><GeoTransform>8, 1e-3, 0, 46, 0, 1e-3</GeoTransform></PAMDataset>")
	heights := rawOf[uint16](3, 3, binary.LittleEndian, hills)
	f.Fuzz(func(t *testing.T, world, system, aux string) {
		all := files{"a.r16": heights}
		for name, text := range map[string]string{"a.wld": world, "a.prj": system, "a.r16.aux.xml": aux} {
			if text != "" {
				all[name] = []byte(text)
			}
		}
		checkErrorOrValid(t, all, "a.r16", Options{})
	})
}

// FuzzTiles covers the names and the places of a folder's tiles, and their packing.
func FuzzTiles(f *testing.F) {
	small := func(header string) []byte { return ascOf(2, 2, header+"\nyllcorner 0\ncellsize 1\n", hills) }
	raw := rawOf[int16](3, 3, binary.BigEndian, hills)
	f.Add("a.asc", small("xllcorner 0"), "b.asc.gz", gzipOf(small("xllcorner 2"), gzip.NoCompression))
	f.Add("N00E000.hgt", raw, "N00E001.hgt.zip", zipOf(files{"N00E001.hgt": raw}))
	f.Add("a_x0_y0.r16", raw, "a_x1_y0.r16", raw)
	f.Add("5-9-20.png", coloursOf(2, 2, surface(hills).terrarium), "5-9-21.png", coloursOf(2, 2, surface(hills).terrainRGB))
	f.Fuzz(func(t *testing.T, first string, a []byte, second string, b []byte) {
		first, second = "d/"+filepath.Base(first), "d/"+filepath.Base(second)
		if fs.ValidPath(first) && fs.ValidPath(second) { // a MapFS with "/" or "." as a name would recurse for ever
			checkErrorOrValid(t, files{first: a, second: b}, "d", Options{})
		}
	})
}
