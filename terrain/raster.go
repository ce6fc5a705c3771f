package terrain

import (
	"context"
	"image"
)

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
