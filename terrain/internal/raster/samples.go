package raster

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/internal/codec/half"
)

// Kind is a class of number. Its values are those of TIFF's SampleFormat tag.
type Kind int

// Kinds of number.
const (
	Unsigned Kind = iota + 1
	Signed
	Float
)

// Type is the binary format of a sample.
type Type struct {
	Kind      Kind
	Bytes     int // 1, 2, 4 or 8
	BigEndian bool
}

func (t Type) String() string {
	return fmt.Sprint([...]string{Unsigned: "uint", Signed: "int", Float: "float"}[t.Kind], 8*t.Bytes)
}

// Bits returns the sample at the start of data as an integer.
func (t Type) Bits(data []byte) (v uint64) {
	switch t.Bytes {
	case 1:
		return uint64(data[0])
	case 2:
		v = uint64(binary.LittleEndian.Uint16(data))
	case 4:
		v = uint64(binary.LittleEndian.Uint32(data))
	default:
		v = binary.LittleEndian.Uint64(data)
	}
	if t.BigEndian {
		return bits.ReverseBytes64(v) >> (64 - 8*t.Bytes)
	}
	return v
}

// Decode fills values from data, in which samples start stride bytes apart.
func (t Type) Decode(values []float32, data []byte, stride int) {
	unused := 64 - 8*t.Bytes
	for i := range values {
		v := t.Bits(data[i*stride:])
		switch {
		case t.Kind == Unsigned:
			values[i] = float32(v)
		case t.Kind == Signed:
			values[i] = float32(int64(v<<unused) >> unused)
		case t.Bytes == 4:
			values[i] = FiniteOrNodata(math.Float32frombits(uint32(v)))
		case t.Bytes == 8:
			values[i] = FiniteOrNodata(float32(math.Float64frombits(v)))
		case v&0x7c00 == 0x7c00: // a half float's infinity or NaN
			values[i] = Nodata
		default:
			values[i] = half.To(uint16(v))
		}
	}
}

// Rows is a raster that is read on demand from uncompressed rows of samples, with no header or padding.
type Rows struct {
	File io.ReaderAt
	Size image.Point
	Type Type
}

// Levels implements [terrain.Raster].
func (r Rows) Levels() []image.Point { return []image.Point{r.Size} }

// Read implements [terrain.Raster].
func (r Rows) Read(ctx context.Context, _ int, area image.Rectangle, values []float32) error {
	run := 1 // rows per read; whole rows are contiguous, so about a million samples are read at once
	if area.Dx() == r.Size.X {
		run = max(1<<20/area.Dx(), 1)
	}
	data := make([]byte, min(run, area.Dy())*area.Dx()*r.Type.Bytes)
	for y := 0; y < area.Dy(); y += run {
		part := values[y*area.Dx() : min(y+run, area.Dy())*area.Dx()]
		first := int64(area.Min.Y+y)*int64(r.Size.X) + int64(area.Min.X)
		if err := ReadAt(ctx, r.File, data[:len(part)*r.Type.Bytes], first*int64(r.Type.Bytes)); err != nil {
			return err
		}
		r.Type.Decode(part, data, r.Type.Bytes)
	}
	return nil
}
