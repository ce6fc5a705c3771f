// Package cogtest quickly builds cloud-optimised GeoTIFFs (COGs) of any size, for tests and benchmarks.
package cogtest

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/klauspost/compress/zlib"
	"github.com/scarp3d/scarp/internal/parallel"
)

// Tile is the side of a tile in samples.
const Tile = 256

// File returns a BigTIFF of side by side float32 samples in UTM zone 32N, in deflated tiles, with overviews down to one tile.
// The cell size is in metres. An overview evaluates height at the centres of its samples.
//
// Heights repeat every period samples, and side and period must be powers of two. Equal tiles are stored once, so the
// file stays small, but a reader still fetches and decodes each tile separately.
func File(side, period int, cellSize float64, height func(column, row float64) float32) []byte {
	const firstDirectory, directoryBytes = 16, 512 // the first directory's offset, and the space for each directory
	var sides []int
	for s := side; sides == nil || s >= Tile; s /= 2 {
		sides = append(sides, s)
	}
	file := make([]byte, firstDirectory+directoryBytes*len(sides))
	copy(file, "II\x2b\x00\x08\x00\x00\x00\x10")
	for level, s := range sides {
		across, distinct := max(s/Tile, 1), max(min(period, side)>>level/Tile, 1)
		tiles := make([][]byte, distinct*distinct)
		parallel.For(len(tiles), func(i int) {
			tiles[i] = encodeTile(func(x, y int) float32 {
				at := func(sample int) float64 { return math.Mod((float64(sample)+0.5)*float64(side/s)-0.5, float64(period)) }
				return height(at(i%distinct*Tile+x), at(i/distinct*Tile+y))
			})
		})
		starts := make([]uint64, len(tiles))
		for i, data := range tiles {
			starts[i], file = uint64(len(file)), append(file, data...)
		}
		var offsets, lengths []uint64
		for i := range across * across {
			shared := i/across%distinct*distinct + i%across%distinct
			offsets, lengths = append(offsets, starts[shared]), append(lengths, uint64(len(tiles[shared])))
		}

		const short, double, long8 = 3, 12, 16 // TIFF field types
		var entries []byte
		add := func(tag, kind uint16, count int, values any) {
			data, _ := binary.Append(nil, binary.LittleEndian, values)
			if len(data) > 8 {
				file, data = append(file, data...), binary.LittleEndian.AppendUint64(nil, uint64(len(file)))
			}
			entries, _ = binary.Append(entries, binary.LittleEndian, []uint16{tag, kind})
			entries = append(binary.LittleEndian.AppendUint64(entries, uint64(count)), append(data, make([]byte, 8-len(data))...)...)
		}
		// Overview or not, width, height, bits, deflate, grey, floating-point predictor, tile width and height.
		for _, field := range [][2]int{{254, min(level, 1)}, {256, s}, {257, s}, {258, 32}, {259, 8}, {262, 1}, {317, 3}, {322, Tile}, {323, Tile}} {
			add(uint16(field[0]), long8, 1, uint64(field[1]))
		}
		add(324, long8, len(offsets), offsets) // TileOffsets
		add(325, long8, len(lengths), lengths) // TileByteCounts
		add(339, short, 1, uint16(3))          // SampleFormat: floating point
		if level == 0 {
			add(33550, double, 3, []float64{cellSize, cellSize, 0})          // ModelPixelScale
			add(33922, double, 6, []float64{0, 0, 0, 300_000, 5_200_000, 0}) // ModelTiepoint
			// GeoKeyDirectory: a projected system, EPSG:32632, with heights in metres.
			add(34735, short, 16, []uint16{1, 1, 0, 3, 1024, 0, 1, 1, 3072, 0, 1, 32632, 4099, 0, 1, 9001})
		}
		var next uint64
		if level+1 < len(sides) {
			next = uint64(firstDirectory + directoryBytes*(level+1))
		}
		const entryBytes = 20
		directory := append(binary.LittleEndian.AppendUint64(nil, uint64(len(entries)/entryBytes)), entries...)
		copy(file[firstDirectory+directoryBytes*level:], binary.LittleEndian.AppendUint64(directory, next))
	}
	return file
}

// encodeTile applies TIFF's floating-point predictor to a tile, and deflates it.
func encodeTile(height func(x, y int) float32) []byte {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	row := make([]byte, 4*Tile)
	for y := range Tile {
		for x := range Tile {
			bits := math.Float32bits(height(x, y))
			for k := range 4 {
				row[k*Tile+x] = byte(bits >> (24 - 8*k))
			}
		}
		for i := len(row) - 1; i > 0; i-- {
			row[i] -= row[i-1]
		}
		_, _ = w.Write(row) // writing to a bytes.Buffer cannot fail
	}
	_ = w.Close()
	return out.Bytes()
}
