package terrain

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// The largest grid, by its number of samples and along one side.
const (
	MaxSamples = 100_000_000
	MaxSide    = 1 << 20
)

// Grid is a rectangle of height samples, in any unit. It never changes.
type Grid struct {
	width, height int
	values        []float32
	low, high     float32
	mean          float64
	ranked        []float32 // some of the values, from all over, in order
}

// CheckSize returns an error unless a grid can have this size. Readers call it before they allocate.
func CheckSize(width, height int) error {
	if min(width, height) < 2 {
		return fmt.Errorf("a terrain needs at least 2x2 samples, not %dx%d", width, height)
	}
	if max(width, height) > MaxSide || int64(width)*int64(height) > MaxSamples {
		return fmt.Errorf("%dx%d is over the limit of %d samples, and %d a side", width, height, MaxSamples, MaxSide)
	}
	return nil
}

// NewGrid makes a grid of values in rows from north to south, each from west to east.
// NaN is a hole. It keeps the slice, which must not change afterwards.
func NewGrid(width, height int, values []float32) (*Grid, error) {
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	if len(values) != width*height {
		return nil, fmt.Errorf("a %dx%d grid takes %d values, not %d", width, height, width*height, len(values))
	}
	g := &Grid{width: width, height: height, values: values, low: math.MaxFloat32, high: -math.MaxFloat32}
	count := 0
	for i, value := range values {
		if value != value {
			continue
		}
		count++
		if math.IsInf(float64(value), 0) {
			return nil, fmt.Errorf("the height at column %d, row %d is %v", i%width, i/width, value)
		}
		g.low, g.high = min(g.low, value), max(g.high, value)
		g.mean += float64(value)
	}
	if count == 0 {
		return nil, errors.New("the grid has no heights: every sample is nodata")
	}
	g.mean /= float64(count)
	const ranks, golden = 4096, 0.6180339887 // steps of the golden ratio fall in with no row length
	for i := range ranks {
		_, place := math.Modf(float64(i) * golden)
		if value := values[int(place*float64(len(values)))]; value == value {
			g.ranked = append(g.ranked, value)
		}
	}
	g.ranked = append(g.ranked, float32(g.mean)) // never none
	slices.Sort(g.ranked)
	return g, nil
}

// Size returns the number of samples in a row and in a column.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// At returns a sample.
func (g *Grid) At(column, row int) float32 { return g.values[row*g.width+column] }

// Summary returns the least, the greatest and the mean of the samples.
func (g *Grid) Summary() (low, high, mean float64) { return float64(g.low), float64(g.high), g.mean }

// extended is At with one more sample on every side, in line with the last two, so that a ramp stays a ramp.
func (g *Grid) extended(column, row int) float32 {
	switch {
	case column < 0:
		return 2*g.extended(0, row) - g.extended(1, row)
	case column == g.width:
		return 2*g.extended(column-1, row) - g.extended(column-2, row)
	case row < 0:
		return 2*g.At(column, 0) - g.At(column, 1)
	case row == g.height:
		return 2*g.At(column, row-1) - g.At(column, row-2)
	}
	if value := g.At(column, row); value == value {
		return value
	}
	return float32(g.mean)
}
