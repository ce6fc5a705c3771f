package elevation

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"github.com/scarp3d/scarp/terrain/geo"
	"github.com/scarp3d/scarp/terrain/internal/format/geotiff"
)

func TestRealFilesMatchOtherReaders(t *testing.T) {
	var entries map[string]json.RawMessage
	must(0, json.Unmarshal(must(os.ReadFile(realdata.Path(t, "expected.json"))), &entries))
	// Cell sizes in metres at each file's centre, computed on a sphere of radius 6371 km.
	cells := map[string][2]float64{"N42E001": {68.3, 92.7}, "SRTMGL3": {70.8, 92.7}, "grandcanyon": {61.6, 61.6}, "/elev": {5.30, 4.78}, "bijou": {3, 3}}
	for name, entry := range entries {
		if !strings.HasPrefix(name, "heightmaps/") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			var want struct {
				Width, Height  int
				Min, Max, Mean float64
				Nodata         int64 `json:"nodata_count"`
				Geotransform   []float64
				CRS            string
				Samples        []struct {
					X, Y   int
					Value  float32
					Nodata bool `json:"is_nodata"`
				}
			}
			must(0, json.Unmarshal(entry, &want))
			d := must(Open(t.Context(), realdata.Path(t, name), Options{}))
			ground, got := d.Terrain, must(d.Statistics(t.Context()))
			if width, height := ground.Grid.Size(); width != want.Width || height != want.Height ||
				got.Min != want.Min || got.Max != want.Max || !near(got.Mean, want.Mean, 1e-9) || got.Nodata != want.Nodata {
				t.Fatalf("%dx%d with %+v, want %+v", width, height, got, want)
			}
			if low, high, _ := ground.Grid.Summary(); low != want.Min || high != want.Max {
				t.Errorf("with its voids filled it runs from %g to %g", low, high)
			}
			for _, s := range want.Samples {
				if value := ground.Grid.At(s.X, s.Y); value != s.Value && !(s.Nodata && math.IsNaN(float64(value))) {
					t.Errorf("got %g, want %+v", value, s)
				}
			}
			for i, term := range want.Geotransform {
				if !near(ground.Georeference.Transform[i], term, 1e-12) || want.CRS != "" && ground.Georeference.System.String() != want.CRS {
					t.Errorf("it lies at %v, want %v in %s", ground.Georeference, want.Geotransform, want.CRS)
				}
			}
			for part, cell := range cells {
				if strings.Contains(name, part) && !(near(ground.CellSize[0], cell[0], 0.005) && near(ground.CellSize[1], cell[1], 0.005) && ground.HeightScale == 1) {
					t.Errorf("its cells are %v and its unit %g, want %v", ground.CellSize, ground.HeightScale, cell)
				}
			}
		})
	}
}

// This covers every pair of sample type and compression. The other options cycle, so that each meets every type and every
// compression.
func TestEncodingsWrittenByGDAL(t *testing.T) {
	const width, height = 75, 53
	types := []struct {
		name          string
		scale, offset float64 // chosen to span the type's range
	}{{"Byte", 0.2, 0}, {"Int16", 50, -30000}, {"UInt16", 59, 0}, {"Int32", 9000, -4e6}, {"UInt32", 9000, 0}, {"Float32", 0.37, -100.125}, {"Float64", 0.37, -100.125}}
	layouts := []string{"", "-co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=16", "-co BLOCKYSIZE=7"}
	for i, kind := range types {
		t.Run(kind.name, func(t *testing.T) {
			t.Parallel()
			values := func(column, row int) float64 {
				value := hills(column, row)*kind.scale + kind.offset
				if !strings.HasPrefix(kind.name, "Float") {
					return math.Round(value)
				}
				return float64(float32(value))
			}
			b := newGDALDir(t, files{"in.asc": ascOf(width, height, inMetres, values)})
			for j, compression := range []string{"NONE", "LZW", "DEFLATE", "ZSTD", "PACKBITS"} {
				line := fmt.Sprintf("gdal_translate in.asc %d.tif -ot %s -co COMPRESS=%s %s -co ENDIANNESS=%s -co BIGTIFF=%s",
					j, kind.name, compression, layouts[(i+j)%3], []string{"LITTLE", "BIG"}[(i+j)%2], []string{"NO", "YES"}[(i/2+j)%2])
				if predictors := 2 + i/5; j >= 1 && j <= 3 { // predictor 3 is for floats only
					line += fmt.Sprint(" -co PREDICTOR=", 1+(i+i/2+j)%predictors)
				}
				b.run(t, line)
				d := b.open(t, fmt.Sprint(j, ".tif"))
				wantHeights(t, d, width, height, values, 0)
				if got := d.Terrain.Georeference.Transform; got != (geo.Transform{500000, 10, 0, 4000530, 0, -10}) {
					t.Errorf("%s lies at %v", line, got)
				}
			}
		})
	}
}

