package generate

import (
	"math/bits"

	"github.com/scarp3d/scarp/internal/parallel"
)

// tile is a single-channel square texture that wraps at its edges. Texel (x, y) has its centre at
// ((x+0.5)/size, (y+0.5)/size), in repeats of the tile.
type tile struct {
	size   int       // texels along a side; a power of two
	values []float32 // row-major
}

func newTile(n int) tile { return tile{n, make([]float32, n*n)} }

func (t tile) index(x, y int) int { return y&(t.size-1)*t.size + x&(t.size-1) }

func (t tile) at(x, y int) float32 { return t.values[t.index(x, y)] }

func (t tile) row(y int) []float32 { return t.values[t.index(0, y):][:t.size] }

// coordinates is the inverse of index.
func (t tile) coordinates(i int) (x, y int) {
	return i & (t.size - 1), i >> bits.TrailingZeros(uint(t.size))
}

// centre is where a value lies, in repeats of the tile.
func (t tile) centre(x, y int) (u, v float32) {
	step := 1 / float32(t.size)
	return (float32(x) + 0.5) * step, (float32(y) + 0.5) * step
}

// sample interpolates bilinearly at a position given in repeats of the tile.
func (t tile) sample(u, v float32) float32 {
	u, v = u*float32(t.size)-0.5, v*float32(t.size)-0.5
	x, y := floor(u), floor(v)
	u, v = u-float32(x), v-float32(y)
	return lerp(lerp(t.at(x, y), t.at(x+1, y), u), lerp(t.at(x, y+1), t.at(x+1, y+1), u), v)
}

// upsampled doubles the tile's size by one step of quadratic B-spline subdivision (Chaikin 1974).
func (t tile) upsampled() tile {
	out, between := newTile(2*t.size), make([]float32, t.size)
	for y := range out.size {
		parallel.Yield()
		near, far, dst := t.row(y/2), t.row(y/2+y%2*2-1), out.row(y)
		for x := range between {
			between[x] = lerp(near[x], far[x], 0.25)
		}
		left := between[t.size-1]
		for x, right := range between {
			dst[(2*x-1)&(out.size-1)], dst[2*x] = lerp(left, right, 0.25), lerp(left, right, 0.75)
			left = right
		}
	}
	return out
}

// downsampled halves the tile's size with a box filter.
func (t tile) downsampled() tile {
	out := newTile(t.size / 2)
	for y := range out.size {
		upper, lower, dst := t.row(2*y), t.row(2*y+1), out.row(y)
		for x := range dst {
			dst[x] = (upper[2*x] + upper[2*x+1] + lower[2*x] + lower[2*x+1]) / 4
		}
	}
	return out
}

// resized returns the tile with side n, without copying if that is its size already.
func (t tile) resized(n int) tile {
	for t.size < n {
		t = t.upsampled()
	}
	for t.size > n {
		t = t.downsampled()
	}
	return t
}

// blurred is a low-pass filter: it downsamples to a number of cells across, and upsamples again.
func (t tile) blurred(cells int) tile { return t.resized(min(cells, t.size)).resized(t.size) }
