package raster

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp/terrain"
)

// Masked is a raster in which some values are nodata.
type Masked struct {
	terrain.Raster
	Values []float32
}

// Read implements [terrain.Raster].
func (m Masked) Read(ctx context.Context, level int, area image.Rectangle, values []float32) error {
	err := m.Raster.Read(ctx, level, area, values)
	Mask(values, m.Values...)
	return err
}

// Mask turns some values into nodata.
func Mask(values []float32, marks ...float32) {
	if len(marks) == 0 {
		return
	}
	low, high := slices.Min(marks), slices.Max(marks)
	for i, value := range values {
		if value >= low && value <= high && slices.Contains(marks, value) {
			values[i] = Nodata
		}
	}
}

// Mirrored is a raster with its columns, its rows or both in the opposite order.
type Mirrored struct {
	terrain.Raster
	Columns, Rows bool
}

// Read implements [terrain.Raster].
func (m Mirrored) Read(ctx context.Context, level int, area image.Rectangle, values []float32) error {
	size := m.Levels()[level]
	if m.Columns {
		area.Min.X, area.Max.X = size.X-area.Max.X, size.X-area.Min.X
	}
	if m.Rows {
		area.Min.Y, area.Max.Y = size.Y-area.Max.Y, size.Y-area.Min.Y
	}
	values = values[:area.Dx()*area.Dy()]
	err := m.Raster.Read(ctx, level, area, values)
	if m.Rows {
		slices.Reverse(values)
	}
	if m.Rows != m.Columns {
		for row := range slices.Chunk(values, area.Dx()) {
			slices.Reverse(row)
		}
	}
	return err
}

// Skimmed gives overviews to a raster whose rows are cheap to read singly. A sample of an overview is a mean
// along the two rows that run through its middle, so a coarse view reads a small part of the file.
type Skimmed struct{ terrain.Raster }

// Levels implements [terrain.Raster].
func (s Skimmed) Levels() []image.Point {
	const coarsest = 1024
	levels := s.Raster.Levels()[:1:1]
	for size := levels[0]; max(size.X, size.Y) > coarsest && min(size.X, size.Y) >= 4; {
		size = image.Pt((size.X+1)/2, (size.Y+1)/2)
		levels = append(levels, size)
	}
	return levels
}

// Read implements [terrain.Raster].
func (s Skimmed) Read(ctx context.Context, level int, area image.Rectangle, values []float32) error {
	if level == 0 {
		return s.Raster.Read(ctx, 0, area, values)
	}
	levels := s.Levels()
	full := levels[0]
	wide, high := float64(full.X)/float64(levels[level].X), float64(full.Y)/float64(levels[level].Y)
	left, right := int(float64(area.Min.X)*wide), min(int(math.Ceil(float64(area.Max.X)*wide)), full.X)
	return Each(area.Dy(), AtOnce, func(j int) error {
		middle := (float64(area.Min.Y+j)+0.5)*high - 0.5
		top := min(int(middle), full.Y-2)
		rows := make([]float32, 2*(right-left))
		if err := s.Raster.Read(ctx, 0, image.Rect(left, top, right, top+2), rows); err != nil {
			return err
		}
		shares := [2]float64{1 - (middle - float64(top)), middle - float64(top)}
		for i := range area.Dx() {
			from := float64(area.Min.X+i) * wide
			var sum, weight float64
			for x := int(from); x < right && float64(x) < from+wide; x++ {
				within := min(float64(x+1), from+wide) - max(float64(x), from)
				for k, share := range shares {
					if value := rows[k*(right-left)+x-left]; !Missing(value) {
						sum, weight = sum+within*share*float64(value), weight+within*share
					}
				}
			}
			if values[j*area.Dx()+i] = Nodata; weight > wide/4 {
				values[j*area.Dx()+i] = float32(sum / weight)
			}
		}
		return nil
	})
}
