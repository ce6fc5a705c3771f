// Package heightpng reads heights from PNG images: grey ones of 8 or 16 bits, Terrain-RGB and Terrarium.
package heightpng

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"

	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/dem"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Open reads a file. See [Read].
func Open(path string) (*terrain.Grid, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	grid, err := Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return grid, nil
}

// Read returns the values of a grey image as stored: 0 to 255, or 0 to 65535. The top of the image is north.
// A colour image is accepted if all of its pixels are grey.
func Read(r io.ReaderAt, size int64) (*terrain.Grid, error) {
	img, err := decode(r, size)
	if err != nil {
		return nil, err
	}
	width, height := img.Bounds().Dx(), img.Bounds().Dy()
	values := make([]float32, 0, width*height)
	for y := range height {
		for x := range width {
			c := raster.Stored(img, x, y)
			if c.R != c.G || c.R != c.B {
				return nil, fmt.Errorf("the pixel at %d,%d is coloured; heights must be grey", x, y)
			}
			values = append(values, float32(c.R))
		}
	}
	return terrain.NewGrid(width, height, values)
}

// Decode reads an image in any encoding. Transparent pixels are nodata.
func Decode(r io.ReaderAt, size int64, encoding dem.Encoding) (*dem.Model, error) {
	img, err := decode(r, size)
	if err != nil {
		return nil, err
	}
	return raster.OfImage(img, "PNG", encoding)
}

func decode(r io.ReaderAt, size int64) (image.Image, error) {
	header, err := png.DecodeConfig(io.NewSectionReader(r, 0, size))
	if err != nil {
		return nil, fmt.Errorf("not a PNG image, or a truncated one: %w", err)
	}
	if err := terrain.CheckSize(header.Width, header.Height); err != nil {
		return nil, err
	}
	img, err := png.Decode(bufio.NewReaderSize(io.NewSectionReader(r, 0, size), 1<<20))
	if err != nil {
		return nil, fmt.Errorf("the PNG is truncated or damaged: %w", err)
	}
	return img, nil
}
