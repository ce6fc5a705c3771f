// Package heightpng reads heights from PNG images: grey ones of 8 or 16 bits, Terrain-RGB and Terrarium.
package heightpng

import (
	"bufio"
	"fmt"
	"image/png"
	"io"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/terrain/internal/dem"
	"github.com/scarp3d/scarp/terrain/internal/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Decode reads an image in any encoding. Transparent pixels are nodata.
func Decode(r io.ReaderAt, size int64, encoding dem.Encoding) (*dem.Model, error) {
	header, err := png.DecodeConfig(io.NewSectionReader(r, 0, size))
	if err != nil {
		return nil, fmt.Errorf("not a PNG image, or a truncated one: %w", err)
	}
	if err := limits.CheckSize(header.Width, header.Height, limits.InMemory); err != nil {
		return nil, err
	}
	// The decoder allocates the whole image before it finds that the data is missing.
	var form [2]byte // the bits of a channel, and the colour type
	if _, err := r.ReadAt(form[:], 24); err != nil {
		return nil, err
	}
	channels := map[byte]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[form[1]]
	if int64(header.Width)*int64(header.Height)*channels*int64(form[0])/8/limits.DeflateRatio > size {
		return nil, fmt.Errorf("the PNG is truncated or damaged: %d bytes cannot hold %dx%d pixels", size, header.Width, header.Height)
	}
	img, err := png.Decode(parallel.Yielding(bufio.NewReaderSize(io.NewSectionReader(r, 0, size), 1<<20)))
	if err != nil {
		return nil, fmt.Errorf("the PNG is truncated or damaged: %w", err)
	}
	return raster.OfImage(img, "PNG", encoding)
}
