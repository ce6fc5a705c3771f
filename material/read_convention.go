package material

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/codec/plane"
)

// decideConvention goes by a normal map's name, else by the height map, else by the map's own slopes.
func (s *Set) decideConvention(file reading) {
	if s.DirectX = file.kind.directX; file.kind.directX || file.kind.openGL {
		return
	}
	// Chance gives about a hundredth over this many texels. A map's own slopes are the weaker witness.
	const size, leastWithHeights, leastAlone = 256, 0.05, 0.3
	small := func(img image.Image, channel int) plane.Plane { return plane.Of(img, channel)[0].Resized(size, size) }
	green := small(s.Normal, plane.Green)

	// Both measures are positive in OpenGL's convention, where green is high on ground that rises down the image.
	agreement, witness := 0.0, "the slope of the height map"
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
	if math.Abs(agreement) < leastWithHeights {
		// Slopes of any surface have no curl: the change of one along x is that of the other along y.
		red := small(s.Normal, plane.Red)
		witness, agreement = "its own slopes", correlation(size, func(x, y int) (float32, float32) {
			return green.Texel(x+1, y) - green.Texel(x-1, y), red.Texel(x, y-1) - red.Texel(x, y+1)
		})
		if math.Abs(agreement) < leastAlone {
			s.notef("nothing tells the convention of %s; taking it as OpenGL's (green up)", file.file)
			return
		}
	}
	convention := "OpenGL's convention (green up)"
	if s.DirectX = agreement < 0; s.DirectX {
		convention = "DirectX's convention (green down)"
	}
	s.notef("%s is in %s, going by %s", file.file, convention, witness)
}

// correlation is Pearson's, of two values over a square of texels, or 0 if either is constant.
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
