package terrain

import (
	"context"
	"image"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
	"github.com/scarp3d/scarp/internal/settings"
)

// FromFunc returns a terrain of columns x rows samples, cellSize metres apart, whose heights come from a function of x and z.
// NaN is a hole. The function is called from several goroutines at once.
//
// Up to 2049x2049 samples are computed at once. A larger terrain is paged, so the function must keep returning the same heights.
func FromFunc(columns, rows int, cellSize float64, height func(x, z float64) float64) (*Terrain, error) {
	t := New(nil, cellSize, 1)
	if err := settings.Validate("terrain", t); err != nil {
		return nil, err
	}
	if err := limits.CheckSize(columns, rows, limits.Paged); err != nil {
		return nil, err
	}
	grid, err := functionRaster{[]image.Point{{columns, rows}}, cellSize, height}.grid()
	if err != nil {
		return nil, err
	}
	t.Grid = grid
	return t, nil
}

// functionRaster is a [Raster] that samples a function. Its overviews call the function at their own samples, with no filtering.
type functionRaster struct {
	sizes    []image.Point
	cellSize float64
	height   func(x, z float64) float64
}

func (f functionRaster) grid() (*Grid, error) {
	const maxInMemory = 2049 * 2049
	size := f.sizes[0]
	if int64(size.X)*int64(size.Y) <= maxInMemory {
		all := heightfield.NewTile(image.Rectangle{Max: size})
		rect.ForRows(all.Area, func(y int) { f.fill(0, image.Rect(0, y, size.X, y+1), all.Row(0, size.X, y)) })
		return NewGrid(size.X, size.Y, all.Values)
	}
	for max(size.X, size.Y) > heightfield.PageCells {
		size = rect.CeilShift(size, 1)
		f.sizes = append(f.sizes, size)
	}
	return OpenGrid(context.Background(), f)
}

func (f functionRaster) Levels() []image.Point { return f.sizes }

func (f functionRaster) Read(_ context.Context, level int, area image.Rectangle, values []float32) error {
	f.fill(level, area, values)
	return nil
}

func (f functionRaster) fill(level int, area image.Rectangle, values []float32) {
	metres := func(i, size, fullSize int) float64 {
		return (float64(i) - float64(size-1)/2) * (float64(fullSize) / float64(size)) * f.cellSize
	}
	size, full, tile := f.sizes[level], f.sizes[0], heightfield.Tile{Area: area, Values: values}
	for p := range rect.Points(area) {
		values[tile.Index(p.X, p.Y)] = float32(f.height(metres(p.X, size.X, full.X), metres(p.Y, size.Y, full.Y)))
	}
}
