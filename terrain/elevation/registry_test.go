package elevation

import (
	"compress/gzip"
	"context"
	"encoding/binary"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// This is the example in the comment of package dem, under other names, so that a copy of that example can be registered too.
func init() {
	dem.Register(dem.Format{Name: "toy test grid", Extensions: []string{".testgrid"}, Magic: []string{"TST1"}, Decode: decodeToy})
}

func decodeToy(ctx context.Context, f dem.File) (*dem.Model, error) {
	var header [8]byte
	if err := raster.ReadAt(ctx, f.Data, header[:], 0); err != nil {
		return nil, err
	}
	size := image.Pt(int(binary.LittleEndian.Uint16(header[4:])), int(binary.LittleEndian.Uint16(header[6:])))
	if err := limits.CheckSize(size.X, size.Y, limits.Paged); err != nil {
		return nil, err
	}
	samples := io.NewSectionReader(f.Data, int64(len(header)), f.Size)
	rows := raster.Rows{File: samples, Size: size, Type: raster.Type{Kind: raster.Float, Bytes: 4}}
	return &dem.Model{Raster: rows, Scale: 1, Unit: 1}, nil
}

// toyOf returns a toy grid of 6x4 samples.
func toyOf(s surface) []byte {
	return append([]byte("TST1\x06\x00\x04\x00"), rawOf[float32](6, 4, binary.LittleEndian, s)...)
}

func TestARegisteredFormatOpensInEveryWay(t *testing.T) {
	west, east := toyOf(hills), toyOf(surface(hills).moved(6, 0))
	for name, data := range (files{"a.testgrid": west, "unnamed": west, "a.testgrid.gz": gzipOf(west, gzip.BestSpeed), "a.zip": zipOf(files{"a.TESTGRID": west})}) {
		d := opened(t, name, data, Options{})
		wantHeights(t, d, 6, 4, hills, 0)
		if d.Format != "toy test grid" || !d.Surveyed {
			t.Errorf("%s opens as %+v", name, d)
		}
	}

	tiles := files{
		"d/w.testgrid": west, "d/w.wld": []byte("10 0 0 -10 5 35"), "d/readme.txt": nil,
		"d/e.testgrid.gz": gzipOf(east, gzip.BestSpeed), "d/e.wld": []byte("10 0 0 -10 65 35"),
	}
	wantHeights(t, must(tiles.open(t, "d", Options{})), 12, 4, hills, 0)
	wantHeights(t, opened(t, "d.zip", zipOf(tiles), Options{}), 12, 4, hills, 0)
	if got := must(Files(t.Context(), tiles.fs(), "d")); !slices.Equal(got, []string{"d/e.testgrid.gz", "d/e.wld", "d/w.testgrid", "d/w.wld"}) {
		t.Errorf("a copy would take %q", got)
	}
	dir := t.TempDir()
	must(0, os.CopyFS(dir, tiles.fs()))
	if !IsTiles(filepath.Join(dir, "d")) {
		t.Error("the folder is not recognised as elevation tiles")
	}
}

func TestAnUnknownFileIsToldEveryFormat(t *testing.T) {
	_, err := files{"a.testgrid": []byte("TOY2")}.open(t, "a.testgrid", Options{})
	wantError(t, err, "a.testgrid", "no GeoTIFF, PNG, JPEG, WebP, OpenEXR, ESRI ASCII grid", "toy test grid", ".hgt, .raw, .r8, .r16")
}
