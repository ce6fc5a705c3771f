package elevation

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

func zipOf(f files) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, data := range f {
		must(must(w.Create(name)).Write(data))
	}
	must(0, w.Close())
	return out.Bytes()
}

func ascTile(column, row int, cell float64) []byte {
	return ascOf(20, 10, fmt.Sprintf("xllcorner %d\nyllcorner %d\ncellsize %g\n", 1000+2*column, 5000-2*row, cell), surface(hills).moved(column, row))
}

func TestTilesOpenAsOne(t *testing.T) {
	ground := surface(hills)
	hgt := func(column, row int) []byte { return rawOf[int16](21, 21, binary.BigEndian, ground.moved(column, row)) }
	r16 := func(column, row int) []byte {
		return rawOf[uint16](17, 17, binary.LittleEndian, ground.moved(column, row))
	}
	web := func(column, row int) []byte { return coloursOf(16, 16, ground.moved(column, row).terrarium) }
	grids := files{"c.asc": ascTile(0, 0, 2), "a.asc": ascTile(20, 0, 2), "b.asc": ascTile(20, 10, 2), "readme.txt": nil, "__MACOSX/._a.asc": nil}
	lShape := func(column, row int) float64 {
		if column < 20 && row >= 10 {
			return math.NaN()
		}
		return hills(column, row)
	}
	for name, c := range map[string]struct {
		files         files
		width, height int
		want          surface
	}{
		"srtm": {files{
			"srtm/N00W001.hgt": hgt(0, 0), "srtm/N00E000.hgt.zip": zipOf(files{"N00E000.hgt": hgt(20, 0)}), "srtm/S01W001.hgt": hgt(0, 20), "srtm/S01E000.hgt": hgt(20, 20),
		}, 41, 41, hills},
		"grids.zip": {files{"grids.zip": zipOf(grids)}, 40, 20, lShape},
		"game":      {files{"game/a_x0_y0.r16": r16(0, 0), "game/a_x1_y0.r16": r16(16, 0), "game/splat_x0_y0.png": nil}, 33, 17, hills},
		"web":       {files{"web/5/9/20.png": web(0, 0), "web/5/9/21.png": web(0, 16), "web/4/4/10.png": web(7, 7)}, 16, 32, hills},
	} {
		d, err := c.files.open(t, name, Options{})
		if err != nil {
			t.Fatal(err)
		}
		wantHeights(t, d, c.width, c.height, c.want, 0)
		if name == "grids.zip" && (d.Terrain.Georeference.Transform[0] != 1000 || d.Terrain.Georeference.Transform[3] != 5020) {
			t.Errorf("the grids lie at %v", d.Terrain.Georeference)
		}
	}
	for cause, second := range map[string][]byte{
		"differ in size": ascTile(20, 0, 3), "same ground": ascTile(0, 0, 2), "b.asc: the file is truncated": ascTile(20, 0, 2)[:99],
		"not on one grid": bytes.Replace(ascTile(20, 0, 2), []byte("xllcorner 1040"), []byte("xllcorner 1041"), 1),
	} {
		_, err := files{"d/a.asc": ascTile(0, 0, 2), "d/b.asc": second}.open(t, "d", Options{})
		wantError(t, err, "d", cause)
	}
}

func TestTextureSetsAreNotTiles(t *testing.T) {
	for name, want := range map[string]bool{"N42E001.hgt": true, "a_x0_y0.png": true, "rock_color.png": false, "rock_disp_2k.tif": false, "color_x0_y0.png": false} {
		dir, archive := t.TempDir(), filepath.Join(t.TempDir(), "a.zip")
		must(0, os.WriteFile(filepath.Join(dir, name), []byte("II*\x00"), 0o600))
		must(0, os.WriteFile(archive, zipOf(files{name: nil}), 0o600))
		if IsTiles(dir) != want || IsTiles(archive) != want {
			t.Errorf("with %s, a folder gives %v and a zip file %v", name, IsTiles(dir), IsTiles(archive))
		}
	}
}

// On a plane, every sample of an overview must equal the height at that sample's centre.
func TestGeneratedOverviewsAreAligned(t *testing.T) {
	plane := func(column, row float64) float64 { return 100 + 2*column + 3*row }
	heights := surface(func(column, row int) float64 { return plane(float64(column), float64(row)) })
	tiles := files{"a_x0_y0.r16": rawOf[uint16](2050, 12, binary.LittleEndian, heights), "a_x0_y1.r16": rawOf[uint16](2050, 12, binary.LittleEndian, heights.moved(0, 12))}
	var o Options
	o.Raw.Size = [2]int{2050, 12}
	folder := must(decode(t.Context(), must(openInputFS(tiles.fs(), ".", ".")), o))
	must(0, folder.Raster.(*mosaic).addOverview(t.Context(), nil))
	single := must(decode(t.Context(), must(openInputFS(tiles.fs(), "a_x0_y0.r16", "")), o))
	for _, r := range []terrain.Raster{folder, single} {
		levels := r.Levels()
		last := levels[len(levels)-1]
		if len(levels) < 2 {
			t.Fatalf("the levels are %v", levels)
		}
		must(0, raster.Scan(t.Context(), r, len(levels)-1, func(_ image.Rectangle, values []float32) {
			for i, got := range values {
				want := plane((float64(i%last.X)+0.5)*2050/float64(last.X)-0.5, (float64(i/last.X)+0.5)*float64(levels[0].Y)/float64(last.Y)-0.5)
				if !(math.Abs(float64(got)-want) < 0.01) {
					t.Fatalf("sample %d of the level of %v is %g, want %g", i, last, got, want)
				}
			}
		}))
	}
}
