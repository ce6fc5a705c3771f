package plane

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"
)

func wantPlane(t *testing.T, got Plane, width, height int, values ...float32) {
	t.Helper()
	if got.Width != width || got.Height != height || !slices.EqualFunc(got.Values, values, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
		t.Errorf("got %v, want %v", got, Plane{width, height, values})
	}
}

func TestOf(t *testing.T) {
	bounds := image.Rect(3, 5, 6, 7)
	const low, deep = 1.0 / 0xff, 1.0 / 0xffff
	for name, c := range map[string]struct {
		img   draw.Image
		color color.Color
		want  [4]float32
	}{
		"grey":          {image.NewGray(bounds), color.Gray{7}, [4]float32{7 * low, 7 * low, 7 * low, 1}},
		"deep grey":     {image.NewGray16(bounds), color.Gray16{258}, [4]float32{258 * deep, 258 * deep, 258 * deep, 1}},
		"colour":        {image.NewRGBA(bounds), color.RGBA{1, 2, 3, 255}, [4]float32{low, 2 * low, 3 * low, 1}},
		"deep colour":   {image.NewRGBA64(bounds), color.RGBA64{1, 2, 300, 0xffff}, [4]float32{deep, 2 * deep, 300 * deep, 1}},
		"alpha":         {image.NewNRGBA(bounds), color.NRGBA{200, 2, 3, 4}, [4]float32{200 * low, 2 * low, 3 * low, 4 * low}},
		"deep alpha":    {image.NewNRGBA64(bounds), color.NRGBA64{900, 2, 3, 4}, [4]float32{900 * deep, 2 * deep, 3 * deep, 4 * deep}},
		"palette":       {image.NewPaletted(bounds, color.Palette{color.Black, color.RGBA{9, 8, 7, 255}}), color.RGBA{9, 8, 7, 255}, [4]float32{9 * low, 8 * low, 7 * low, 1}},
		"palette alpha": {image.NewPaletted(bounds, color.Palette{color.Black, color.NRGBA{200, 8, 7, 51}}), color.NRGBA{200, 8, 7, 51}, [4]float32{200 * low, 8 * low, 7 * low, 0.2}},
	} {
		t.Run(name, func(t *testing.T) {
			c.img.Set(4, 6, c.color)
			part := c.img.(interface {
				SubImage(image.Rectangle) image.Image
			}).SubImage(image.Rect(4, 5, 6, 7))
			planes := Of(part, Red, Green, Blue, Alpha)
			for channel, p := range planes[:Alpha] {
				wantPlane(t, p, 2, 2, 0, 0, c.want[channel], 0)
			}
			wantPlane(t, Filled(planes[Alpha].Texel(0, 1)), 1, 1, c.want[Alpha])
		})
	}
}

func TestAtFiltersAndRepeats(t *testing.T) {
	p := Plane{2, 2, []float32{0, 4, 8, 20}}
	for _, c := range [][3]float64{{0.75, 0.25, 4}, {0.375, 0.25, 1}, {0.5, 0.5, 8}, {0, 0.25, 2}, {0.25, 1, 4}, {-3.25, 7.75, 20}} {
		if got := p.At(c[0], c[1]); got != c[2] {
			t.Errorf("at %g,%g: %g, want %g", c[0], c[1], got, c[2])
		}
	}
}

func TestHalvedAndResized(t *testing.T) {
	p := Plane{4, 2, []float32{0, 2, 4, 6, 8, 10, 12, 22}}
	wantPlane(t, p.Halved(), 2, 1, 5, 11)
	wantPlane(t, p.Halved().Halved(), 1, 1, 8)
	wantPlane(t, Plane{1, 4, []float32{1, 3, 5, 9}}.Halved(), 1, 2, 2, 7)
	wantPlane(t, p.Resized(4, 2), 4, 2, p.Values...)
	wantPlane(t, p.Resized(1, 1), 1, 1, 8)
	wantPlane(t, Plane{2, 1, []float32{0, 4}}.Resized(4, 1), 4, 1, 1, 1, 3, 3)
	wantPlane(t, Filled(3).Resized(3, 1), 3, 1, 3, 3, 3)
	wantPlane(t, Plane{5, 1, []float32{10, 0, 0, 0, 5}}.Resized(2, 1), 2, 1, 4, 2)
}
