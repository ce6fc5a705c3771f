package heightfield

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/scarp3d/scarp/internal/heightfield/limits"
)

// Grid is a rectangle of height samples, in memory or paged. It is the underlying type of terrain.Grid, which documents the methods that
// the two share. Its fields must stay unexported, or they would join the public API.
type Grid struct {
	width, height int
	samples       Tile      // of a grid in memory
	pager         *Pager    // of a paged grid, or nil
	closer        io.Closer // the raster, or nil

	// A paged grid's statistics are those of its base level.
	low, high    float32
	sum          float64
	count        int // of the samples in the sum
	quantiles    []float32
	mayHaveHoles bool

	history editHistory

	blockRangesOnce sync.Once
	blockRanges     [][2]float32 // the lowest and highest sample of each block; nil until a ray is cast
}

// NewGrid returns a grid in memory, which keeps the slice of values.
func NewGrid(width, height int, values []float32) (*Grid, error) {
	if err := limits.CheckSize(width, height, limits.InMemory); err != nil {
		return nil, err
	}
	if len(values) != width*height {
		return nil, fmt.Errorf("a %dx%d grid takes %d values, not %d", width, height, width*height, len(values))
	}
	g := &Grid{width: width, height: height, samples: Tile{image.Rect(0, 0, width, height), values}}
	if err := g.samples.checkFinite(); err != nil {
		return nil, err
	}
	if err := g.computeStatistics(g.samples); err != nil {
		return nil, err
	}
	g.mayHaveHoles = g.count < len(values)
	return g, nil
}

func (g *Grid) computeStatistics(t Tile) error {
	g.accumulate(t.Values, 1)
	if g.count == 0 {
		return errors.New("the grid has no heights: every sample is nodata")
	}
	g.low, g.high = t.MinMax(t.Area)
	known := t.Values
	if g.count < len(known) {
		known = slices.DeleteFunc(slices.Clone(known), IsNoData)
	}
	// Steps of the golden ratio spread evenly, and do not alias with any length of row.
	const quantiles, golden = 4096, 0.6180339887
	for i := range quantiles {
		_, fraction := math.Modf(float64(i) * golden)
		g.quantiles = append(g.quantiles, known[int(fraction*float64(len(known)))])
	}
	slices.Sort(g.quantiles)
	return nil
}

// accumulate adds values to the sum and the count, or with a sign of -1 removes them.
func (g *Grid) accumulate(values []float32, sign int) {
	sum, count := 0.0, 0
	for _, value := range values {
		if !IsNoData(value) {
			sum, count = sum+float64(value), count+1
		}
	}
	g.sum, g.count = g.sum+float64(sign)*sum, g.count+sign*count
}

// Size returns the number of samples in a row and in a column.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// Area returns the rectangle of all samples.
func (g *Grid) Area() image.Rectangle { return image.Rect(0, 0, g.width, g.height) }

// Cells returns the rectangle of all cells.
func (g *Grid) Cells() image.Rectangle { return image.Rect(0, 0, g.width-1, g.height-1) }

// Samples returns the samples of a grid in memory, for reading only.
func (g *Grid) Samples() Tile { return g.samples }

// Pager returns the pager, or nil if the grid is in memory.
func (g *Grid) Pager() *Pager { return g.pager }

// At returns a sample. A paged grid interpolates the finest page that it has in memory there.
func (g *Grid) At(column, row int) float32 {
	if g.pager == nil {
		return g.samples.Values[row*g.width+column]
	}
	p := g.pager.finestOver(image.Pt(min(column, g.width-2), min(row, g.height-2)))
	level := p.Key.Level()
	if IsNoData(p.Raw.At(column>>level, row>>level)) {
		return NoData
	}
	return p.interpolate(math.Ldexp(float64(column), -level), math.Ldexp(float64(row), -level))
}

// Range returns the lowest and highest sample. Edits only widen it.
func (g *Grid) Range() (low, high float32) { return g.low, g.high }

// Mean returns the mean of the samples, kept within their range despite rounding.
func (g *Grid) Mean() float64 {
	return min(max(g.sum/float64(max(g.count, 1)), float64(g.low)), float64(g.high))
}

// Quantiles returns a sorted subset of the samples, taken evenly from all over the grid when it was made. Edits do not change it.
func (g *Grid) Quantiles() []float32 { return g.quantiles }

// MayHaveHoles reports whether the grid has ever had nodata. It is always true of a paged grid, whose unread pages may have some.
func (g *Grid) MayHaveHoles() bool { return g.mayHaveHoles }

// Close cancels the reading of pages, and closes the raster if that is an [io.Closer].
func (g *Grid) Close() error {
	if g.pager != nil {
		g.pager.cancel(errors.New("its grid has been closed"))
	}
	closer := g.closer
	if closer == nil {
		return nil
	}
	g.closer = nil
	return closer.Close()
}
