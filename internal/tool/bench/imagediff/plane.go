package imagediff

import (
	"image"

	"github.com/scarp3d/scarp/internal/parallel"
)

// plane is one channel of a picture, top row first.
type plane struct {
	width, height int
	values        []float64
}

// newPlane evaluates a function of each pixel's number, on all cores.
func newPlane(size image.Point, value func(i int) float64) plane {
	p := plane{size.X, size.Y, make([]float64, size.X*size.Y)}
	parallel.For(p.height, func(y int) {
		for i := y * p.width; i < (y+1)*p.width; i++ {
			p.values[i] = value(i)
		}
	})
	return p
}

func (p plane) row(y int) []float64 { return p.values[min(max(y, 0), p.height-1)*p.width:][:p.width] }

// convolve applies a separable filter, whose two kernels have odd lengths. Pixels beyond the border repeat the nearest.
func (p plane) convolve(across, down []float64) plane {
	out := plane{p.width, p.height, make([]float64, len(p.values))}
	parallel.For(p.height, func(y int) {
		margin := len(across) / 2
		padded := make([]float64, p.width+2*margin)
		line := padded[margin:][:p.width]
		for k, weight := range down {
			for x, value := range p.row(y + k - len(down)/2) {
				line[x] += weight * value
			}
		}
		for x := range margin {
			padded[x], padded[margin+p.width+x] = line[0], line[p.width-1]
		}
		row := out.row(y)
		for k, weight := range across {
			for x, value := range padded[k:][:p.width] {
				row[x] += weight * value
			}
		}
	})
	return out
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

func (p plane) mean() float64 { return sum(p.values) / float64(len(p.values)) }
