package terrain

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/scarp3d/scarp/terrain/internal/limits"
)

// Grid is a rectangle of height samples, in any unit, either in memory or paged from a [Raster].
// A sample that is NaN is nodata, and the cells around it are a hole.
//
// Any number of goroutines may use a grid at once, except while one edits it.
type Grid struct {
	width, height int
	samples       slab   // or
	pager         *pager // nil
	closer        io.Closer

	low, high float32
	sum       float64
	count     int       // of the samples in the sum
	ranked    []float32 // some of the values, from all over, in order
	holes     bool      // it may have some
	history   history

	bounding sync.Once
	bounds   [][2]float32 // of each block, once a ray has been cast
}

// NewGrid makes a grid of values in rows from north to south, each from west to east.
// It has from 2x2 to 100 million of them, and keeps the slice, which only [Grid.Edit] may change afterwards.
func NewGrid(width, height int, values []float32) (*Grid, error) {
	if err := limits.CheckSize(width, height, limits.InMemory); err != nil {
		return nil, err
	}
	if len(values) != width*height {
		return nil, fmt.Errorf("a %dx%d grid takes %d values, not %d", width, height, width*height, len(values))
	}
	g := &Grid{width: width, height: height, samples: slab{image.Rect(0, 0, width, height), values}}
	if err := g.samples.checkFinite(); err != nil {
		return nil, err
	}
	if err := g.summarise(g.samples); err != nil {
		return nil, err
	}
	g.holes = g.count < len(values)
	return g, nil
}

func (s slab) checkFinite() error {
	for i, value := range s.values {
		if abs(value) > math.MaxFloat32 {
			return fmt.Errorf("the height at column %d, row %d is %v", s.area.Min.X+i%s.area.Dx(), s.area.Min.Y+i/s.area.Dx(), value)
		}
	}
	return nil
}

func (g *Grid) summarise(s slab) error {
	if g.tally(s.values, 1); g.count == 0 {
		return errors.New("the grid has no heights: every sample is nodata")
	}
	g.low, g.high = s.extremes(s.area)
	known := s.values
	if g.count < len(known) {
		known = slices.DeleteFunc(slices.Clone(known), isVoid)
	}
	const ranks, golden = 4096, 0.6180339887 // steps of the golden ratio fall in with no row length
	for i := range ranks {
		_, place := math.Modf(float64(i) * golden)
		g.ranked = append(g.ranked, known[int(place*float64(len(known)))])
	}
	slices.Sort(g.ranked)
	return nil
}

// tally adds values to the mean, or with a sign of -1 takes them out.
func (g *Grid) tally(values []float32, sign int) {
	sum, count := 0.0, 0
	for _, value := range values {
		if !isVoid(value) {
			sum, count = sum+float64(value), count+1
		}
	}
	g.sum, g.count = g.sum+float64(sign)*sum, g.count+sign*count
}

// Size returns the number of samples in a row and in a column.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

func (g *Grid) area() image.Rectangle { return image.Rect(0, 0, g.width, g.height) }

// Paged reports whether the grid's samples are read as they are needed.
func (g *Grid) Paged() bool { return g.pager != nil }

// At returns a sample. A paged grid never waits: it interpolates the finest page that it has there.
func (g *Grid) At(column, row int) float32 {
	if g.pager == nil {
		return g.samples.values[row*g.width+column]
	}
	p := g.pager.finest(image.Pt(min(column, g.width-2), min(row, g.height-2)))
	level := p.key.level()
	if isVoid(p.known.at(column>>level, row>>level)) {
		return nodata
	}
	return p.interpolate(math.Ldexp(float64(column), -level), math.Ldexp(float64(row), -level))
}

// Summary returns the least, the greatest and the mean of the samples. Those of a paged grid are of a level that is
// at most 1025 samples a side. Edits only widen the range.
func (g *Grid) Summary() (low, high, mean float64) {
	return float64(g.low), float64(g.high), min(max(g.sum/float64(max(g.count, 1)), float64(g.low)), float64(g.high))
}

// Close stops a grid from reading any more, and closes its raster if that is an [io.Closer].
// What it has read stays usable. A grid that was not made of a raster needs no closing.
func (g *Grid) Close() error {
	if g.pager != nil {
		g.pager.stop()
	}
	closer := g.closer
	if g.closer = nil; closer == nil {
		return nil
	}
	return closer.Close()
}
