package terrain

import (
	"context"
	"image"

	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/terrain/internal/limits"
)

// FromFunc returns a terrain of columns x rows samples, cellSize metres apart, whose height at x and z is a function's.
// NaN is a hole. The function is called from several goroutines at once.
//
// Up to 2049x2049 samples are worked out now. A larger terrain is paged, so the function must go on giving the same heights.
func FromFunc(columns, rows int, cellSize float64, height func(x, z float64) float64) (*Terrain, error) {
	t := New(nil, cellSize, 1)
	if err := settings.Validate("terrain", t); err != nil {
		return nil, err
	}
	err := limits.CheckSize(columns, rows, limits.Paged)
	if err != nil {
		return nil, err
	}
	f := functionRaster{[]image.Point{{columns, rows}}, cellSize, height}
	if int64(columns)*int64(rows) <= readyForEdits {
		all := newSlab(image.Rect(0, 0, columns, rows))
		eachRow(all.area, func(y int) { f.fill(0, slab{image.Rect(0, y, columns, y+1), all.span(0, columns, y)}) })
		t.Grid, err = NewGrid(columns, rows, all.values)
	} else {
		for size := f.sizes[0]; max(size.X, size.Y) > pageCells; f.sizes = append(f.sizes, size) {
			size = roundedUp(size, 1)
		}
		t.Grid, err = OpenGrid(context.Background(), f)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// functionRaster has overviews that call the function at their own samples.
type functionRaster struct {
	sizes  []image.Point
	cell   float64
	height func(x, z float64) float64
}

func (f functionRaster) Levels() []image.Point { return f.sizes }

func (f functionRaster) Read(_ context.Context, level int, area image.Rectangle, values []float32) error {
	f.fill(level, slab{area, values})
	return nil
}

func (f functionRaster) fill(level int, s slab) {
	metres := func(i, size, full int) float64 {
		return (float64(i) - float64(size-1)/2) * (float64(full) / float64(size)) * f.cell
	}
	size, full := f.sizes[level], f.sizes[0]
	for p := range pointsOf(s.area) {
		s.values[s.index(p.X, p.Y)] = float32(f.height(metres(p.X, size.X, full.X), metres(p.Y, size.Y, full.Y)))
	}
}
