// Package plane holds one channel of a repeating image as floats, and resamples it.
package plane

import (
	"image"
	"image/draw"
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
)

// Plane is a grid of values, top row first, that repeats in both directions.
type Plane struct {
	Width, Height int
	Values        []float32
}

// New returns a plane of zeros.
func New(width, height int) Plane { return Plane{width, height, make([]float32, width*height)} }

// Filled returns a constant plane, which has one texel.
func Filled(value float32) Plane { return Plane{1, 1, []float32{value}} }

// Channels of an image.
const (
	Red = iota
	Green
	Blue
	Alpha
)

// Of returns channels of an image as stored, in 0..1. 16-bit images keep their precision.
func Of(img image.Image, channels ...int) []Plane {
	size := img.Bounds().Size()
	var pix []byte
	var stride, pixelBytes, channelStep, depth int
	switch m := img.(type) {
	case *image.Gray:
		pix, stride, pixelBytes, channelStep, depth = m.Pix, m.Stride, 1, 0, 8
	case *image.Gray16:
		pix, stride, pixelBytes, channelStep, depth = m.Pix, m.Stride, 2, 0, 16
	case *image.NRGBA:
		pix, stride, pixelBytes, channelStep, depth = m.Pix, m.Stride, 4, 1, 8
	case *image.NRGBA64:
		pix, stride, pixelBytes, channelStep, depth = m.Pix, m.Stride, 8, 2, 16
	case *image.RGBA64:
		pix, stride, pixelBytes, channelStep, depth = m.Pix, m.Stride, 8, 2, 16
	case *image.Paletted: // draw.Draw would premultiply it by its alpha
		straight := image.NewNRGBA(m.Rect)
		for i := range size.X * size.Y {
			at := m.Rect.Min.Add(image.Pt(i%size.X, i/size.X))
			straight.Set(at.X, at.Y, m.At(at.X, at.Y))
		}
		return Of(straight, channels...)
	default:
		rgba := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(rgba, rgba.Rect, img, img.Bounds().Min, draw.Src)
		pix, stride, pixelBytes, channelStep, depth = rgba.Pix, rgba.Stride, 4, 1, 8
	}
	planes := make([]Plane, len(channels))
	for i, channel := range channels {
		parallel.Yield()
		p := New(size.X, size.Y)
		if channel == Alpha && channelStep == 0 { // grey images are opaque
			planes[i] = Filled(1)
			continue
		}
		for y := range size.Y {
			row, out := pix[y*stride+channel*channelStep:], p.Values[y*size.X:][:size.X]
			for x := range out {
				if depth == 8 {
					out[x] = float32(row[x*pixelBytes]) * (1.0 / 0xff)
				} else {
					out[x] = float32(int(row[x*pixelBytes])<<8|int(row[x*pixelBytes+1])) * (1.0 / 0xffff)
				}
			}
		}
		planes[i] = p
	}
	return planes
}

func wrap(i, n int) int {
	i %= n
	if i < 0 {
		i += n
	}
	return i
}

// Texel returns the value at any column and row.
func (p Plane) Texel(x, y int) float32 { return p.Values[wrap(y, p.Height)*p.Width+wrap(x, p.Width)] }

// At filters bilinearly, as a GPU does, at coordinates that run from 0 to 1 across the plane.
func (p Plane) At(u, v float64) float64 {
	x, y := u*float64(p.Width)-0.5, v*float64(p.Height)-0.5
	left, top := math.Floor(x), math.Floor(y)
	i, j, s, t := int(left), int(top), float32(x-left), float32(y-top)
	upper := p.Texel(i, j)*(1-s) + p.Texel(i+1, j)*s
	lower := p.Texel(i, j+1)*(1-s) + p.Texel(i+1, j+1)*s
	return float64(upper*(1-t) + lower*t)
}

// Halved returns the next mip level, by a 2x2 box filter. A side of one texel stays one.
func (p Plane) Halved() Plane {
	out := New(max(p.Width/2, 1), max(p.Height/2, 1))
	right, down := min(p.Width-1, 1), min(p.Height-1, 1)*p.Width
	for y := range out.Height {
		for x := range out.Width {
			i := 2*y*p.Width + 2*x
			out.Values[y*out.Width+x] = (p.Values[i] + p.Values[i+right] + p.Values[i+down] + p.Values[i+down+right]) / 4
		}
	}
	return out
}

// Resized returns the plane at another size, or the plane itself if it has that size. It magnifies bilinearly, and minifies with a
// box filter.
func (p Plane) Resized(width, height int) Plane {
	for p.Width >= 2*width && p.Height >= 2*height && p.Width%2 == 0 && p.Height%2 == 0 {
		p = p.Halved()
	}
	if p.Width != width {
		out, columns := New(width, p.Height), filterTaps(p.Width, width)
		for y := range p.Height {
			from, to := p.Values[y*p.Width:], out.Values[y*width:]
			for _, t := range columns {
				to[t.to] += t.weight * from[t.from]
			}
		}
		p = out
	}
	if p.Height != height {
		out := New(width, height)
		for _, t := range filterTaps(p.Height, height) {
			to := out.Values[t.to*width:]
			for x, value := range p.Values[t.from*width:][:width] {
				to[x] += t.weight * value
			}
		}
		p = out
	}
	return p
}

// tap is the weight of a source row or column in a destination one.
type tap struct {
	from, to int
	weight   float32
}

func filterTaps(from, to int) (taps []tap) {
	ratio := float64(from) / float64(to)
	for i := range to {
		middle, half := (float64(i)+0.5)*ratio, max(ratio, 1)/2 // a box one old texel wide filters bilinearly
		if from == 1 {
			middle = 0.5
		}
		for j := math.Floor(middle - half); j < middle+half; j++ {
			covered := min(j+1, middle+half) - max(j, middle-half)
			taps = append(taps, tap{wrap(int(j), from), i, float32(covered / (2 * half))})
		}
	}
	return taps
}
