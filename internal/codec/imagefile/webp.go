package imagefile

import (
	"image"
	"image/color"
)

// fromVideoRange expands a lossy WebP to full range. WebP uses video-range YCbCr (luma 16 to 235), but package image assumes
// JPEG's 0 to 255.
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