func TestVariantsWrittenByGDAL(t *testing.T) {
	const width, height = 75, 53
	holed := func(column, row int) float64 {
		if column >= 32 && row >= 16 {
			return math.NaN()
		}
		return hills(column, row)
	}
	source := bytes.ReplaceAll(ascOf(width, height, inMetres+"NODATA_value 7\n", holed), []byte("NaN"), []byte("7"))
	b := newGDALDir(t, files{"in.asc": source, "rgb.png": coloursOf(width, height, surface(hills).terrainRGB)})
	for name, options := range map[string]string{
		"half.tif":   "-ot Float32 -co NBITS=16",
		"packed.tif": "-ot UInt16 -co NBITS=11 -co COMPRESS=LZW",
		"int64.tif":  "-ot Int64 -co COMPRESS=DEFLATE",
		"sparse.tif": "-co SPARSE_OK=YES -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16",
		"bands.tif":  "-b 1 -b 1 -ot Float32 -co COMPRESS=LZW -co PREDICTOR=3 -co INTERLEAVE=PIXEL",
		"planes.tif": "-b 1 -b 1 -co INTERLEAVE=BAND -co BLOCKYSIZE=10",
		"alpha.tif":  "-b 1 -b mask -ot UInt16 -a_nodata none -co ALPHA=YES -co COMPRESS=DEFLATE -co PREDICTOR=2",
		"mask.tif":   "-mask mask,1 -a_nodata none --config GDAL_TIFF_INTERNAL_MASK YES",
		"world.tif":  "-co PROFILE=BASELINE -co TFW=YES -b 1 -b mask -ot UInt16 -co ALPHA=YES --config GDAL_PAM_ENABLED NO",
		"clear.png":  "-ot UInt16",
		"again.asc":  "-co FORCE_CELLSIZE=YES -a_srs EPSG:32632",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b.run(t, "gdal_translate in.asc "+name+" "+options)
			d := b.open(t, name)
			wantHeights(t, d, width, height, holed, 0)
			if d.Terrain.CellSize != [2]float64{10, 10} || d.Terrain.HeightScale != 1 {
				t.Errorf("cells of %v and a unit of %g", d.Terrain.CellSize, d.Terrain.HeightScale)
			}
		})
	}
	t.Run("colours", func(t *testing.T) {
		b.run(t, "gdal_translate rgb.png rgb.tif -co COMPRESS=LZW -co PREDICTOR=2")
		b.run(t, "gdal_translate rgb.png rgb.webp -co LOSSLESS=YES")
		wantHeights(t, b.open(t, "rgb.tif"), width, height, hills, 0)
		wantHeights(t, b.open(t, "rgb.webp"), width, height, hills, 0)
	})
	for name, c := range map[string][2]string{
		"lerc.tif": {"-co COMPRESS=LERC", "LERC"}, "complex.tif": {"-ot CInt16", "complex"}, "a.nc": {"", "NetCDF"}, "a.img": {"", "ERDAS"},
	} {
		b.run(t, "gdal_translate in.asc "+name+" "+c[0])
		_, err := Open(t.Context(), b.path(name), Options{})
		wantError(t, err, b.path(name), c[1], "convert it with: gdal_translate")
	}
}

func TestOverviewsWrittenByGDAL(t *testing.T) {
	ramp := func(column, row float64) float64 { return 3*column + 7*row }
	b := newGDALDir(t, files{"in.asc": ascOf(300, 204, inMetres, func(column, row int) float64 { return ramp(float64(column), float64(row)) })})
	b.run(t, "gdal_translate in.asc cog.tif -of COG -ot Float32 -co BLOCKSIZE=128 -co RESAMPLING=AVERAGE -co PREDICTOR=YES")
	data := must(os.ReadFile(b.path("cog.tif")))
	m := must(geotiff.Decode(t.Context(), dem.File{Data: bytes.NewReader(data), Size: int64(len(data))}))
	if got := fmt.Sprint(m.Levels()); got != "[(300,204) (150,102) (75,51)]" {
		t.Fatalf("the levels are %s", got)
	}
	area, values := image.Rect(120, 40, 140, 50), make([]float32, 200)
	must(0, m.Read(t.Context(), 1, area, values))
	for i, got := range values {
		if want := ramp(float64(2*(120+i%20))+0.5, float64(2*(40+i/20))+0.5); float64(got) != want {
			t.Fatalf("sample %d of the overview is %g, want %g", i, got, want)
		}
	}
}

