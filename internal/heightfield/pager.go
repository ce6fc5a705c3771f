package heightfield

import (
	"context"
	"image"
	"slices"
	"sync"
)

// sparePages is how many pages a pager keeps besides those of the largest GPU cache, for [Pager.LoadCells].
const sparePages = 512

// Pager reads the pages of a grid, and keeps the most recently used ones in memory for everything that draws or queries it.
// The base level and all coarser ones are never evicted. It is safe for concurrent use.
type Pager struct {
	Layout
	levels   rasterLevels
	lifetime context.Context // ends when the grid is closed
	cancel   context.CancelCauseFunc

	mu       sync.Mutex
	pages    map[PageKey]*cachedPage
	capacity int   // in pages
	clock    int64 // ticks at every use
	edits    editedTiles
	history  editHistory
}

type cachedPage struct {
	*Page
	lastUse int64 // never later than its parent's, so that children are evicted first
}

// Cached returns a page with all edits applied, or nil if it is not in memory.
func (p *Pager) Cached(key PageKey) *Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	if cached := p.pages[key]; cached != nil {
		p.clock++
		return p.touch(cached.Page)
	}
	return nil
}

// finestOver returns the finest page in memory that covers a cell of the grid.
func (p *Pager) finestOver(cell image.Point) *Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	for level := 0; ; level++ { // the base level ends the loop
		if cached := p.pages[NewPageKey(level, image.Pt(cell.X>>(level+PageBits), cell.Y>>(level+PageBits)))]; cached != nil {
			p.clock++
			return p.touch(cached.Page)
		}
	}
}

// Touch marks pages as the most recently used, and takes back any that had been evicted.
// In the slice, which it returns, it replaces each page that an edit has made stale.
func (p *Pager) Touch(pages []*Page) []*Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clock++
	for i, page := range pages {
		pages[i] = p.touch(page)
	}
	for len(p.pages) > p.capacity {
		p.evictOldest()
	}
	return pages
}

// touch records the use of a page and its ancestors, and returns the page with all edits applied. The caller holds the lock.
func (p *Pager) touch(old *Page) *Page {
	cached := p.pages[old.Key]
	if cached == nil {
		cached = &cachedPage{Page: old}
		p.pages[old.Key] = cached
	}
	if cached.lastUse == p.clock {
		return cached.Page
	}
	cached.lastUse = p.clock
	var parent *Page
	if cached.Parent != nil {
		parent = p.touch(cached.Parent)
	}
	if cached.version != p.history.version {
		// An edit affects a page through its own apron and through its parent's, which is twice as wide.
		affected := p.Footprint(old.Key).Inset(-3 * apron << old.Key.Level())
		if slices.ContainsFunc(p.history.since(cached.version), affected.Overlaps) {
			raw := cached.Raw.Crop(cached.Raw.Area)
			p.edits.applyTo(raw, old.Key.Level())
			cached.Page = p.newPage(old.Key, raw, parent)
		}
		cached.version = p.history.version
	}
	return cached.Page
}

func (p *Pager) evictOldest() {
	var oldest *cachedPage
	base := p.BaseLevel()
	for key, cached := range p.pages {
		if key.Level() < base && (oldest == nil || cached.lastUse < oldest.lastUse || (cached.lastUse == oldest.lastUse && key < oldest.Key)) {
			oldest = cached
		}
	}
	delete(p.pages, oldest.Key)
}

// Reserve raises the capacity, so that the pager can keep all the pages of a GPU cache of some size.
func (p *Pager) Reserve(pages int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.capacity = max(p.capacity, pages+sparePages)
}

// edit records an edit. Pages take it in when they are next used.
func (p *Pager) edit(edit Tile) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.edits.add(edit)
	p.history.add(edit.Area)
}
