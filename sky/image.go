package sky

import (
	"fmt"
	"os"
)

// Image is an equirectangular panorama of radiance. Its top row looks straight up, its middle looks
// north, and east is to the right of that. It never changes.
type Image struct {
	width, height int
	lines         [][]rgbe // in the file's order
	order         scanOrder
	scales        [256]float32 // of a mantissa, for each exponent
}

// rgbe is three mantissas and their common exponent.
type rgbe = [4]byte

// scanOrder says how a file's lines lie in the picture.
type scanOrder struct{ columns, upward, leftward bool }

// Open reads a Radiance .hdr file.
func Open(path string) (*Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	image, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return image, nil
}

// Size returns the image's size in pixels.
func (m *Image) Size() (width, height int) { return m.width, m.height }

// At returns a pixel's linear red, green and blue. The pixel at 0, 0 is the top left one.
func (m *Image) At(x, y int) [3]float32 {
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
