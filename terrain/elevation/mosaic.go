package elevation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/geo"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// mosaic is a raster made of tiles that lie on one grid. Samples outside every tile are nodata.
type mosaic struct {
	size     image.Point
	tiles    []tile
	load     func(ctx context.Context, name string) (*dem.Model, error)
	models   raster.Cache[string, *dem.Model] // the open tiles, by name
	overview *raster.Memory                   // nil until addOverview
}

type tile struct {
	name string
	area image.Rectangle // in the mosaic's samples
}

// mosaicCacheBytes bounds the memory of the tiles that are kept open.
const mosaicCacheBytes = 256 << 20

// model returns a tile, opening it if it is not in the cache.
func (m *mosaic) model(ctx context.Context, name string) (*dem.Model, error) {
	return m.models.Get(ctx, name, func() (*dem.Model, int, error) {
		model, err := m.load(ctx, name)
		if err != nil {
			return nil, 0, err
		}
		// A tile is charged for all its samples, but at most a quarter of the budget, so that the four tiles at a corner always
		// fit.
		size := model.Levels()[0]
		return model, int(min(4*int64(size.X)*int64(size.Y), int64(m.models.Budget/4))), nil
	})
}

// newMosaic opens each tile to find its position, and returns the whole as a model with the first tile's metadata.
func newMosaic(ctx context.Context, names []string, load func(context.Context, string) (*dem.Model, error)) (*dem.Model, error) {
	m := &mosaic{load: load}
	m.models.Budget = mosaicCacheBytes
	first, err := m.model(ctx, names[0])
	if err != nil {
		return nil, err
	}
	var bounds image.Rectangle
	covered := map[image.Rectangle]string{}
	for _, name := range names {
		model, err := m.model(ctx, name)
		if err != nil {
			return nil, err
		}
		corner, err := tileOrigin(name, model, first)
		if err != nil {
			return nil, fmt.Errorf("%s does not fit with %s: %w; join them with: gdalwarp -of COG TILES... OUT.tif", name, names[0], err)
		}
		area := image.Rectangle{Max: model.Levels()[0]}.Add(corner)
		if duplicate, taken := covered[area]; taken {
			return nil, fmt.Errorf("%s and %s cover the same ground; open one of them", duplicate, name)
		}
		m.tiles, bounds, covered[area] = append(m.tiles, tile{name, area}), bounds.Union(area), name
	}
	if err := limits.CheckSize(bounds.Dx(), bounds.Dy(), limits.Paged); err != nil {
		return nil, fmt.Errorf("its tiles lie too far apart: %w", err)
	}
	for i := range m.tiles {
		m.tiles[i].area = m.tiles[i].area.Sub(bounds.Min)
	}
	m.size = bounds.Size()

	whole := *first
	whole.Raster, whole.Format = m, fmt.Sprintf("%d tiles of %s", len(names), first.Format)
	if first.Georeference != nil {
		whole.Georeference = &geo.Reference{
			Transform: first.Georeference.Transform.Window(float64(bounds.Min.X), float64(bounds.Min.Y), 1, 1), System: first.Georeference.System,
		}
	} else {
		whole.Guesses = append(slices.Clip(first.Guesses), "has tiles that their names place, with x to the east and y to the south")
	}
	return &whole, nil
}

// tileOrigin returns the column and row of a tile's first sample, relative to the first tile.
func tileOrigin(name string, model, first *dem.Model) (image.Point, error) {
	size := model.Levels()[0]
	if cmp.Or(model.Scale, 1) != cmp.Or(first.Scale, 1) || model.Offset != first.Offset || cmp.Or(model.Unit, 1) != cmp.Or(first.Unit, 1) {
		return image.Point{}, errors.New("their heights have different units")
	}
	if model.Georeference == nil || first.Georeference == nil {
		found := gridTileName.FindStringSubmatch(name)
		if found == nil {
			if web := matchWebTile(name); web != nil {
				found = web[1:] // without the zoom
			}
		}
		if found == nil || model.Georeference != first.Georeference || size != first.Levels()[0] {
			return image.Point{}, errors.New("tiles need georeferences, or one size and names that end as in x0_y0")
		}
		// Game engines use an odd size, such as 513 or 1009, when neighbouring tiles share their edge samples.
		return image.Pt(atoi(found[1])*(size.X-size.X%2), atoi(found[2])*(size.Y-size.Y%2)), nil
	}
	own, grid := model.Georeference, first.Georeference
	if !own.System.Same(grid.System) {
		return image.Point{}, fmt.Errorf("one is in %v and the other in %v", own.System, grid.System)
	}
	const tolerance = 0.05 // of a cell
	column, row := grid.Transform.Locate(own.Transform.Apply(0, 0))
	farColumn, farRow := grid.Transform.Locate(own.Transform.Apply(float64(size.X), float64(size.Y)))
	switch {
	case math.Hypot(farColumn-column-float64(size.X), farRow-row-float64(size.Y)) > tolerance:
		return image.Point{}, errors.New("their cells differ in size")
	case max(math.Abs(column), math.Abs(row)) > limits.Side:
		return image.Point{}, errors.New("they lie too far apart")
	case math.Hypot(column-math.Round(column), row-math.Round(row)) > tolerance:
		return image.Point{}, errors.New("their cells are not on one grid")
	}
	return image.Pt(int(math.Round(column)), int(math.Round(row))), nil
}

