package sky

import (
	"fmt"
	"math"

	"github.com/chewxy/math32"
)

// Image is an immutable equirectangular panorama of radiance. Its top row faces straight up, its centre faces north, and east is
// to the right of that.
type Image struct {
	width, height int
	planes        [3][]float32 // red, green and blue

	// If planes is unset, these hold a Radiance file's RGBE pixels, which take a third of the memory.
	lines  [][]rgbe
	order  scanOrder
	scales [256]float32 // the factor on the mantissas, for each exponent
}

// rgbe is three mantissas and their shared exponent (Ward, "Real Pixels", 1991).
type rgbe = [4]byte

// scanOrder is the orientation of a Radiance file's scan lines.
type scanOrder struct{ columns, upward, leftward bool }

func checkSize(width, height int) error {
	const maxSide, maxPixels = 1 << 15, 1 << 28
	if min(width, height) < 1 || max(width, height) > maxSide || width*height > maxPixels {
		return fmt.Errorf("%dx%d pixels is outside the limits of 1 to %d a side and %d in all", width, height, maxSide, maxPixels)
	}
	return nil
}

// NewImage makes an image from a copy of some linear colours, top row first. Negative values count as 0.
func NewImage(width, height int, pixels [][3]float32) (*Image, error) {
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	if len(pixels) != width*height {
		return nil, fmt.Errorf("an image of %dx%d has %d pixels, not %d", width, height, width*height, len(pixels))
	}
	var planes [3][]float32
	for channel := range planes {
		planes[channel] = make([]float32, len(pixels))
		for i, p := range pixels {
			planes[channel][i] = p[channel]
		}
	}
	return imageOfPlanes(width, height, planes)
}

func imageOfPlanes(width, height int, planes [3][]float32) (*Image, error) {
	const largestHalf = 65504 // replaces infinity, which is how a half-float file stores a brighter sun
	for _, plane := range planes {
		for i, value := range plane {
			switch {
			case math32.IsNaN(value):
				return nil, fmt.Errorf("the pixel at %d,%d is not a number", i%width, i/width)
			case value > math.MaxFloat32:
				plane[i] = largestHalf
			case value < 0:
				plane[i] = 0
			}
		}
	}
	return &Image{width: width, height: height, planes: planes}, nil
}

// Size returns the image's size in pixels.
func (m *Image) Size() (width, height int) { return m.width, m.height }

// At returns a pixel's linear red, green and blue. The pixel at 0, 0 is the top left one.
func (m *Image) At(x, y int) [3]float32 {
	if m.lines == nil {
		i := y*m.width + x
		return [3]float32{m.planes[0][i], m.planes[1][i], m.planes[2][i]}
	}
	if m.order.leftward {
		x = m.width - 1 - x
	}
	if m.order.upward {
		y = m.height - 1 - y
	}
	if m.order.columns {
		x, y = y, x
	}
	p := m.lines[y][x]
	scale := m.scales[p[3]]
	return [3]float32{float32(p[0]) * scale, float32(p[1]) * scale, float32(p[2]) * scale}
}
