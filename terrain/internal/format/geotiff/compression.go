package geotiff

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"
)

const (
	uncompressed   = 1
	jpegCompressed = 7
	packBits       = 32773
)

// compressions maps the values of the Compression tag to decoders. decompress fills out from data, and is nil for unsupported
// kinds.
var compressions = map[uint64]struct {
	name       string
	decompress func(out, data []byte) error
}{
	uncompressed: {"uncompressed", func(out, data []byte) error { return readFull(out, bytes.NewReader(data)) }},
	5:            {"LZW", func(out, data []byte) error { return readFull(out, lzw.NewReader(bytes.NewReader(data), lzw.MSB, 8)) }},
	8:            {"deflate", inflate},
	32946:        {"deflate", inflate},
	50000:        {"zstd", decompressZstd},
	packBits:     {"PackBits", unpackBits},

	jpegCompressed: {name: "JPEG"}, // see decompressJPEG

	2: {name: "CCITT RLE"}, 3: {name: "CCITT Group 3"}, 4: {name: "CCITT Group 4"}, 6: {name: "old-style JPEG"}, 34712: {name: "JPEG 2000"},
	34887: {name: "LERC"}, 34925: {name: "LZMA"}, 50001: {name: "WebP"}, 50002: {name: "JPEG XL"}, 52546: {name: "JPEG XL"},
}

func readFull(out []byte, r io.Reader) error {
	_, err := io.ReadFull(r, out)
	return err
}

// readFullChecked also reads past the end of the data, so that the decompressor verifies its checksum.
func readFullChecked(out []byte, r io.Reader) error {
	if err := readFull(out, r); err != nil {
		return err
	}
	if _, err := r.Read(make([]byte, 1)); err != io.EOF {
		return err
	}
	return nil
}

func inflate(out, data []byte) error {
	r, err := newInflater(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return readFullChecked(out, r)
}

func decompressZstd(out, data []byte) error {
	const maxWindow = 1 << 27
	r, err := zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer r.Close()
	return readFullChecked(out, r)
}

func unpackBits(out, data []byte) error {
	for len(out) > 0 {
		if len(data) < 2 {
			return io.ErrUnexpectedEOF
		}
		switch n := int(int8(data[0])); {
		case n >= 0: // n+1 literal bytes
			end := min(n+2, len(data))
			out, data = out[copy(out, data[1:end]):], data[end:]
		case n == -128:
			data = data[1:]
		default: // one byte, repeated 1-n times
			out, data = out[copy(out, bytes.Repeat(data[1:2], 1-n)):], data[2:]
		}
	}
	return nil
}

// decompressJPEG fills out with a block of the given size in pixels. It first inserts the JPEG tables that all blocks share.
func (l *layout) decompressJPEG(out, data []byte, size image.Point) error {
	const marker = 2 // the length of the markers that start and end a JPEG stream
	if len(l.jpegTables) > 2*marker && len(data) > marker {
		data = slices.Concat(l.jpegTables[:len(l.jpegTables)-marker], data[marker:])
	}
	header, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return err
	}
	if header.Width != size.X || header.Height < size.Y || header.Height > l.block.Y {
		return errors.New("its JPEG has another size")
	}
	img, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return err
	}
	for i := range size.X * size.Y {
		var c color.RGBA
		if m, ok := img.(*image.YCbCr); !ok {
			c = color.RGBAModel.Convert(img.At(i%size.X, i/size.X)).(color.RGBA)
		} else if stored := m.YCbCrAt(i%size.X, i/size.X); l.photometric == colourYCbCr {
			c.R, c.G, c.B = color.YCbCrToRGB(stored.Y, stored.Cb, stored.Cr)
		} else {
			c.R, c.G, c.B = stored.Y, stored.Cb, stored.Cr
		}
		copy(out[i*l.bandsPerBlock():][:l.bandsPerBlock()], []byte{c.R, c.G, c.B})
	}
	return nil
}