// Levels implements [terrain.Raster].
func (m *mosaic) Levels() []image.Point {
	if m.overview == nil {
		return []image.Point{m.size}
	}
	return []image.Point{m.size, m.overview.Size}
}

// Read implements [terrain.Raster]. Where tiles overlap, the last one that has data wins.
func (m *mosaic) Read(ctx context.Context, level int, area image.Rectangle, values []float32) error {
	if level > 0 {
		return m.overview.Read(ctx, 0, area, values)
	}
	for i := range values {
		values[i] = raster.Nodata
	}
	for _, t := range m.tiles {
		shared := t.area.Intersect(area)
		if shared.Empty() {
			continue
		}
		model, err := m.model(ctx, t.name)
		if err != nil {
			return err
		}
		if model.Levels()[0] != t.area.Size() {
			return fmt.Errorf("%s has changed", t.name)
		}
		part := make([]float32, shared.Dx()*shared.Dy())
		if err := model.Read(ctx, 0, shared.Sub(t.area.Min), part); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		for y := shared.Min.Y; y < shared.Max.Y; y++ {
			row := raster.Row(values, area, shared, y)
			for x, value := range raster.Row(part, shared, shared, y) {
				if !raster.IsNodata(value) {
					row[x] = value
				}
			}
		}
	}
	return nil
}

// addOverview builds one downsampled level in memory. It reads the tiles one at a time, from their own overviews if they have any.
func (m *mosaic) addOverview(ctx context.Context, nodata []float32) error {
	const maxOverviewSide = 4096
	factor := 2
	for max(m.size.X, m.size.Y) > maxOverviewSide*factor {
		factor *= 2
	}
	size := image.Pt(max((m.size.X+factor-1)/factor, 2), max((m.size.Y+factor-1)/factor, 2))
	means, counts := make([]float32, size.X*size.Y), make([]float32, size.X*size.Y)
	for _, t := range m.tiles {
		model, err := m.model(ctx, t.name)
		if err != nil {
			return err
		}
		// Use the coarsest level that has at least two samples across each overview sample; a coarser one would shift the ground
		// visibly.
		levels, level := model.Levels(), 0
		for level+1 < len(levels) && levels[level+1].X*factor >= 2*levels[0].X {
			level++
		}
		if err := limits.CheckPass(levels[level]); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		overviewIndex := func(sample, start, length, samples, whole, cells int) int {
			return int((float64(start) + (float64(sample)+0.5)*float64(length)/float64(samples)) * float64(cells) / float64(whole))
		}
		columns := make([]int, levels[level].X)
		for x := range columns {
			columns[x] = overviewIndex(x, t.area.Min.X, t.area.Dx(), len(columns), m.size.X, size.X)
		}
		err = raster.Scan(ctx, raster.Masked{Raster: model, Values: nodata}, level, func(band image.Rectangle, values []float32) {
			for y := band.Min.Y; y < band.Max.Y; y++ {
				row := size.X * overviewIndex(y, t.area.Min.Y, t.area.Dy(), levels[level].Y, m.size.Y, size.Y)
				for x, value := range raster.Row(values, band, band, y) {
					if i := row + columns[x]; !raster.IsNodata(value) {
						counts[i]++
						means[i] += (value - means[i]) / counts[i]
					}
				}
			}
		})
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
	}
	for i, count := range counts {
		if count == 0 {
			means[i] = raster.Nodata
		}
	}
	m.overview = &raster.Memory{Size: size, Values: means}
	return nil
}
