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

func (s *Surface) measureCell(column, row int) cellShape {
	var h [4][4]float32 // the stencil, relative to the cell's north-west sample
	origin, flat := s.At(column, row), true
	for j := range h {
		samples := s.row(row + j - 1)[column:][:4]
		h[j] = [4]float32{samples[0] - origin, samples[1] - origin, samples[2] - origin, samples[3] - origin}
		flat = flat && h[j] == [4]float32{}
	}
	switch {
	case flat:
		return cellShape{maxCosine: 1}
	case s.interpolation == heightfield.Bilinear:
		return s.measureBilinearCell(h[1][2], h[2][1], h[2][2])
	}

	var rowMiddles [4]float32
	for j := range h {
		rowMiddles[j] = dot(h[j], halfway)
	}
	shape := cellShape{middle: dot(rowMiddles, halfway)}
	minSquared, maxSquared := float32(math.MaxFloat32), float32(0) // of the slope
	for across := range 2 {
		var value, slope, second [4]float32
		for j := range h {
			value[j], slope[j], second[j] = dot(h[j], quarterValue[across]), dot(h[j], quarterSlope[across]), dot(h[j], quarterSecond[across])
		}
		for down := range 2 {
			x, z := dot(slope, quarterValue[down])/s.CellSize[0], dot(value, quarterSlope[down])/s.CellSize[1]
			minSquared, maxSquared = min(minSquared, x*x+z*z), max(maxSquared, x*x+z*z)
			xx, zz, xz := dot(second, quarterValue[down]), dot(value, quarterSecond[down]), dot(slope, quarterSlope[down])
			shape.curvature = max(shape.curvature, math32.Abs(xx), math32.Abs(zz), math32.Abs(xx+zz)/2+math32.Abs(xz))
		}
	}
	const maxDistance = 0.36 // cells: no point is farther than sqrt(2)/4 from one of the four that were measured
	minSlope := max(sqrt(minSquared)-maxDistance*shape.curvature/min(s.CellSize[0], s.CellSize[1]), 0)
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
