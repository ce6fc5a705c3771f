// Package imagefile decodes PNG, JPEG, WebP, BMP and TIFF files for every reader that takes images. The formats register with the
// standard package image. Their decoders allocate whatever size a header claims, so call [Measure] before [Decode].
package imagefile

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // these register with package image
	_ "image/png"
	"io"

	"github.com/scarp3d/scarp/internal/parallel"
	_ "golang.org/x/image/bmp" // likewise
	"golang.org/x/image/tiff"
	_ "golang.org/x/image/webp" // likewise
)

// MaxTextureSide is the maximum width and height of a texture file, in texels.
const MaxTextureSide = 16384

// CheckTexture returns an error unless a texture can have this size.
func CheckTexture(width, height int) error {
	if min(width, height) < 1 {
		return errors.New("the image is empty")
	}
	if max(width, height) > MaxTextureSide {
		return fmt.Errorf("%dx%d is over the limit of %d texels a side", width, height, MaxTextureSide)
	}
	return nil
}

// Measure returns an image's size from its header, given the file's length in bytes. It fails if check rejects the size, or if the
// file is too short to hold so many pixels.
func Measure(r io.Reader, length int64, check func(width, height int) error) (image.Point, error) {
	in := buffered(r)
	peeked, _ := in.Peek(headLength) // a shorter file fails below
	var head [headLength]byte
	copy(head[:], peeked)
	header, format, err := image.DecodeConfig(in)
	if err != nil {
		return image.Point{}, friendlyError(err)
	}
	if err := check(header.Width, header.Height); err != nil {
		return image.Point{}, err
	}
	// A valid single-colour WebP file can be any size in 30 bytes, so a large one is limited by its density instead.
	const largeWebP, maxWebPPixelsPerByte = 8192 * 8192, 4096
	if pixels := int64(header.Width) * int64(header.Height); format == "webp" && pixels > max(largeWebP, maxWebPPixelsPerByte*length) {
		return image.Point{}, fmt.Errorf("%dx%d in %d bytes is over the limit of %d pixels a byte for a WebP image larger than 8192x8192", header.Width, header.Height, length, maxWebPPixelsPerByte)
	}
	if float64(header.Width)*float64(header.Height)*minBitsPerPixel(format, head, header.ColorModel)/8 > float64(length) {
		return image.Point{}, fmt.Errorf("the image is truncated or damaged: %d bytes cannot hold %dx%d pixels", length, header.Width, header.Height)
	}
	return image.Pt(header.Width, header.Height), nil
}

const headLength = 26 // enough to include a PNG's bit depth and colour type

// minBitsPerPixel returns a lower bound at the format's best compression. It is 0 for WebP and bilevel TIFF, which have no useful
// bound.
func minBitsPerPixel(format string, head [headLength]byte, model color.Model) float64 {
	const deflateRatio, lzwRatio = 1032, 2560
	bits := 0.0
	switch model {
	case color.Gray16Model:
		bits = 16
	case color.RGBAModel, color.NRGBAModel:
		bits = 24
	case color.RGBA64Model, color.NRGBA64Model:
		bits = 48
	}
	switch format {
	case "png":
		channels := map[byte]float64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[head[25]]
		return channels * float64(head[24]) / deflateRatio
	case "jpeg":
		return 1.0 / 64 // a bit for each block of 8x8
	case "bmp":
		return max(bits, 1)
	case "tiff":
		return bits / lzwRatio
	}
	return 0
}

// Decode returns an image and the name of its format, such as png.
func Decode(r io.Reader) (image.Image, string, error) {
	img, format, err := image.Decode(parallel.Yielding(buffered(r)))
	if err != nil {
		return nil, "", friendlyError(err)
	}
	if format == "webp" {
		img = fromVideoRange(img)
	}
	return img, format, nil
}

// DecodeChecked is [Measure] and then [Decode], for a file of some size in bytes.
func DecodeChecked(r io.ReaderAt, size int64, check func(width, height int) error) (image.Image, error) {
	if _, err := Measure(io.NewSectionReader(r, 0, size), size, check); err != nil {
		return nil, err
	}
	const bufferSize = 1 << 20 // large, since each read may be a request to a server
	img, _, err := Decode(bufio.NewReaderSize(io.NewSectionReader(r, 0, size), bufferSize))
	return img, err
}

// peeker is a reader that package image passes to a decoder without wrapping it.
type peeker interface {
	io.Reader
	Peek(int) ([]byte, error)
}

// buffered keeps a reader's ReadAt, without which the TIFF decoder holds the whole file in memory.
func buffered(r io.Reader) peeker {
	in := bufio.NewReaderSize(r, 1<<16)
	if at, ok := r.(io.ReaderAt); ok {
		return struct {
			*bufio.Reader
			io.ReaderAt
		}{in, at}
	}
	return in
}

func friendlyError(err error) error {
	switch {
	case errors.Is(err, image.ErrFormat):
		return errors.New("not a PNG, JPEG, TIFF, WebP or BMP image, or a truncated one; convert it to PNG")
	case errors.As(err, new(tiff.UnsupportedError)):
		return fmt.Errorf("%w; save it as 16-bit PNG", err)
	case errors.As(err, new(tiff.FormatError)):
		return fmt.Errorf("the image is truncated or damaged, or keeps its channels in separate planes: %w", err)
	}
	return fmt.Errorf("the image is truncated or damaged: %w", err)
}
