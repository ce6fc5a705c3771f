package elevation

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// sparseTIFF returns a deflate-compressed float TIFF whose square tiles are all absent.
func sparseTIFF(side, tile uint32) []byte {
	const long, table = 4, 200
	blocks := max(side/tile*(side/tile), 2)
	fields := map[uint16]uint32{256: side, 257: side, 258: 32, 259: 8, 322: tile, 323: tile, 324: table, 325: table, 339: 3}
	file := binary.LittleEndian.AppendUint16([]byte("II*\x00\x08\x00\x00\x00"), uint16(len(fields)))
	for _, tag := range slices.Sorted(maps.Keys(fields)) {
		count := uint32(1)
		if fields[tag] == table {
			count = blocks
		}
		file = must(binary.Append(file, binary.LittleEndian, []uint32{long<<16 | uint32(tag), count, fields[tag]}))
	}
	return append(file, make([]byte, table+4*min(blocks, 1<<16))...)
}

// zipClaiming returns a zip of tiles whose headers claim an unpacked length, each with packed bytes of content.
func zipClaiming(tiles int, length, packed uint64) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := range tiles {
		header := &zip.FileHeader{Name: fmt.Sprintf("N00E%03d.hgt", i), Method: zip.Deflate, UncompressedSize64: length, CompressedSize64: packed}
		must(must(w.CreateRaw(header)).Write(make([]byte, packed)))
	}
	must(0, w.Close())
	return out.Bytes()
}

func gzipOf(data []byte, level int) []byte {
	var out bytes.Buffer
	w := must(gzip.NewWriterLevel(&out, level))
	must(must(w.Write(data)), w.Close())
	return out.Bytes()
}

func TestLimitsAreCheckedBeforeAllocating(t *testing.T) {
	gzipClaiming := func(length uint32) []byte {
		file := gzipOf(make([]byte, 1<<20), gzip.NoCompression)
		return binary.LittleEndian.AppendUint32(file[:len(file)-4], length)
	}
	var photo bytes.Buffer
	must(0, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 9, 9)), nil))
	crowd := files{"N00E000.hgt.zip": zipClaiming(1, 300<<20, 300<<10)}
	for i := range 40 {
		crowd[fmt.Sprintf("N01E%03d.hgt", i)] = nil
	}
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"wide.tif":    {sparseTIFF(1<<21, 1<<12), "and 1048576 a side"},
		"vast.tif":    {sparseTIFF(1<<19, 1<<12), "over the limit of 68719476736 samples"},
		"bare.tif":    {sparseTIFF(1<<17, 1<<12), "without overviews; add them with: gdal_translate"},
		"tiles.tif":   {sparseTIFF(1<<14, 1<<13), "over the limit of 64 MB"},
		"lone.tif":    {sparseTIFF(1<<14, 1<<14), "over the limit of 256 MB"},
		"table.tif":   {sparseTIFF(1<<15, 16), "truncated"},
		"vast.asc":    {[]byte("ncols 10001\nnrows 10000\ncellsize 1\n1"), "over the limit of 100000000"},
		"hollow.asc":  {[]byte("ncols 10000\nnrows 10000\ncellsize 1\n1"), "truncated"},
		"hollow.jpg":  {bytes.Replace(photo.Bytes(), []byte{8, 0, 9, 0, 9}, []byte{8, 32, 0, 32, 0}, 1), "cannot hold 8192x8192"},
		"member.zip":  {zipClaiming(1, 600<<20, 600<<10), "unpacks to 600 MB, over the limit of 512 MB"},
		"members.zip": {zipClaiming(17, 500<<20, 500<<10), "over the limit of 8192 MB"},
		"hollow.zip":  {zipClaiming(1, 500<<20, 9), "cannot hold"},
		"nested.zip":  {zipOf(crowd), "unpacks to 300 MB, over the limit of 199 MB"},
		"vast.hgt.gz": {gzipClaiming(900 << 20), "over the limit of 512 MB"},
		"long.hgt.gz": {gzipClaiming(8), "longer than it says"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := files{name: c.data}.open(t, name, Options{})
		runtime.ReadMemStats(&after)
		wantError(t, err, name, c.want)
		if after.TotalAlloc-before.TotalAlloc > 4<<20 {
			t.Errorf("%s took %d bytes to refuse", name, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestExtremeNumbersAreRejectedOrMasked(t *testing.T) {
	grid := string(ascOf(9, 9, inMetres, hills))
	for _, cell := range []string{"nan", "inf", "-inf", "0", "1e300", "1e-300", "1e7"} {
		_, err := files{"a": []byte(strings.Replace(grid, "cellsize 10", "cellsize "+cell, 1))}.open(t, "a", Options{})
		wantError(t, err, "a", map[bool]string{true: "cell", false: "georeference"}[slices.Contains([]string{"nan", "-inf", "0", "1e7"}, cell)])
	}
	for want, o := range map[string]Options{
		"terrain.cell_size": {CellSize: [2]float64{math.NaN(), 1}}, "cell_size": {CellSize: [2]float64{0, 1}}, "terrain.height_scale": {HeightScale: math.Inf(1)},
		"heights run from": {HeightScale: 1e6}, "encoding": {Encoding: "rgb"}, "terrain.raw.size": {Raw: RawLayout{Size: [2]int{-2, -2}}},
	} {
		_, err := files{"a": ascOf(2, 2, inMetres, func(column, _ int) float64 { return 2000 * float64(column) })}.open(t, "a", o)
		wantError(t, err, "a", want)
	}
	wild := func(column, row int) float64 {
		if row == 4 && column%2 == 1 {
			return []float64{math.NaN(), math.Inf(1), math.Inf(-1), 3e38}[column/2]
		}
		return 7
	}
	for name, data := range (files{"a.asc": ascOf(9, 9, inMetres, wild), "a.r32": rawOf[float32](9, 9, binary.LittleEndian, wild)}) {
		wantHeights(t, opened(t, name, data, Options{}), 9, 9, func(_, _ int) float64 { return 7 }, 0)
	}
}