func TestScalesWrittenByGDAL(t *testing.T) {
	b := newGDALDir(t, files{"in.asc": ascOf(10, 10, inMetres, hills)})
	const us = 1200.0 / 3937
	for name, c := range map[string]struct {
		options            string
		x, z, unit, offset float64
	}{
		// At 60 degrees, a degree is 55,800 m of longitude and 111,412 m of latitude.
		"degrees.tif":  {"-a_srs EPSG:4326 -a_ullr 10 60.005 10.01 59.995", 55.8, 111.412, 1, 0},
		"degrees.asc":  {"-a_srs EPSG:4269 -a_ullr -100 -59.5 -99 -60.5", 5580, 11141.2, 1, 0},
		"mercator.tif": {"-a_srs EPSG:3857 -a_ullr 0 8399788 100 8399688", 5.0126, 5.0042, 1, 0},
		"mercator.asc": {"-a_srs EPSG:3857 -a_ullr 0 8399788 100 8399688", 5.0126, 5.0042, 1, 0},
		"esri.tif":     {"-a_srs EPSG:3857 -a_ullr 0 8399788 100 8399688 -co GEOTIFF_KEYS_FLAVOR=ESRI_PE", 5.0126, 5.0042, 1, 0},
		"feet.tif":     {"-a_srs EPSG:2227", 10 * us, 10 * us, us, 0},
		"feet.asc":     {"-a_srs EPSG:2222", 3.048, 3.048, 0.3048, 0},
		"mixed.tif":    {"-a_srs EPSG:2227+5703", 10 * us, 10 * us, 1, 0},
		"vertical.tif": {"-a_srs EPSG:26910+6360", 10, 10, us, 0},
		"scaled.tif":   {"-a_srs EPSG:32632 -a_scale 0.1 -a_offset -50", 10, 10, 0.1, -50},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stem := strings.ReplaceAll(name, ".", "-") + name[len(name)-4:] // so that none finds another's .prj
			b.run(t, "gdal_translate in.asc "+stem+" "+c.options)
			got := b.open(t, stem).Terrain
			if !near(got.CellSize[0], c.x, 2e-5) || !near(got.CellSize[1], c.z, 2e-5) || !near(got.HeightScale, c.unit, 1e-7) || got.HeightOffset != c.offset {
				t.Errorf("cells of %v, heights times %g plus %g; want %+v", got.CellSize, got.HeightScale, got.HeightOffset, c)
			}
		})
	}
	b.run(t, "gdal_translate in.asc upside.tif -a_ullr 10 0 0 10")
	wantHeights(t, b.open(t, "upside.tif"), 10, 10, func(column, row int) float64 { return hills(9-column, 9-row) }, 0)
}

func TestDrapeImagesWrittenByGDAL(t *testing.T) {
	source := image.NewNRGBA(image.Rect(0, 0, 80, 48))
	for i := range 80 * 48 {
		source.SetNRGBA(i%80, i/80, color.NRGBA{uint8(3 * (i % 80)), uint8(5 * (i / 80)), 90, 255})
	}
	b := newGDALDir(t, files{"in.png": pngOf(source)})
	for name, options := range map[string]string{
		"planes.tif": "-co INTERLEAVE=BAND", "ycbcr.tif": "-co COMPRESS=JPEG -co PHOTOMETRIC=YCBCR -co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=32",
		"rgb.tif": "-co COMPRESS=JPEG -co BLOCKYSIZE=32", "world.jpg": "-co WORLDFILE=YES --config GDAL_PAM_ENABLED NO",
	} {
		b.run(t, "gdal_translate in.png "+name+" -a_srs EPSG:32632 -a_ullr 1000 2096 1160 2000 "+options)
		img, place, err := OpenImage(t.Context(), b.path(name))
		if err != nil || place == nil || place.Transform != (geo.Transform{1000, 2, 0, 2096, 0, -2}) || img.Bounds() != source.Rect {
			t.Fatalf("%s lies at %v: %v", name, place, err)
		}
		for _, at := range []image.Point{{5, 5}, {70, 9}, {40, 44}} {
			got, want := color.NRGBAModel.Convert(img.At(at.X, at.Y)).(color.NRGBA), source.NRGBAAt(at.X, at.Y)
			if math.Abs(float64(got.R)-float64(want.R))+math.Abs(float64(got.G)-float64(want.G))+math.Abs(float64(got.B)-90) > 12 || got.A != 255 {
				t.Errorf("%s is %v at %v, want %v", name, got, at, want)
			}
		}
	}
}
