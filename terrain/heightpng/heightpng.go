// Package heightpng reads heights from greyscale PNG images of 8 or 16 bits.
package heightpng

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"

	"github.com/scarp3d/scarp/terrain"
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

// Read returns the values as stored: 0 to 255, or 0 to 65535. The top of the image is north.
// A colour image is accepted if all of its pixels are grey.
func Read(r io.ReaderAt, size int64) (*terrain.Grid, error) {
	header, err := png.DecodeConfig(io.NewSectionReader(r, 0, size))
	if err != nil {
		return nil, fmt.Errorf("not a PNG image, or a truncated one: %w", err)
	}
	if err := terrain.CheckSize(header.Width, header.Height); err != nil {
		return nil, err
	}
	img, err := png.Decode(io.NewSectionReader(r, 0, size))
	if err != nil {
		return nil, fmt.Errorf("the PNG is truncated or damaged: %w", err)
	}
	values := make([]float32, 0, header.Width*header.Height)
	for y := range header.Height {
		for x := range header.Width {
			red, green, blue := stored(img, x, y)
			if red != green || red != blue {
				return nil, fmt.Errorf("the pixel at %d,%d is coloured; heights must be grey", x, y)
			}
			values = append(values, float32(red))
		}
	}
	return terrain.NewGrid(header.Width, header.Height, values)
}

// stored returns a pixel's channels at the file's depth, not multiplied by alpha.
func stored(img image.Image, x, y int) (red, green, blue uint16) {
	switch m := img.(type) {
	case *image.Gray16:
		grey := m.Gray16At(x, y).Y
		return grey, grey, grey
	case *image.RGBA64:
		c := m.RGBA64At(x, y)
		return c.R, c.G, c.B
	case *image.NRGBA64:
		c := m.NRGBA64At(x, y)
		return c.R, c.G, c.B
	}
	c := color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
	return uint16(c.R), uint16(c.G), uint16(c.B)
}
