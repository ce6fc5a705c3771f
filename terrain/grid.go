package terrain

import (
	"context"
	"image"

	"github.com/scarp3d/scarp/internal/heightfield"
)

// Grid is a rectangle of height samples, in any unit, either in memory or paged from a [Raster].
// A sample that is NaN is nodata, and the cells around it are a hole.
//
// Any number of goroutines may use a grid at once, except while one edits it.
type Grid heightfield.Grid

func (g *Grid) data() *heightfield.Grid { return (*heightfield.Grid)(g) }

// Raster is a source of height samples that is read a piece at a time, such as a file that is larger than memory.
// [OpenGrid] makes a grid of one.
type Raster interface {
	// Levels returns the size in samples of the raster itself, and then of any overviews, each smaller than the last.
	// All cover the same area, as a GeoTIFF's do: sample i of a level that is w wide
	// lies at (i + 0.5) * W/w - 0.5 in a raster that is W wide.
	Levels() []image.Point

	// Read fills values with an area of a level, in rows from north to south, with NaN where there is no data.
	// The area lies within the level. Read is called from several goroutines at once, and again later if it fails.
	Read(ctx context.Context, level int, area image.Rectangle, values []float32) error
}

// NewGrid makes a grid of values in rows from north to south, each from west to east.
// There may be from 2x2 to 100 million of them. The grid keeps the slice, which only [Grid.Edit] may change afterwards.
func NewGrid(width, height int, values []float32) (*Grid, error) {
	g, err := heightfield.NewGrid(width, height, values)
	return (*Grid)(g), err
}

// OpenGrid makes a grid of a raster. A raster of up to 1025 samples a side is read whole. A larger one is paged, and OpenGrid reads
// only an overview of about that size. If the raster has no such overview, one is made in a pass over its coarsest level.
// Voids of up to 8 samples across are filled.
//
// The context covers the opening only. Once that succeeds the grid owns the raster: see [Grid.Close].
func OpenGrid(ctx context.Context, raster Raster) (*Grid, error) {
	g, err := heightfield.Open(ctx, raster)
	return (*Grid)(g), err
}

// Size returns the number of samples in a row and in a column.
func (g *Grid) Size() (width, height int) { return g.data().Size() }

// Paged reports whether the grid's samples are read as they are needed.
func (g *Grid) Paged() bool { return g.data().Pager() != nil }

// At returns a sample. A paged grid never waits: it interpolates the finest page that it has in memory there.
func (g *Grid) At(column, row int) float32 { return g.data().At(column, row) }

// Summary returns the minimum, the maximum and the mean of the samples. For a paged grid they come from an overview
// of at most 1025 samples a side. Edits only widen the range.
func (g *Grid) Summary() (low, high, mean float64) {
	minValue, maxValue := g.data().Range()
	return float64(minValue), float64(maxValue), g.data().Mean()
}

// Edit replaces the samples of an area with values in rows, and the next frame shows them. NaN cuts a hole.
//
// The cost is proportional to the area, except that a grid in memory is uploaded again in full on its first hole,
// on a height far outside its range, and, if it has more than 2049x2049 samples, on its first edit.
// To avoid the last of these, edit an empty area before the first frame.
// A paged grid keeps its edits in memory and does not modify its raster.
func (g *Grid) Edit(area image.Rectangle, values []float32) error { return g.data().Edit(area, values) }

// Close stops a grid from reading any more, and closes its raster if that is an [io.Closer].
// What it has read stays usable. A grid that was not made of a raster needs no closing.
func (g *Grid) Close() error { return g.data().Close() }
