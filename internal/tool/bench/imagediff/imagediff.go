// Package imagediff measures how pictures differ, on all cores.
//
// The pictures of one call have the same size, start at the origin, and are opaque sRGB with no padding.
// Except for [FLIP], results are in steps of an 8-bit sRGB value.
package imagediff

import (
	"image"
	"math"
)

// RMS returns the root mean square of the differences in red, green and blue.
func RMS(a, b *image.RGBA) float64 {
	frame := Frame{a, b}
	return math.Sqrt(newPlane(a.Rect.Size(), func(i int) float64 { return meanSquare(frame.errorAt(i)) }).mean())
}

func meanSquare(v [3]float64) float64 { return (v[0]*v[0] + v[1]*v[1] + v[2]*v[2]) / 3 }

// Sharpness returns the root of the gradient energy: the RMS length of the luma's gradient, by forward differences.
// Blur lowers it, and aliasing raises it.
func Sharpness(picture *image.RGBA) float64 {
	size := picture.Rect.Size()
	luma := newPlane(size, func(i int) float64 {
		pixel := picture.Pix[4*i:][:3]
		return rgbToXYZ.apply([3]float64{float64(pixel[0]), float64(pixel[1]), float64(pixel[2])})[1]
	})
	return math.Sqrt(newPlane(size, func(i int) float64 {
		x, y := i%size.X, i/size.X
		across, down := luma.row(y)[min(x+1, size.X-1)]-luma.values[i], luma.row(y + 1)[x]-luma.values[i]
		return across*across + down*down
	}).mean())
}

// Frame is a live picture, and the still that it should look like.
type Frame struct{ Live, Still *image.RGBA }

func (f Frame) errorAt(i int) (e [3]float64) {
	for c := range e {
		e[c] = float64(f.Live.Pix[4*i+c]) - float64(f.Still.Pix[4*i+c])
	}
	return e
}

// Motion returns where a pixel's surface was in the frame before. Pixels' centres are at whole coordinates.
type Motion func(x, y int) (wasX, wasY float64)

// Stationary is the motion that compares each pixel with itself.
func Stationary(x, y int) (wasX, wasY float64) { return float64(x), float64(y) }

// Flicker returns the RMS change of the error between two frames, along the motion. That is the live pictures' change
// less the stills'. The earlier error is sampled bilinearly, and pixels that come from outside the picture are left out.
func Flicker(before, after Frame, motion Motion) float64 {
	size := after.Live.Rect.Size()
	counted := make([]float64, size.X*size.Y)
	squares := newPlane(size, func(i int) float64 {
		x, y := motion(i%size.X, i/size.X)
		if inside := x >= 0 && y >= 0 && x <= float64(size.X-1) && y <= float64(size.Y-1); !inside { // or NaN
			return 0
		}
		change := after.errorAt(i)
		for corner := range 4 {
			column, row := int(x)+corner%2, int(y)+corner/2
			weight := (1 - math.Abs(x-float64(column))) * (1 - math.Abs(y-float64(row)))
			for c, value := range before.errorAt(min(row, size.Y-1)*size.X + min(column, size.X-1)) {
				change[c] -= weight * value
			}
		}
		counted[i] = 1
		return meanSquare(change)
	})
	return math.Sqrt(sum(squares.values) / max(sum(counted), 1))
}
