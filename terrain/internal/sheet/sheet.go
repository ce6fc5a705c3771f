// Package sheet holds four channels of an image as an sRGB texture does, and resamples them as linear values.
package sheet

import (
	"image"
	"image/draw"
	"sync"

	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/parallel"
)

// Sheet is rows of texels, each three bytes in sRGB's curve and a linear one.
type Sheet struct {
	Size image.Point
	Pix  []uint8
}

type curves struct {
	linear  [256]float32
	encoded [1 << 16]uint8
}

var srgbTables = sync.OnceValue(func() *curves {
	c := new(curves)
	from := 0
	for i := range c.linear {
		c.linear[i] = float32(srgb.Decode(float64(i) / 255))
		for end := min(int(srgb.Decode((float64(i)+0.5)/255)*0xffff)+1, len(c.encoded)); from < end; from++ {
			c.encoded[from] = uint8(i)
		}
	}
	return c
})

func (c *curves) encode(linear float32) uint8 { return c.encoded[uint16(linear*0xffff+0.5)] }

// Blank returns a sheet of zeros.
func Blank() Sheet { return Sheet{image.Pt(1, 1), make([]uint8, 4)} }

// straight copies an image's channels, not multiplied by alpha.
func straight(img image.Image) Sheet {
	bounds := img.Bounds()
	out := image.NewNRGBA(bounds)
	switch m := img.(type) {
	case *image.YCbCr, *image.Gray: // opaque, and far quicker this way
		draw.Draw(&image.RGBA{Pix: out.Pix, Stride: out.Stride, Rect: bounds}, bounds, img, bounds.Min, draw.Src)
	case *image.NRGBA: // drawing these would lose the colours where alpha is 0
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			copy(out.Pix[out.PixOffset(bounds.Min.X, y):][:out.Stride], m.Pix[m.PixOffset(bounds.Min.X, y):])
		}
	case *image.NRGBA64:
		for i := range out.Pix {
			out.Pix[i] = m.Pix[i/out.Stride*m.Stride+i%out.Stride*2]
		}
	default:
		draw.Draw(out, bounds, img, bounds.Min, draw.Src)
	}
	return Sheet{bounds.Size(), out.Pix}
}

// OfColors returns an image's colours, multiplied by their alpha.
func OfColors(img image.Image) Sheet {
	s, c := straight(img), srgbTables()
	for i := 0; i < len(s.Pix); i += 4 {
		if texel := s.Pix[i : i+4]; texel[3] != 255 {
			for k := range 3 {
				texel[k] = c.encode(c.linear[texel[k]] * float32(texel[3]) / 255)
			}
		}
	}
	return s
}

// OfWeights returns an image's channels as four numbers. An opaque image has no fourth,
// and a grey one is the second, with the first as its complement.
func OfWeights(img image.Image) Sheet {
	s, c := straight(img), srgbTables()
	opaque, grey := true, true
	for i := 0; i < len(s.Pix); i += 4 {
		opaque, grey = opaque && s.Pix[i+3] == 255, grey && s.Pix[i] == s.Pix[i+1] && s.Pix[i] == s.Pix[i+2]
	}
	for i := 0; i < len(s.Pix); i += 4 {
		texel := s.Pix[i : i+4]
		if opaque {
			if texel[3] = 0; grey {
				texel[0], texel[2] = 255-texel[1], 0
			}
		}
		for k := range 3 {
			texel[k] = c.encode(float32(texel[k]) / 255)
		}
	}
	return s
}

// Halved returns the next mip.
func (s Sheet) Halved() Sheet {
	return s.Resampled(image.Pt(max(s.Size.X/2, 1), max(s.Size.Y/2, 1)), nil)
}

// Resampled filters the sheet bilinearly into another size. source, unless it is nil, gives the point of this sheet
// for a point of the result, both from 0 to 1. What lies off the sheet is zero.
func (s Sheet) Resampled(size image.Point, source func(u, v float64) (float64, float64)) Sheet {
	if source == nil && size == s.Size {
		return s
	}
	out, c := Sheet{size, make([]uint8, 4*size.X*size.Y)}, srgbTables()
	parallel.For(size.Y, func(y int) {
		// A projection is slow, and nearly straight over a short run.
		const run = 16
		at := func(x int) (u, v float64) {
			if u, v = (float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y); source != nil {
				return source(u, v)
			}
			return u, v
		}
		for start := 0; start < size.X; start += run {
			u0, v0 := at(start)
			u1, v1 := at(start + run)
			for i := range min(run, size.X-start) {
				s.sample(c, u0+(u1-u0)*float64(i)/run, v0+(v1-v0)*float64(i)/run, out.Pix[4*(y*size.X+start+i):][:4])
			}
		}
	})
	return out
}

func (s Sheet) sample(c *curves, u, v float64, texel []uint8) {
	if !(u >= 0 && u <= 1 && v >= 0 && v <= 1) {
		return
	}
	x, y := max(u*float64(s.Size.X)-0.5, 0), max(v*float64(s.Size.Y)-0.5, 0)
	left, top := int(x), int(y)
	right, bottom := min(left+1, s.Size.X-1), min(top+1, s.Size.Y-1)
	across, down := float32(x-float64(left)), float32(y-float64(top))
	upper, lower := s.Pix[4*top*s.Size.X:], s.Pix[4*bottom*s.Size.X:]
	mix := func(a, b, c, d float32) float32 {
		return (a+(b-a)*across)*(1-down) + (c+(d-c)*across)*down
	}
	for k := range 3 {
		texel[k] = c.encode(mix(c.linear[upper[4*left+k]], c.linear[upper[4*right+k]], c.linear[lower[4*left+k]], c.linear[lower[4*right+k]]))
	}
	texel[3] = uint8(mix(float32(upper[4*left+3]), float32(upper[4*right+3]), float32(lower[4*left+3]), float32(lower[4*right+3])) + 0.5)
}
