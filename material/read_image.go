package material

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // the formats that sets come in
	_ "image/png"
	"io"
	"io/fs"
	"math"

	"github.com/scarp3d/scarp/internal/exr"
	"github.com/scarp3d/scarp/internal/parallel"
	_ "golang.org/x/image/bmp" // rarer ones
	"golang.org/x/image/tiff"
	_ "golang.org/x/image/webp" // and the web's
)

// These bound what a header can make the reader allocate.
const (
	maxImageSide  = 16384
	maxImageBytes = math.MaxInt32
)

func readFile(files fs.FS, name string) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // only read from
	if info, err := file.Stat(); err == nil && info.Size() > maxImageBytes {
		return nil, fmt.Errorf("%d bytes is too large for a texture", info.Size())
	}
	return io.ReadAll(io.LimitReader(file, maxImageBytes))
}

func sizeOf(data []byte) (size image.Point, err error) {
	if exr.Is(data) {
		file, err := exr.Open(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return size, err
		}
		size = image.Pt(file.Width, file.Height)
	} else {
		header, _, err := image.DecodeConfig(bytes.NewReader(data))
		if err != nil {
			return size, explain(err)
		}
		size = image.Pt(header.Width, header.Height)
	}
	if min(size.X, size.Y) < 1 {
		return size, errors.New("the image is empty")
	}
	if max(size.X, size.Y) > maxImageSide {
		return size, fmt.Errorf("%dx%d is over the limit of %d texels a side", size.X, size.Y, maxImageSide)
	}
	return size, nil
}

func explain(err error) error {
	switch {
	case errors.Is(err, image.ErrFormat):
		return errors.New("not a PNG, JPEG, TIFF, WebP, BMP or OpenEXR image; convert it to PNG")
	case errors.As(err, new(tiff.UnsupportedError)):
		return fmt.Errorf("%w; save it as 16-bit PNG or as OpenEXR", err)
	case errors.As(err, new(tiff.FormatError)):
		return fmt.Errorf("the image is truncated or damaged, or keeps its channels in separate planes: %w", err)
	}
	return fmt.Errorf("the image is truncated or damaged: %w", err)
}

// countTexels returns 0 for a file that cannot be read.
func countTexels(files fs.FS, name string) int {
	data, _ := readFile(files, name)
	size, err := sizeOf(data)
	if err != nil {
		return 0
	}
	return size.X * size.Y
}

// readImage returns an image as a [Set] holds it in some role. Its notes continue a sentence that starts with the name.
func readImage(files fs.FS, name string, r role) (img image.Image, notes []string, err error) {
	data, err := readFile(files, name)
	if err != nil {
		return nil, nil, err
	}
	if _, err := sizeOf(data); err != nil {
		return nil, nil, err
	}
	if exr.Is(data) {
		return readEXR(data, r)
	}
	img, format, err := image.Decode(parallel.Yielding(bytes.NewReader(data)))
	if err != nil {
		return nil, nil, explain(err)
	}
	if format == "webp" {
		img = fromVideoRange(img)
	}
	return img, nil, nil
}

// fromVideoRange converts a lossy WebP. Its black is 16 and its white 235, where package image expects JPEG's 0 and 255.
func fromVideoRange(img image.Image) image.Image {
	source, _ := img.(*image.YCbCr)
	translucent, _ := img.(*image.NYCbCrA)
	if translucent != nil {
		source = &translucent.YCbCr
	}
	if source == nil {
		return img
	}
	stretch := func(value uint8, zero, span, newZero float32) uint8 {
		return uint8(min(max((float32(value)-zero)*255/span+newZero+0.5, 0), 255))
	}
	out := image.NewNRGBA(source.Rect)
	for y := out.Rect.Min.Y; y < out.Rect.Max.Y; y++ {
		for x := out.Rect.Min.X; x < out.Rect.Max.X; x++ {
			in, c := source.YCbCrAt(x, y), color.NRGBA{A: 255}
			c.R, c.G, c.B = color.YCbCrToRGB(stretch(in.Y, 16, 219, 0), stretch(in.Cb, 128, 224, 128), stretch(in.Cr, 128, 224, 128))
			if translucent != nil {
				c.A = translucent.A[translucent.AOffset(x, y)]
			}
			out.SetNRGBA(x, y, c)
		}
	}
	return out
}
