package generate

import (
	"slices"

	"github.com/scarp3d/scarp/internal/parallel"
)

// heightField is a square grid of heights that covers the whole map. Its outer samples lie on the map's edges.
type heightField struct {
	size    int       // samples along a side
	heights []float32 // metres, row-major; columns run along world x, and rows along z
}

func newHeightField(n int) heightField { return heightField{n, make([]float32, n*n)} }

func (f heightField) clone() heightField { return heightField{f.size, slices.Clone(f.heights)} }

// cell is the distance between samples in metres.
func (f heightField) cell() float32 { return MountainsExtent / float32(f.size-1) }

// position turns a row or column into metres from the map's centre.
func (f heightField) position(i int) float32 { return float32(i)*f.cell() - MountainsExtent/2 }

func (f heightField) clamp(i int) int { return min(max(i, 0), f.size-1) }

func (f heightField) row(y int) []float32 { return f.heights[f.clamp(y)*f.size:][:f.size] }

// gradient is the rise per metre along x and z, by central differences.
func (f heightField) gradient(x, y int) (dx, dz float32) {
	x, y = min(max(x, 1), f.size-2), min(max(y, 1), f.size-2)
	i, perRun := y*f.size+x, float32(f.size-1)/(2*MountainsExtent)
	return (f.heights[i+1] - f.heights[i-1]) * perRun, (f.heights[i+f.size] - f.heights[i-f.size]) * perRun
}

func (f heightField) slope(x, y int) float32 { return hypot(f.gradient(x, y)) }

// resampled interpolates the field at n x n samples with Catmull-Rom splines.
func (f heightField) resampled(n int) heightField {
	if n == f.size {
		return f
	}
	type taps struct {
		at     [4]int
		weight [4]float32
	}
	kernel := make([]taps, n)
	for i := range kernel {
		p := float32(i*(f.size-1)) / float32(max(n-1, 1))
		first := floor(p)
		t := p - float32(first)
		kernel[i] = taps{
			[4]int{f.clamp(first - 1), f.clamp(first), f.clamp(first + 1), f.clamp(first + 2)},
			[4]float32{t * (t*(2-t) - 1) / 2, (t*t*(3*t-5) + 2) / 2, t * (t*(4-3*t) + 1) / 2, t * t * (t - 1) / 2},
		}
	}
	out, between := newHeightField(n), make([]float32, f.size)
	for y := range kernel {
		parallel.Yield()
		k := &kernel[y]
		a, b, c, d := f.row(k.at[0]), f.row(k.at[1]), f.row(k.at[2]), f.row(k.at[3])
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
func (f heightField) blurred(passes int) heightField {
	out, between := f.clone(), newHeightField(f.size)
	for range passes {
		parallel.For(f.size, func(y int) {
			above, level, below, dst := out.row(y-1), out.row(y), out.row(y+1), between.row(y)
			left := above[0] + 2*level[0] + below[0]
			middle := left
			for x := range dst {
				next := min(x+1, f.size-1)
				right := above[next] + 2*level[next] + below[next]
				dst[x] = (left + 2*middle + right) / 16
				left, middle = middle, right
			}
		})
		out, between = between, out
	}
	return out
}

// sample interpolates bilinearly at a position in metres from the map's centre.
func (f heightField) sample(x, z float32) float32 {
	last := float32(f.size - 1)
	x, z = saturate(x/MountainsExtent+0.5)*last, saturate(z/MountainsExtent+0.5)*last
	column, row := min(int(x), f.size-2), min(int(z), f.size-2)
	i, u, v := row*f.size+column, x-float32(column), z-float32(row)
	return lerp(lerp(f.heights[i], f.heights[i+1], u), lerp(f.heights[i+f.size], f.heights[i+f.size+1], u), v)
}
