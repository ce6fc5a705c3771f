package exr

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/half"
	"github.com/scarp3d/scarp/internal/parallel"
)

// block is the rows that are compressed together. Unpacked, each row holds one channel after another.
type block struct {
	channels      []channel
	width, height int
}

func (b block) size() int { return b.width * b.height * pixelBytes(b.channels) }

// row returns one row of one channel within the unpacked bytes.
func (b block) row(raw []byte, channel, y int) []byte {
	start := b.width * (y*pixelBytes(b.channels) + pixelBytes(b.channels[:channel]))
	return raw[start:][:b.width*b.channels[channel].bytes()]
}

// Read returns the values of some channels, each with its top row first. A uint is rounded to a float.
func (f *File) Read(names ...string) ([][]float32, error) {
	indexes := make([]int, len(names))
	for i, name := range names {
		indexes[i] = slices.Index(f.Channels, name)
		if indexes[i] < 0 {
			return nil, fmt.Errorf("there is no channel %q, only %s", name, strings.Join(f.Channels, ", "))
		}
	}
	chunks, err := f.chunks()
	if err != nil {
		return nil, err
	}
	planes := make([][]float32, len(names))
	for i := range planes {
		planes[i] = make([]float32, f.Width*f.Height)
	}
	errs := make([]error, len(chunks))
	parallel.For(len(chunks), func(chunk int) {
		top := chunk * f.codec.rows
		b := f.blockAt(top)
		var raw []byte
		raw, errs[chunk] = f.unpack(b, chunks[chunk])
		if errs[chunk] != nil {
			return
		}
		for i, index := range indexes {
			for y := range b.height {
				convert(planes[i][(top+y)*f.Width:][:f.Width], b.row(raw, index, y), f.channels[index].kind)
			}
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return planes, nil
}

func (f *File) bytesAt(offset, count int64) ([]byte, error) {
	if offset < f.table || count > f.size-offset {
		return nil, errDamaged
	}
	data := make([]byte, count)
	if n, err := f.r.ReadAt(data, offset); n < len(data) {
		if err == io.EOF {
			err = errDamaged
		}
		return nil, err
	}
	return data, nil
}

func (f *File) blockAt(top int) block {
	return block{f.channels, f.Width, min(f.codec.rows, f.Height-top)}
}

// chunk is where a block lies in the file, compressed.
type chunk struct{ offset, size int64 }

// chunks locates and validates every chunk first, so that no memory is allocated for an image that the file does not contain.
func (f *File) chunks() (chunks []chunk, err error) {
	offsets, err := f.bytesAt(f.table, 8*int64((f.Height+f.codec.rows-1)/f.codec.rows))
	if err != nil {
		return nil, err
	}
	var total int64
	for top := 0; top < f.Height; top += f.codec.rows {
		offset := int64(le.Uint64(offsets[8*len(chunks):]))
		head, err := f.bytesAt(offset, 8)
		if err != nil {
			return nil, err
		}
		c, unpacked := chunk{offset + 8, int64(le.Uint32(head[4:]))}, int64(f.blockAt(top).size())
		total += c.size
		if int(int32(le.Uint32(head))) != f.top+top || c.size > min(unpacked, f.size-c.offset) || unpacked/f.codec.maxRatio > c.size || total > f.size {
			return nil, errDamaged
		}
		chunks = append(chunks, c)
	}
	return chunks, nil
}

func (f *File) unpack(b block, c chunk) ([]byte, error) {
	data, err := f.bytesAt(c.offset, c.size)
	if err != nil || len(data) == b.size() { // a chunk that would not shrink is stored as it is
		return data, err
	}
	return f.codec.unpack(data, b)
}

func convert(values []float32, row []byte, kind uint32) {
	for x := range values {
		switch kind {
		case typeHalf:
			values[x] = half.To(le.Uint16(row[2*x:]))
		case typeFloat:
			values[x] = math.Float32frombits(le.Uint32(row[4*x:]))
		default:
			values[x] = float32(le.Uint32(row[4*x:]))
		}
	}
}
