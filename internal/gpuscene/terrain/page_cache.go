package gputerrain

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
	"github.com/scarp3d/scarp/internal/parallel"
)

const (
	// slotColumns is the width of a slot in the nodes' atlas: its nodes, and to their right their details.
	slotColumns = pyramid.NodeColumns + pyramid.PageNodes
	// slotBytes is the GPU memory of one page: its heights, nodes and details.
	slotBytes = pyramid.PageSamples*pyramid.PageSamples*4 + slotColumns*pyramid.PageNodes*16
	// maxSlotsAcross slots fill the side of the largest texture.
	maxSlotsAcross = gpu.MaxTextureSize / pyramid.PageSamples
	// minCacheMB leaves some slots beside those of the base level.
	minCacheMB = 16
)

// defaultCacheMB returns a size of cache that suits a picture of so many pixels.
// There are only three, since a change of size empties the cache and a window may be resized often.
func defaultCacheMB(pixels int) float64 {
	const basePixels, baseMB = 1920 * 1200, 90
	switch {
	case pixels <= basePixels:
		return baseMB
	case pixels <= 2*basePixels:
		return 2 * baseMB
	}
	return 390 // about the largest texture, and enough for 3840x2400
}

// pageCache holds some of a grid's pages in the slots of two atlas textures, as wgsl/gpuscene/terrain/pages.wgsl reads them.
//
// A page is resident once it has a slot, and visible once it has begun to fade in. It is visible only while all the coarser pages
// that it touches are fully visible, and it blends into them where it has no visible neighbour.
// So the surface is continuous, and nowhere a blend of more than two levels.
type pageCache struct {
	heightfield.Layout
	pager  *heightfield.Pager
	params *pyramid.Params

	heights  *gpu.Texture
	nodes    *gpu.Texture // the slots' records in the first recordRows, and then their nodes and details
	overview *overview

	slots       []slot // the first holds the top page
	slotsAcross int
	resident    map[heightfield.PageKey]*slot
	uploads     int // how many pages have been put in slots

	pageTable
	changes   pageChanges
	selection selection
	loader    loader
}

// slot is the place of one page in the atlases.
type slot struct {
	position      image.Point       // in slots
	page          *heightfield.Page // or nil
	own, merged   *pyramid.Nodes    // without and with the visible pages beneath
	low, high     [4]float32        // the range of heights in each quadrant, in metres
	fade          int               // from 0, when it is hidden, to fullyVisible
	staleNodes    pyramid.NodeSet   // the merged nodes that are out of date
	isNew         bool              // the atlas has the nodes of another page, or of this one before an edit
	lastSelection int               // the number of the last selection that included it
}

// measuredPage is a page that is ready for a slot.
type measuredPage struct {
	*heightfield.Page
	pyramid.PageData
}

// measure is safe to call from any goroutine.
func (c *pageCache) measure(p *heightfield.Page) measuredPage {
	return measuredPage{p, pyramid.MeasurePage(c.params, c.Layout, p)}
}

// newPageCache returns a cache in which the base level and all coarser ones are visible. They always stay so.
func newPageCache(scope *gpu.Scope, params *pyramid.Params, pager *heightfield.Pager, sizeMB float64, heightRange [2]float32) *pageCache {
	c := &pageCache{Layout: pager.Layout, pager: pager, params: params, resident: map[heightfield.PageKey]*slot{}, loader: newLoader()}
	var pinned []heightfield.PageKey
	allPages := 0
	for level := c.TopLevel(); level >= 0; level-- {
		pages := c.LevelPages(level)
		allPages += pages.Dx() * pages.Dy()
		if level >= c.BaseLevel() {
			for at := range rect.Points(pages) {
				pinned = append(pinned, heightfield.NewPageKey(level, at))
			}
		}
	}
	count := min(int(sizeMB*1e6/slotBytes), maxSlotsAcross*maxSlotsAcross)
	// A sixteenth of the slots is kept for pages that are fading out.
	c.selection = selection{pinned: pinned, selected: map[heightfield.PageKey]bool{}, capacity: count - count/16}
	count = min(count, allPages)
	c.slotsAcross = int(math.Ceil(math.Sqrt(float64(count))))
	c.slots = make([]slot, count)
	for i := range c.slots {
		c.slots[i].position = image.Pt(i%c.slotsAcross, i/c.slotsAcross)
	}
	pager.Reserve(count)

	across, down := c.slotsAcross, c.slotsDown()
	c.heights = scope.Texture(gpu.TextureSpec{Label: "terrain pages", Width: across * pyramid.PageSamples, Height: down * pyramid.PageSamples, Layers: 1, Format: gpu.R32F})
	c.nodes = scope.Texture(gpu.TextureSpec{Label: "terrain nodes", Width: across * slotColumns, Height: recordRows + down*pyramid.PageNodes, Layers: 1, Format: gpu.RGBA32U})
	c.pageTable = newPageTable(scope, c.LevelPages(0), across*down)
	c.overview = newOverview(scope, c.Cells, c.LevelCells(c.BaseLevel()).Max, heightRange)
	if scope.Err() == nil {
		scope.Fail(c.uploadPinned())
	}
	return c
}

