package heightfield

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"sync"
	"time"

	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
	"golang.org/x/sync/errgroup"
)

// MaxConcurrentLoads is the most pages that one user of a pager reads at a time.
const MaxConcurrentLoads = 16

// retryDelays are the pauses between attempts to read a page.
var retryDelays = []time.Duration{50 * time.Millisecond, 250 * time.Millisecond}

// Load returns a page from memory, or else waits until it has been read or the grid is closed. The parent is nil only at the top level.
func (p *Pager) Load(key PageKey, parent *Page) (*Page, error) {
	return p.load(p.lifetime, key, parent)
}

// LoadCells waits until some cells are in memory at full resolution, the context ends or the grid is closed.
func (p *Pager) LoadCells(ctx context.Context, cells image.Rectangle) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(p.lifetime, func() { cancel(context.Cause(p.lifetime)) })()
	return cmp.Or(context.Cause(p.lifetime), p.loadLevels(ctx, cells, 0))
}

// ReadAll returns the whole raster, with any edits, as a new grid in memory.
func (p *Pager) ReadAll() (*Grid, error) { return p.readAll(p.lifetime) }

func (p *Pager) readAll(ctx context.Context) (*Grid, error) {
	size := p.levels[0].size
	if err := limits.CheckSize(size.X, size.Y, limits.InMemory); err != nil {
		return nil, err
	}
	all, err := p.levels.resample(ctx, 0, image.Rectangle{Max: size})
	if err != nil {
		return nil, err
	}
	all.fillSmallVoids(smallVoid)
	p.edits.applyTo(all, 0)
	return NewGrid(size.X, size.Y, all.Values)
}

// loadLevels loads the pages over some of the grid's cells, from the top level down to the finest one given.
func (p *Pager) loadLevels(ctx context.Context, cells image.Rectangle, finest int) error {
	var loaded sync.Map // by key; the pager might evict a parent before its children are read
	for level := p.TopLevel(); level >= finest && ctx.Err() == nil; level-- {
		group, groupCtx := errgroup.WithContext(ctx)
		group.SetLimit(MaxConcurrentLoads)
		for at := range rect.Points(rect.Coarsen(cells, level+PageBits)) {
			group.Go(func() error {
				key := NewPageKey(level, at)
				value, _ := loaded.Load(key.Parent())
				parent, _ := value.(*Page)
				page, err := p.load(groupCtx, key, parent)
				if err == nil {
					loaded.Store(key, page)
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

func (p *Pager) load(ctx context.Context, key PageKey, parent *Page) (*Page, error) {
	if page := p.Cached(key); page != nil {
		return page, nil
	}
	raw, err := p.read(ctx, key)
	for _, delay := range retryDelays {
		if err == nil || ctx.Err() != nil {
			break
		}
		select {
		case <-time.After(delay):
			raw, err = p.read(ctx, key)
		case <-ctx.Done():
		}
	}
	if err != nil {
		cells := p.Footprint(key)
		return nil, fmt.Errorf("the terrain's columns %d to %d and rows %d to %d cannot be read at a scale of 1:%d: %w",
			cells.Min.X, cells.Max.X, cells.Min.Y, cells.Max.Y, 1<<key.Level(), err)
	}
	return p.Touch([]*Page{p.newPage(key, raw, parent)})[0], nil
}

// read returns a page's samples from the raster, with small voids filled.
func (p *Pager) read(ctx context.Context, key PageKey) (Tile, error) {
	level, area := key.Level(), p.pageSamples(key)
	raw, err := p.levels.resample(ctx, level, area)
	maxWidth := smallVoid >> level
	if err != nil || maxWidth == 0 || !raw.hasNoData() {
		return raw, err
	}
	// A void may continue beyond the page, so its width is judged in a larger area.
	wider, err := p.levels.resample(ctx, level, area.Inset(-maxWidth).Intersect(rect.Corners(p.LevelCells(level))))
	if err == nil {
		wider.fillSmallVoids(maxWidth)
		raw.CopyFrom(wider)
	}
	return raw, err
}
