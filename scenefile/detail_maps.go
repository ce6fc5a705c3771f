package scenefile

import (
	"image"
	"image/draw"
)

func copyRGBA(img image.Image) *image.RGBA {
	out := image.NewRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, out.Rect.Min, draw.Src)
	return out
}

// normaliseToGrey scales each channel to a mean of 128, so that a detail albedo adds its pattern but not its colour.
func normaliseToGrey(img image.Image) image.Image {
	if img == nil {
		return nil
	}
	out := copyRGBA(img)
	for channel := range 3 {
		var sum float64
		for i := channel; i < len(out.Pix); i += 4 {
			sum += float64(out.Pix[i])
		}
		mean := sum / float64(len(out.Pix)/4)
		for i := channel; i < len(out.Pix); i += 4 {
			out.Pix[i] = uint8(min((float64(out.Pix[i])+1)/(mean+1)*128+0.5, 255))
		}
	}
	for i := 3; i < len(out.Pix); i += 4 {
		out.Pix[i] = 255
	}
	return out
}

// flipGreen converts a normal map between the OpenGL and DirectX conventions.
func flipGreen(img image.Image) image.Image {
	if img == nil {
		return nil
	}
	out := copyRGBA(img)
	for i := 1; i < len(out.Pix); i += 4 {
		out.Pix[i] = 255 - out.Pix[i]
	}
	return out
}
