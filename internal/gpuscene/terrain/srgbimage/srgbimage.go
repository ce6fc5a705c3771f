// Package srgbimage holds an image in the layout of an RGBA8 sRGB texture, and resamples it in linear space.
package srgbimage

import (
	"image"
	"image/draw"
	"sync"

	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/parallel"
)

// Image is rows of texels. Each has three sRGB-encoded bytes and a linear alpha.
type Image struct {
	Size image.Point
	Pix  []uint8
}

// tables converts between sRGB bytes and linear values, which index `encoded` as 16-bit unorms.
type tables struct {
	linear  [256]float32
	encoded [1 << 16]uint8
}

var srgbTables = sync.OnceValue(func() *tables {
	c := new(tables)
	from := 0
	for i := range c.linear {
		c.linear[i] = float32(srgb.Decode(float64(i) / 255))
		for end := min(int(srgb.Decode((float64(i)+0.5)/255)*0xffff)+1, len(c.encoded)); from < end; from++ {
			c.encoded[from] = uint8(i)
		}
	}
	return c
})

func (c *tables) encode(linear float32) uint8 { return c.encoded[uint16(linear*0xffff+0.5)] }

// Zero returns an image of one texel that is all zeros.
func Zero() Image { return Image{image.Pt(1, 1), make([]uint8, 4)} }

// straightAlpha copies an image's channels, not premultiplied.
func straightAlpha(img image.Image) Image {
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
	return Image{bounds.Size(), out.Pix}
}

// FromColors returns an image's colours, premultiplied by alpha in linear space.
func FromColors(img image.Image) Image {
	im, c := straightAlpha(img), srgbTables()
	for i := 0; i < len(im.Pix); i += 4 {
		if texel := im.Pix[i : i+4]; texel[3] != 255 {
			for k := range 3 {
				texel[k] = c.encode(c.linear[texel[k]] * float32(texel[3]) / 255)
			}
		}
	}
	return im
}

// FromWeights encodes a splat map's four channels so that sampling the texture returns them unchanged. The fourth weight of an opaque image is 0.
// An opaque grey image gives its value to the second weight, and the complement to the first.
func FromWeights(img image.Image) Image {
	im, c := straightAlpha(img), srgbTables()
	opaque, grey := true, true
	for i := 0; i < len(im.Pix); i += 4 {
		opaque, grey = opaque && im.Pix[i+3] == 255, grey && im.Pix[i] == im.Pix[i+1] && im.Pix[i] == im.Pix[i+2]
	}
	for i := 0; i < len(im.Pix); i += 4 {
		texel := im.Pix[i : i+4]
		if opaque {
			texel[3] = 0
			if grey {
				texel[0], texel[2] = 255-texel[1], 0
			}
		}
		for k := range 3 {
			texel[k] = c.encode(float32(texel[k]) / 255)
		}
	}
	return im
}

// Halved returns the next mip.
func (im Image) Halved() Image {
	return im.Resampled(image.Pt(max(im.Size.X/2, 1), max(im.Size.Y/2, 1)), nil)
}

// Resampled filters the image bilinearly into another size. Unless source is nil, it maps a point of the result
// to a point of this image, both from 0 to 1. Points outside this image give zeros.
func (im Image) Resampled(size image.Point, source func(u, v float64) (float64, float64)) Image {
	if source == nil && size == im.Size {
		return im
	}
	out, c := Image{size, make([]uint8, 4*size.X*size.Y)}, srgbTables()
	parallel.For(size.Y, func(y int) {
		// A map projection is slow to evaluate and nearly linear, so it is interpolated over runs of texels.
		const run = 16
		at := func(x int) (u, v float64) {
			u, v = (float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y)
			if source != nil {
				return source(u, v)
			}
			return u, v
		}
		for start := 0; start < size.X; start += run {
			u0, v0 := at(start)
			u1, v1 := at(start + run)
			for i := range min(run, size.X-start) {
				im.sample(c, u0+(u1-u0)*float64(i)/run, v0+(v1-v0)*float64(i)/run, out.Pix[4*(y*size.X+start+i):][:4])
			}
		}
	})
	return out
}

func (im Image) sample(c *tables, u, v float64, texel []uint8) {
	if !(u >= 0 && u <= 1 && v >= 0 && v <= 1) {
		return
	}
	x, y := max(u*float64(im.Size.X)-0.5, 0), max(v*float64(im.Size.Y)-0.5, 0)
	left, top := int(x), int(y)
	right, bottom := min(left+1, im.Size.X-1), min(top+1, im.Size.Y-1)
	across, down := float32(x-float64(left)), float32(y-float64(top))
	upper, lower := im.Pix[4*top*im.Size.X:], im.Pix[4*bottom*im.Size.X:]
	mix := func(a, b, c, d float32) float32 {
		return (a+(b-a)*across)*(1-down) + (c+(d-c)*across)*down
	}
	for k := range 3 {
		texel[k] = c.encode(mix(c.linear[upper[4*left+k]], c.linear[upper[4*right+k]], c.linear[lower[4*left+k]], c.linear[lower[4*right+k]]))
	}
	texel[3] = uint8(mix(float32(upper[4*left+3]), float32(upper[4*right+3]), float32(lower[4*left+3]), float32(lower[4*right+3])) + 0.5)
}
