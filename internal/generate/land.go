package generate

import (
	"slices"

	"github.com/scarp3d/scarp/internal/parallel"
)

// land is n x n heights in metres over the whole map, with samples on its very edges.
type land struct {
	n int
	h []float32
}

func newLand(n int) land { return land{n, make([]float32, n*n)} }

func (l land) clone() land { return land{l.n, slices.Clone(l.h)} }

// cell is the distance between samples in metres.
func (l land) cell() float32 { return MountainsExtent / float32(l.n-1) }

// position turns a row or column into metres from the map's centre.
func (l land) position(i int) float32 { return float32(i)*l.cell() - MountainsExtent/2 }

func (l land) clamp(i int) int { return min(max(i, 0), l.n-1) }

func (l land) row(y int) []float32 { return l.h[l.clamp(y)*l.n:][:l.n] }

// gradient is the rise per metre along x and z.
func (l land) gradient(x, y int) (dx, dz float32) {
	x, y = min(max(x, 1), l.n-2), min(max(y, 1), l.n-2)
	i, perRun := y*l.n+x, float32(l.n-1)/(2*MountainsExtent)
	return (l.h[i+1] - l.h[i-1]) * perRun, (l.h[i+l.n] - l.h[i-l.n]) * perRun
}

func (l land) slope(x, y int) float32 { return hypot(l.gradient(x, y)) }

// resampled interpolates the land at n x n samples with Catmull-Rom splines.
func (l land) resampled(n int) land {
	if n == l.n {
		return l
	}
	type taps struct {
		at     [4]int
		weight [4]float32
	}
	kernel := make([]taps, n)
	for i := range kernel {
		p := float32(i*(l.n-1)) / float32(max(n-1, 1))
		first := floor(p)
		t := p - float32(first)
		kernel[i] = taps{
			[4]int{l.clamp(first - 1), l.clamp(first), l.clamp(first + 1), l.clamp(first + 2)},
			[4]float32{t * (t*(2-t) - 1) / 2, (t*t*(3*t-5) + 2) / 2, t * (t*(4-3*t) + 1) / 2, t * t * (t - 1) / 2},
		}
	}
	out, between := newLand(n), make([]float32, l.n)
	for y := range kernel {
		parallel.Yield()
		k := &kernel[y]
		a, b, c, d := l.row(k.at[0]), l.row(k.at[1]), l.row(k.at[2]), l.row(k.at[3])
		for x := range between {
			between[x] = a[x]*k.weight[0] + b[x]*k.weight[1] + c[x]*k.weight[2] + d[x]*k.weight[3]
		}
		dst := out.row(y)
		for x := range dst {
			k := &kernel[x]
			dst[x] = between[k.at[0]]*k.weight[0] + between[k.at[1]]*k.weight[1] +
				between[k.at[2]]*k.weight[2] + between[k.at[3]]*k.weight[3]
		}
	}
	return out
}

// blurred applies a 3 x 3 binomial filter a number of times.
func (l land) blurred(passes int) land {
	out, between := l.clone(), newLand(l.n)
	for range passes {
		parallel.For(l.n, func(y int) {
			above, level, below, dst := out.row(y-1), out.row(y), out.row(y+1), between.row(y)
			left := above[0] + 2*level[0] + below[0]
			middle := left
			for x := range dst {
				next := min(x+1, l.n-1)
				right := above[next] + 2*level[next] + below[next]
				dst[x] = (left + 2*middle + right) / 16
				left, middle = middle, right
			}
		})
		out, between = between, out
	}
	return out
}

// sample interpolates linearly at a position in metres from the map's centre.
func (l land) sample(x, z float32) float32 {
	last := float32(l.n - 1)
	x, z = saturate(x/MountainsExtent+0.5)*last, saturate(z/MountainsExtent+0.5)*last
	column, row := min(int(x), l.n-2), min(int(z), l.n-2)
	i, u, v := row*l.n+column, x-float32(column), z-float32(row)
	return lerp(lerp(l.h[i], l.h[i+1], u), lerp(l.h[i+l.n], l.h[i+l.n+1], u), v)
}
