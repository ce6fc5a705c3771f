package terrain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"sync"

	"github.com/scarp3d/scarp/terrain/internal/limits"
	"golang.org/x/sync/errgroup"
)

// OpenGrid makes a grid of a raster. One of up to 1025 samples a side is read whole. A larger one is paged: only a level
// of about that size is read now, or, if the raster has no such overview, made in one pass over the coarsest that it has.
// Voids of up to 8 samples across are filled.
//
// The context covers the opening only. Once that succeeds the grid owns the raster: see [Grid.Close].
func OpenGrid(ctx context.Context, raster Raster) (*Grid, error) {
	levels, err := levelsOf(raster)
	if err != nil {
		return nil, err
	}
	size := levels[0].size
	p := &pager{layout: layout{size.Sub(image.Pt(1, 1))}, levels: levels, pages: map[pageKey]*keptPage{}, room: sparePages, amendments: amendments{}}
	var g *Grid
	if p.base() == 0 {
		g, err = p.readWhole(ctx)
	} else {
		g, err = p.openGrid(ctx)
	}
	if err != nil {
		return nil, err
	}
	g.closer, _ = raster.(io.Closer)
	return g, nil
}

func (p *pager) openGrid(ctx context.Context) (g *Grid, err error) {
	if p.levels, err = p.levels.withBase(ctx, p.base()); err != nil {
		return nil, err
	}
	if err := p.loadOver(ctx, p.cellsOf(0), p.base()); err != nil {
		return nil, err
	}
	// The level's last samples may lie off the terrain, and would widen the range.
	base := newSlab(cornersOf(image.Rect(0, 0, p.cells.X>>p.base(), p.cells.Y>>p.base())))
	for at := range pointsOf(p.pagesOf(p.base())) {
		base.paste(p.kept(keyOf(p.base(), at)).known)
	}
	g = &Grid{width: p.cells.X + 1, height: p.cells.Y + 1, pager: p, holes: true}
	if err := g.summarise(base); err != nil {
		return nil, err
	}
	var cancel context.CancelCauseFunc
	p.open, cancel = context.WithCancelCause(context.Background())
	p.stop = func() { cancel(errors.New("its grid has been closed")) }
	return g, nil
}

// readWhole returns the raster, with any edits, as a grid in memory.
func (p *pager) readWhole(ctx context.Context) (*Grid, error) {
	size := p.levels[0].size
	if err := limits.CheckSize(size.X, size.Y, limits.InMemory); err != nil {
		return nil, err
	}
	all, err := p.levels.sample(ctx, 0, image.Rectangle{Max: size})
	if err != nil {
		return nil, err
	}
	all.closeVoids(smallVoid)
	p.amendments.apply(all, 0)
	return NewGrid(size.X, size.Y, all.values)
}

// readers is the most pages that one caller has on their way.
const readers = 16

// loadOver waits for the pages over some of the grid's cells, from the top down to a level.
func (p *pager) loadOver(ctx context.Context, cells image.Rectangle, finest int) error {
	var parents sync.Map
	for level := p.top(); level >= finest && ctx.Err() == nil; level-- {
		group, groupCtx := errgroup.WithContext(ctx)
		group.SetLimit(readers)
		for at := range pointsOf(coarsened(cells, level+pageBits)) {
			group.Go(func() error {
				key := keyOf(level, at)
				above, _ := parents.Load(key.parent())
				parent, _ := above.(*page)
				loaded, err := p.load(groupCtx, key, parent)
				if err == nil {
					parents.Store(key, loaded)
				}
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
	return context.Cause(ctx)
}

// Load waits until a paged terrain has its full resolution in memory within some distance of a point, so that
// queries there are exact. It stays while it is in use. A terrain that is not paged has nothing to load.
func (t *Terrain) Load(ctx context.Context, x, z, radius float64) error {
	const most = 768 // cells
	p := t.Grid.pager
	if p == nil {
		return nil
	}
	if limit := most * min(t.CellSize[0], t.CellSize[1]); !(radius >= 0 && radius <= limit) || math.IsNaN(x+z) {
		return fmt.Errorf("cannot load %g m around (%g, %g): the radius is from 0 to %g m", radius, x, z, limit)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(p.open, func() { cancel(context.Cause(p.open)) })()
	cellAt := func(x, z float64) image.Point { return t.Grid.cellAt(t.place(x, z)) }
	return cmp.Or(context.Cause(p.open), p.loadOver(ctx, cornersOf(image.Rectangle{cellAt(x-radius, z-radius), cellAt(x+radius, z+radius)}), 0))
}
