package heightfield

import (
	"context"
	"image"
	"io"

	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// Open makes a grid of a raster. If the raster's base level is its full resolution, the grid is in memory. Otherwise it is paged.
// The context covers the opening only.
func Open(ctx context.Context, raster Raster) (*Grid, error) {
	levels, err := levelsOf(raster)
	if err != nil {
		return nil, err
	}
	layout := Layout{levels[0].size.Sub(image.Pt(1, 1))}
	p := &Pager{Layout: layout, levels: levels, pages: map[PageKey]*cachedPage{}, capacity: sparePages, edits: editedTiles{}}
	var g *Grid
	if p.BaseLevel() == 0 {
		g, err = p.readAll(ctx)
	} else {
		g, err = newPagedGrid(ctx, p)
	}
	if err != nil {
		return nil, err
	}
	g.closer, _ = raster.(io.Closer)
	return g, nil
}

// newPagedGrid loads the base level and all coarser ones, and takes the grid's statistics from the base.
func newPagedGrid(ctx context.Context, p *Pager) (*Grid, error) {
	base := p.BaseLevel()
	levels, err := p.levels.withBaseInMemory(ctx, base)
	if err != nil {
		return nil, err
	}
	p.levels = levels
	if err := p.loadLevels(ctx, p.LevelCells(0), base); err != nil {
		return nil, err
	}
	// This leaves out the level's samples beyond the grid's border, which are extrapolated and would widen the range.
	samples := NewTile(rect.Corners(image.Rect(0, 0, p.Cells.X>>base, p.Cells.Y>>base)))
	for at := range rect.Points(p.LevelPages(base)) {
		samples.CopyFrom(p.Cached(NewPageKey(base, at)).Raw)
	}
	g := &Grid{width: p.Cells.X + 1, height: p.Cells.Y + 1, pager: p, mayHaveHoles: true}
	if err := g.computeStatistics(samples); err != nil {
		return nil, err
	}
	p.lifetime, p.cancel = context.WithCancelCause(context.Background())
	return g, nil
}
