package material

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/codec/plane"
)

// detectNormalConvention sets DirectX from the normal map's name, else from its correlation with the height map, else from its own
// curl.
func (s *Set) detectNormalConvention(file mapFile) {
	s.DirectX = file.kind.directX
	if file.kind.directX || file.kind.openGL {
		return
	}
	// Unrelated maps correlate by about 0.01 at this size. The curl test is weaker evidence, so it needs a higher correlation.
	const size, minHeightCorrelation, minCurlCorrelation = 256, 0.05, 0.3
	small := func(img image.Image, channel int) plane.Plane { return plane.Of(img, channel)[0].Resized(size, size) }
	green := small(s.Normal, plane.Green)

	// Both measures are positive in OpenGL's convention, where green is high on ground that rises down the image.
	agreement, evidence := 0.0, "the slope of the height map"
	if s.Height != nil {
		channel := plane.Green
		if s.HeightChannel != ChannelAuto {
			channel = int(s.HeightChannel - ChannelRed)
		}
		heights := small(s.Height, channel)
		agreement = correlation(size, func(x, y int) (float32, float32) {
			return green.Texel(x, y), heights.Texel(x, y+1) - heights.Texel(x, y-1)
		})
	}
	if math.Abs(agreement) < minHeightCorrelation {
		// The gradient of a height field has no curl, so d(green)/dx must match d(red)/dy up to the convention's sign.
		red := small(s.Normal, plane.Red)
		evidence, agreement = "its own slopes", correlation(size, func(x, y int) (float32, float32) {
			return green.Texel(x+1, y) - green.Texel(x-1, y), red.Texel(x, y-1) - red.Texel(x, y+1)
		})
		if math.Abs(agreement) < minCurlCorrelation {
			s.notef("nothing tells the convention of %s; taking it as OpenGL's (green up)", file.file)
			return
		}
	}
	convention := "OpenGL's convention (green up)"
	s.DirectX = agreement < 0
	if s.DirectX {
		convention = "DirectX's convention (green down)"
	}
	s.notef("%s is in %s, going by %s", file.file, convention, evidence)
}

// correlation returns Pearson's correlation of two values over size by size texels, or 0 if either is constant.
func correlation(size int, at func(x, y int) (float32, float32)) float64 {
	var a, b, aa, bb, ab float64
	n := float64(size * size)
	for i := range size * size {
		first, second := at(i%size, i/size)
		p, q := float64(first), float64(second)
		a, b, aa, bb, ab = a+p/n, b+q/n, aa+p*p/n, bb+q*q/n, ab+p*q/n
	}
	const rounding = 1e-10
	if min(aa-a*a, bb-b*b) < rounding {
		return 0
	}
	return (ab - a*b) / math.Sqrt((aa-a*a)*(bb-b*b))
}
