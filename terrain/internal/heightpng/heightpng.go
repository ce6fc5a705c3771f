// Package heightpng reads heights from PNG images: grey ones of 8 or 16 bits, Terrain-RGB and Terrarium.
package heightpng

import (
	"bufio"
	"io"

	"github.com/scarp3d/scarp/internal/codec/imagefile"
	"github.com/scarp3d/scarp/terrain/internal/dem"
	"github.com/scarp3d/scarp/terrain/internal/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Decode reads an image in any encoding. Transparent pixels are nodata.
func Decode(r io.ReaderAt, size int64, encoding dem.Encoding) (*dem.Model, error) {
	_, err := imagefile.Measure(io.NewSectionReader(r, 0, size), size, func(width, height int) error {
		return limits.CheckSize(width, height, limits.InMemory)
	})
	if err != nil {
		return nil, err
	}
	img, _, err := imagefile.Decode(bufio.NewReaderSize(io.NewSectionReader(r, 0, size), 1<<20))
	if err != nil {
		return nil, err
	}
	return raster.OfImage(img, "PNG", encoding)
}
