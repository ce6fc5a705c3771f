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

// Mask replaces every occurrence of the given values with [Nodata].
func Mask(values []float32, nodata ...float32) {
	if len(nodata) == 0 {
		return
	}
	low, scaleY := slices.Min(nodata), slices.Max(nodata)
	for i, value := range values {
		if value >= low && value <= scaleY && slices.Contains(nodata, value) {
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

// SampledOverviews adds overviews, computed on demand, to a raster whose single rows are cheap to read. An overview sample is the
// mean along only the two rows nearest its centre, so a coarse level reads a small part of the file.
type SampledOverviews struct{ terrain.Raster }

// Levels implements [terrain.Raster].
func (s SampledOverviews) Levels() []image.Point {
	const maxCoarsestSide = 1024
	levels := s.Raster.Levels()[:1:1]
	for size := levels[0]; max(size.X, size.Y) > maxCoarsestSide && min(size.X, size.Y) >= 4; {
		size = image.Pt((size.X+1)/2, (size.Y+1)/2)
		levels = append(levels, size)
	}
	return levels
}

// Read implements [terrain.Raster].
func (s SampledOverviews) Read(ctx context.Context, level int, area image.Rectangle, values []float32) error {
	if level == 0 {
		return s.Raster.Read(ctx, 0, area, values)
	}
	levels := s.Levels()
	full := levels[0]
	scaleX, scaleY := float64(full.X)/float64(levels[level].X), float64(full.Y)/float64(levels[level].Y)
	left, right := int(float64(area.Min.X)*scaleX), min(int(math.Ceil(float64(area.Max.X)*scaleX)), full.X)
	return ForEach(area.Dy(), MaxConcurrentReads, func(j int) error {
		middle := (float64(area.Min.Y+j)+0.5)*scaleY - 0.5
		top := min(int(middle), full.Y-2)
		rows := make([]float32, 2*(right-left))
		if err := s.Raster.Read(ctx, 0, image.Rect(left, top, right, top+2), rows); err != nil {
			return err
		}
		rowWeights := [2]float64{1 - (middle - float64(top)), middle - float64(top)}
		for i := range area.Dx() {
			from := float64(area.Min.X+i) * scaleX
			var sum, weight float64
			for x := int(from); x < right && float64(x) < from+scaleX; x++ {
				overlap := min(float64(x+1), from+scaleX) - max(float64(x), from)
				for k, rowWeight := range rowWeights {
					if value := rows[k*(right-left)+x-left]; !IsNodata(value) {
						sum, weight = sum+overlap*rowWeight*float64(value), weight+overlap*rowWeight
					}
				}
			}
			values[j*area.Dx()+i] = Nodata
			if weight > scaleX/4 { // a quarter of the footprint must have data
				values[j*area.Dx()+i] = float32(sum / weight)
			}
		}
		return nil
	})
}
