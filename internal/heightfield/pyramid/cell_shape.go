package pyramid

import (
	"math"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/internal/heightfield"
)

// cellShape describes the surface within one cell.
type cellShape struct {
	middle    float32 // the height of its middle above its north-west sample, in metres
	curvature float32 // the largest second derivative in any direction, in metres per cell squared
	maxSlope  float32 // rise over run
	// maxCosine is the cosine of the gentlest slope: the largest factor from a vertical distance to one along the normal.
	maxCosine float32
}

// A bicubic cell's slope and curvature are measured at four points only. To bound the slope over the whole cell,
// the measured slope and the curvature in cell sizes are multiplied by these factors and added.
const (
	SlopeMargin     = 1.5
	CurvatureMargin = 2.0
)

// Catmull-Rom's weights: for the value halfway along a cell, and for the value and its two derivatives at 1/4 and 3/4.
var (
	halfway       = [4]float32{-1.0 / 16, 9.0 / 16, 9.0 / 16, -1.0 / 16}
	quarterValue  = [2][4]float32{{-9.0 / 128, 111.0 / 128, 29.0 / 128, -3.0 / 128}, {-3.0 / 128, 29.0 / 128, 111.0 / 128, -9.0 / 128}}
	quarterSlope  = [2][4]float32{{-3.0 / 32, -31.0 / 32, 39.0 / 32, -5.0 / 32}, {5.0 / 32, -39.0 / 32, 31.0 / 32, 3.0 / 32}}
	quarterSecond = [2][4]float32{{1.25, -2.75, 1.75, -0.25}, {-0.25, 1.75, -2.75, 1.25}}
)

func dot(a, b [4]float32) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] }

func weigh(a, w *[4]float32) float32 { return a[0]*w[0] + a[1]*w[1] + a[2]*w[2] + a[3]*w[3] }

// column4 is a value for each row of a stencil.
type column4 struct{ a, b, c, d float32 }

func (c column4) weigh(w *[4]float32) float32 { return c.a*w[0] + c.b*w[1] + c.c*w[2] + c.d*w[3] }

func (s *Surface) measureCell(column, row int) cellShape {
	var h [4][4]float32 // the stencil, relative to the cell's north-west sample
	origin, flat := s.At(column, row), true
	for j := range h {
		samples := s.row(row + j - 1)[column:][:4]
		r := &h[j]
		r[0], r[1], r[2], r[3] = samples[0]-origin, samples[1]-origin, samples[2]-origin, samples[3]-origin
		flat = flat && r[0] == 0 && r[1] == 0 && r[2] == 0 && r[3] == 0
	}
	switch {
	case flat:
		return cellShape{maxCosine: 1}
	case s.interpolation == heightfield.Bilinear:
		return s.measureBilinearCell(h[1][2], h[2][1], h[2][2])
	}

	// Each row of weights is applied to the four rows of the stencil. In WebAssembly it pays to keep the sums out of arrays.
	alongRows := func(w *[4]float32) column4 {
		return column4{weigh(&h[0], w), weigh(&h[1], w), weigh(&h[2], w), weigh(&h[3], w)}
	}
	shape := cellShape{middle: alongRows(&halfway).weigh(&halfway)}
	minSquared, maxSquared := float32(math.MaxFloat32), float32(0) // of the slope
	for across := range 2 {
		value, slope, second := alongRows(&quarterValue[across]), alongRows(&quarterSlope[across]), alongRows(&quarterSecond[across])
		for down := range 2 {
			x, z := slope.weigh(&quarterValue[down])/s.CellSize[0], value.weigh(&quarterSlope[down])/s.CellSize[1]
			minSquared, maxSquared = lesser(minSquared, x*x+z*z), greater(maxSquared, x*x+z*z)
			xx, zz, xz := second.weigh(&quarterValue[down]), value.weigh(&quarterSecond[down]), slope.weigh(&quarterSlope[down])
			shape.curvature = greater(greater(shape.curvature, abs(xx+zz)/2+abs(xz)), greater(abs(xx), abs(zz)))
		}
	}
	const maxDistance = 0.36 // cells: no point is farther than sqrt(2)/4 from one of the four that were measured
	minSlope := greater(sqrt(minSquared)-maxDistance*shape.curvature/lesser(s.CellSize[0], s.CellSize[1]), 0)
	shape.maxSlope, shape.maxCosine = sqrt(maxSquared), 1/sqrt(1+minSlope*minSlope)
	return shape
}

// measureBilinearCell takes the heights of three corners above the north-west one.
func (s *Surface) measureBilinearCell(east, south, southEast float32) cellShape {
	slopeRange := func(a, b, run float32) (low, high float32) {
		if a*b > 0 {
			low = min(math32.Abs(a), math32.Abs(b)) / run
		}
		return low, max(math32.Abs(a), math32.Abs(b)) / run
	}
	minX, maxX := slopeRange(east, southEast-south, s.CellSize[0])
	minZ, maxZ := slopeRange(south, southEast-east, s.CellSize[1])
	return cellShape{
		middle:    (east + south + southEast) / 4,
		curvature: math32.Abs(southEast - east - south),
		maxSlope:  sqrt(maxX*maxX + maxZ*maxZ),
		maxCosine: 1 / sqrt(1+minX*minX+minZ*minZ),
	}
}
