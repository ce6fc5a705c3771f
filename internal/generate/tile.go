package generate

import (
	"math/bits"

	"github.com/scarp3d/scarp/internal/parallel"
)

// tile is a square of values that wraps at its edges. Its side, n, is a power of two, and
// value (x, y) lies at ((x+0.5)/n, (y+0.5)/n) of the square.
type tile struct {
	n int
	v []float32
}

func newTile(n int) tile { return tile{n, make([]float32, n*n)} }

func (t tile) index(x, y int) int { return y&(t.n-1)*t.n + x&(t.n-1) }

func (t tile) at(x, y int) float32 { return t.v[t.index(x, y)] }

func (t tile) row(y int) []float32 { return t.v[t.index(0, y):][:t.n] }

// coordinates is the inverse of index.
func (t tile) coordinates(i int) (x, y int) { return i & (t.n - 1), i >> bits.TrailingZeros(uint(t.n)) }

// centre is where a value lies, in repeats of the tile.
func (t tile) centre(x, y int) (u, v float32) {
	step := 1 / float32(t.n)
	return (float32(x) + 0.5) * step, (float32(y) + 0.5) * step
}

// sample interpolates at a position given in repeats of the tile.
func (t tile) sample(u, v float32) float32 {
	u, v = u*float32(t.n)-0.5, v*float32(t.n)-0.5
	x, y := floor(u), floor(v)
	u, v = u-float32(x), v-float32(y)
	return lerp(lerp(t.at(x, y), t.at(x+1, y), u), lerp(t.at(x, y+1), t.at(x+1, y+1), u), v)
}

// doubled refines the tile by one step of quadratic B-spline subdivision.
func (t tile) doubled() tile {
	out, between := newTile(2*t.n), make([]float32, t.n)
	for y := range out.n {
		parallel.Yield()
		near, far, dst := t.row(y/2), t.row(y/2+y%2*2-1), out.row(y)
		for x := range between {
			between[x] = lerp(near[x], far[x], 0.25)
		}
		left := between[t.n-1]
		for x, right := range between {
			dst[(2*x-1)&(out.n-1)], dst[2*x] = lerp(left, right, 0.25), lerp(left, right, 0.75)
			left = right
		}
	}
	return out
}

func (t tile) halved() tile {
	out := newTile(t.n / 2)
	for y := range out.n {
		upper, lower, dst := t.row(2*y), t.row(2*y+1), out.row(y)
		for x := range dst {
			dst[x] = (upper[2*x] + upper[2*x+1] + lower[2*x] + lower[2*x+1]) / 4
		}
	}
	return out
}

// resized returns the tile with side n, which shares t's values if that is t's side already.
func (t tile) resized(n int) tile {
	for t.n < n {
		t = t.doubled()
	}
	for t.n > n {
		t = t.halved()
	}
	return t
}

// blurred keeps only what a tile with the given number of cells across can hold.
func (t tile) blurred(cells int) tile { return t.resized(min(cells, t.n)).resized(t.n) }