func (c *pageCache) slotsDown() int { return (len(c.slots) + c.slotsAcross - 1) / c.slotsAcross }

func (c *pageCache) uploadPinned() error {
	pages := make([]measuredPage, len(c.selection.pinned))
	parallel.For(len(pages), func(i int) { pages[i] = c.measure(c.pager.Cached(c.selection.pinned[i])) })
	for i, p := range pages {
		if err := c.upload(&c.slots[i], p); err != nil {
			return err
		}
		c.setFade(&c.slots[i], fullyVisible)
	}
	if err := c.updateOverview(c.LevelCells(0)); err != nil {
		return err
	}
	return c.uploadPageTable()
}

// upload puts a page in a slot. The slot must be hidden, or hold the same page from before an edit.
func (c *pageCache) upload(s *slot, p measuredPage) error {
	if s.page == nil {
		s.merged = new(pyramid.Nodes)
	} else {
		delete(c.resident, s.page.Key)
	}
	s.page, s.own, c.resident[p.Key] = p.Page, p.Nodes, s
	s.staleNodes, s.isNew = pyramid.AllNodes(), true
	for q := range 4 {
		s.low[q], s.high[q] = p.Nodes.QuadrantHeights(q)
	}
	c.uploads++
	c.tableDirty = c.tableDirty || s.fade > 0
	heightTexels := image.Rect(0, 0, pyramid.PageSamples, pyramid.PageSamples).Add(s.position.Mul(pyramid.PageSamples))
	detailTexels := image.Rect(pyramid.NodeColumns, 0, slotColumns, pyramid.PageNodes).Add(s.nodesOrigin())
	return cmp.Or(c.heights.WriteRect(0, 0, heightTexels, gpu.Bytes(p.Heights)),
		c.nodes.WriteRect(0, 0, detailTexels, gpu.BytesOf(p.Details)))
}

// nodesOrigin returns a slot's first texel in the nodes' atlas.
func (s *slot) nodesOrigin() image.Point {
	return image.Pt(slotColumns*s.position.X, recordRows+pyramid.PageNodes*s.position.Y)
}

// freeSlot returns an empty slot, or else the hidden one that was least recently selected, or nil.
func (c *pageCache) freeSlot() (best *slot) {
	for i := range c.slots {
		s := &c.slots[i]
		if s.page == nil {
			return s
		}
		if s.fade == 0 && !c.selection.selected[s.page.Key] && (best == nil || s.lastSelection < best.lastSelection) {
			best = s
		}
	}
	return best
}

// uploadEdits replaces the resident pages that have been edited, given the areas of the grid's samples that the edits cover.
func (c *pageCache) uploadEdits(areas []image.Rectangle) error {
	var pages []*heightfield.Page
	for _, s := range c.resident {
		pages = append(pages, s.page)
	}
	pages = slices.DeleteFunc(c.pager.Touch(pages), func(p *heightfield.Page) bool { return p == c.resident[p.Key].page })
	edited := make([]measuredPage, len(pages))
	parallel.For(len(pages), func(i int) { edited[i] = c.measure(pages[i]) })
	for _, p := range edited {
		if err := c.upload(c.resident[p.Key], p); err != nil {
			return err
		}
	}
	const radius = heightfield.ExtrapolationRadius + 1 // samples of the base level; the overview interpolates over one more
	for _, area := range areas {
		if err := c.updateOverview(area.Inset(-radius << c.BaseLevel()).Intersect(c.LevelCells(0))); err != nil {
			return err
		}
	}
	return c.uploadPageTable()
}

// updateOverview samples the base level for the texels over some of the grid's cells.
func (c *pageCache) updateOverview(cells image.Rectangle) error {
	base := c.BaseLevel()
	cellsPerTexel := [2]float64{float64(c.Cells.X) / float64(c.overview.size.X), float64(c.Cells.Y) / float64(c.overview.size.Y)}
	return c.overview.update(cells, func(x, y int) overviewTexel {
		column, row := (float64(x)+0.5)*cellsPerTexel[0], (float64(y)+0.5)*cellsPerTexel[1]
		key := heightfield.NewPageKey(base, image.Pt(int(column)>>(base+heightfield.PageBits), int(row)>>(base+heightfield.PageBits)))
		return bilinearTexel(c.resident[key].page, c.params, column, row)
	})
}

// bilinearTexel interpolates a page at a position in the grid's samples.
func bilinearTexel(p *heightfield.Page, params *pyramid.Params, column, row float64) overviewTexel {
	size := float64(int(1) << p.Key.Level())
	x, y := math.Floor(column/size), math.Floor(row/size)
	u, v := float32(column/size-x), float32(row/size-y)
	north, south := p.Filled.Row(int(x), int(x)+2, int(y)), p.Filled.Row(int(x), int(x)+2, int(y)+1)
	alongNorth, alongSouth := north[1]-north[0], south[1]-south[0]
	top, bottom := north[0]+u*alongNorth, south[0]+u*alongSouth
	return overviewTexel{
		slopeX: (alongNorth + v*(alongSouth-alongNorth)) * float32(params.Scale/size/params.CellSize[0]),
		slopeZ: (bottom - top) * float32(params.Scale/size/params.CellSize[1]),
		height: params.Metres(top + v*(bottom-top)),
	}
}
