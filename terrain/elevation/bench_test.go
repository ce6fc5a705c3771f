package elevation

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"testing"

	"golang.org/x/image/tiff"
)

// BenchmarkOpen reads each format at two sizes, to show that cost grows in step with size.
func BenchmarkOpen(b *testing.B) {
	ground := func(column, row int) float64 {
		return math.Round(2000 + 900*math.Sin(float64(column)/47)*math.Cos(float64(row)/31))
	}
	for _, side := range []int{1024, 3238} {
		img := image.NewGray16(image.Rect(0, 0, side, side))
		for i := range side * side {
			img.SetGray16(i%side, i/side, color.Gray16{uint16(ground(i%side, i/side))})
		}
		var deflated bytes.Buffer
		must(0, tiff.Encode(&deflated, img, &tiff.Options{Compression: tiff.Deflate}))
		all := files{
			"a.tif": deflated.Bytes(), "a.png": pngOf(img), "a.asc": ascOf(side, side, inMetres, ground),
			"a.zip": zipOf(files{"N42E001.hgt": rawOf[int16](side, side, binary.BigEndian, ground)}),
		}
		for _, name := range slices.Sorted(maps.Keys(all)) {
			b.Run(fmt.Sprintf("%s/%d", name, side), func(b *testing.B) {
				for b.Loop() {
					must(all.open(b, name, Options{}))
				}
			})
		}
	}
}
