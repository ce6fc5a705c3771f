package terrain

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"
)

// sparePages is how many pages a grid keeps besides those of the largest GPU cache, for Terrain.Load.
const sparePages = 512

// retryDelays come between the tries at reading a page.
var retryDelays = []time.Duration{50 * time.Millisecond, 250 * time.Millisecond}

// pager reads a raster's pages and keeps those that were used last, for all who draw or query its grid.
type pager struct {
	layout
	levels rasterLevels
	open   context.Context // until the grid is closed
	stop   func()

	mu         sync.Mutex
	pages      map[pageKey]*keptPage
	room       int
	clock      int64
	amendments amendments
	history    history
}

type keptPage struct {
	*page
	used int64 // never later than its parent's
}

// load returns a page from memory, or else reads it. Its parent is nil only at the top level.
func (p *pager) load(ctx context.Context, key pageKey, parent *page) (*page, error) {
	if kept := p.kept(key); kept != nil {
		return kept, nil
	}
	known, err := p.read(ctx, key)
	for _, delay := range retryDelays {
		if err == nil || ctx.Err() != nil {
			break
		}
		select {
		case <-time.After(delay):
			known, err = p.read(ctx, key)
		case <-ctx.Done():
		}
	}
	if err != nil {
		ground := p.groundOf(key)
		return nil, fmt.Errorf("the terrain's columns %d to %d and rows %d to %d cannot be read at a scale of 1:%d: %w",
			ground.Min.X, ground.Max.X, ground.Min.Y, ground.Max.Y, 1<<key.level(), err)
	}
	return p.use([]*page{p.newPage(key, known, parent)})[0], nil
}

func (p *pager) read(ctx context.Context, key pageKey) (slab, error) {
	level, area := key.level(), p.samplesIn(key)
	known, err := p.levels.sample(ctx, level, area)
	widest := smallVoid >> level
	if err != nil || widest == 0 || !known.hasVoids() {
		return known, err
	}
	// Whether a void is small may only show beyond the page.
	wider, err := p.levels.sample(ctx, level, area.Inset(-widest).Intersect(cornersOf(p.cellsOf(level))))
	if err == nil {
		wider.closeVoids(widest)
		known.paste(wider)
	}
	return known, err
}

// kept returns a page, or nil if it is not in memory.
func (p *pager) kept(key pageKey) *page {
	p.mu.Lock()
	defer p.mu.Unlock()
	if kept := p.pages[key]; kept != nil {
		p.clock++
		return p.keep(kept.page)
	}
	return nil
}

// finest returns the finest page in memory that covers a cell of the grid.
func (p *pager) finest(cell image.Point) *page {
	p.mu.Lock()
	defer p.mu.Unlock()
	for level := 0; ; level++ { // the base is always there
		if kept := p.pages[keyOf(level, image.Pt(cell.X>>(level+pageBits), cell.Y>>(level+pageBits)))]; kept != nil {
			p.clock++
			return p.keep(kept.page)
		}
	}
}

// use marks pages as the last to be used, and replaces those that have been edited since they were made.
func (p *pager) use(pages []*page) []*page {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clock++
	for i, page := range pages {
		pages[i] = p.keep(page)
	}
	for len(p.pages) > p.room {
		p.dropOldest()
	}
	return pages
}

// keep notes the use of a page and of those above it, and returns it as edited.
func (p *pager) keep(old *page) *page {
	kept := p.pages[old.key]
	if kept == nil {
		kept = &keptPage{page: old}
		p.pages[old.key] = kept
	}
	if kept.used == p.clock {
		return kept.page
	}
	kept.used = p.clock
	var parent *page
	if kept.parent != nil {
		parent = p.keep(kept.parent)
	}
	if kept.version != p.history.version {
		// An edit bears on a page through its apron, and through what the parent has there.
		reach := p.groundOf(old.key).Inset(-3 * apron << old.key.level())
		if slices.ContainsFunc(p.history.since(kept.version), reach.Overlaps) {
			known := kept.known.cut(kept.known.area)
			p.amendments.apply(known, old.key.level())
			kept.page = p.newPage(old.key, known, parent)
		}
		kept.version = p.history.version
	}
	return kept.page
}

func (p *pager) dropOldest() {
	var oldest *keptPage
	base := p.base()
	for key, kept := range p.pages {
		if key.level() < base && (oldest == nil || kept.used < oldest.used || (kept.used == oldest.used && key < oldest.key)) {
			oldest = kept
		}
	}
	delete(p.pages, oldest.key)
}

// makeRoom has the pager keep all the pages of a GPU cache.
func (p *pager) makeRoom(pages int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.room = max(p.room, pages+sparePages)
}

func (p *pager) edit(change slab) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.amendments.add(change)
	p.history.add(change.area)
}
