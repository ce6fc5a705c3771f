package raster

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"math/bits"
)

// Kind is a kind of number, by its code in TIFF.
type Kind int

// Kinds of number.
const (
	Unsigned Kind = iota + 1
	Signed
	Float
)

// Type is the form of a sample in a file.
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

// Decode fills values with samples that lie some bytes apart.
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
			values[i] = Sane(math.Float32frombits(uint32(v)))
		case t.Bytes == 8:
			values[i] = Sane(float32(math.Float64frombits(v)))
		case v&0x7c00 == 0x7c00: // a half float's infinity or NaN
			values[i] = Nodata
		default: // the product mends the exponent's bias, and subnormals
			values[i] = math.Float32frombits(uint32(v&0x8000<<16|v&0x7fff<<13)) * 0x1p112
		}
	}
}

// Rows is a file of nothing but rows of samples.
type Rows struct {
	File io.ReaderAt
	Size image.Point
	Type Type
}

// Levels implements [terrain.Raster].
func (r Rows) Levels() []image.Point { return []image.Point{r.Size} }

// Read implements [terrain.Raster].
func (r Rows) Read(ctx context.Context, _ int, area image.Rectangle, values []float32) error {
	run := 1 // rows to a read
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
