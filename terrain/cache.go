package terrain

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/parallel"
)

const (
	slotSide  = pageCells + 3 // a page's samples, with a border of one
	slotBytes = slotSide*slotSide*4 + pageNodes*pageNodes*32
	// maxSlotsAcross fill the largest texture. Their records take as many rows above the nodes.
	maxSlotsAcross = gpu.MaxTextureSize / slotSide
	recordRows     = 64
	// fullyShown is the last step of a page's fading in, at a step a frame.
	fullyShown = 6
)

// cache is some of a grid's pages on the GPU, as wgsl/gpuscene/terrain/pages.wgsl reads them.
//
// A page shows only over four parents that are fully shown, and gives way to them where it has no neighbour.
// So the surface is continuous, and nowhere a blend of more than two levels.
type cache struct {
	*pager
	shape *shape

	heights, nodes, directory *gpu.Texture
	overview                  *overview

	slots    []slot
	across   int // slots in a row of the textures
	resident map[pageKey]*slot
	finest   slab            // the directory: for each page of level 0, the finest that is shown there
	version  int             // of the grid
	stale    bool            // the GPU's records
	moved    image.Rectangle // the part of the GPU's directory that is stale
	flushes  int

	choice  choice
	loading loading
}

// slot is the place of one page.
type slot struct {
	place       image.Point
	page        *page      // or nil
	own, merged *nodes     // without and with what is shown beneath
	low, high   [4]float32 // of each quarter, by its own nodes
	fade        int        // from 0, when it is hidden
	unmerged    uint8      // a bit for each quarter whose merged nodes are out of date
	wantedAt    int        // the last choice that wanted it
}

// measured is a page that is ready for a slot, or why it is not.
type measured struct {
	survey
	key  pageKey
	page *page
	err  error
}

func (c *cache) measured(p *page) measured {
	return measured{survey: c.measure(c.shape, p), key: p.key, page: p}
}

// newCache makes a cache that shows the grid's base level.
func newCache(scope *gpu.Scope, s *shape, span [2]float32) *cache {
	c := &cache{pager: s.grid.pager, shape: s, resident: map[pageKey]*slot{}, version: s.grid.history.version, loading: newLoading()}
	var lasting []pageKey
	all := 0
	for level := c.top(); level >= 0; level-- {
		pages := c.pagesOf(level)
		if all += pages.Dx() * pages.Dy(); level >= c.base() {
			for at := range pointsOf(pages) {
				lasting = append(lasting, keyOf(level, at))
			}
		}
	}
	count := min(int(s.cacheMB*1e6/slotBytes), maxSlotsAcross*maxSlotsAcross)
	c.choice = choice{lasting: lasting, wanted: map[pageKey]bool{}, most: count - count/16} // the rest is for pages that are fading out
	count = min(count, all)
	c.across = int(math.Ceil(math.Sqrt(float64(count))))
	c.slots = make([]slot, count)
	for i := range c.slots {
		c.slots[i].place = image.Pt(i%c.across, i/c.across)
	}
	c.makeRoom(count)

	down := (count + c.across - 1) / c.across
	c.finest = newSlab(c.pagesOf(0))
	c.heights = scope.Texture(gpu.TextureSpec{Label: "terrain pages", Width: c.across * slotSide, Height: down * slotSide, Layers: 1, Format: gpu.R32F})
	c.nodes = scope.Texture(gpu.TextureSpec{Label: "terrain nodes", Width: c.across * 2 * pageNodes, Height: recordRows + down*pageNodes, Layers: 1, Format: gpu.RGBA32U})
	c.directory = scope.Texture(gpu.TextureSpec{Label: "terrain directory", Width: c.finest.area.Dx(), Height: c.finest.area.Dy(), Format: gpu.R32F})
	c.overview = newOverview(scope, c.cells, c.cellsOf(c.base()).Max, span)
	if scope.Err() == nil {
		scope.Fail(c.showBase())
	}
	return c
}

func (c *cache) showBase() error {
	pages := make([]measured, len(c.choice.lasting))
	parallel.For(len(pages), func(i int) { pages[i] = c.measured(c.kept(c.choice.lasting[i])) })
	for i, m := range pages {
		if err := c.fill(&c.slots[i], m); err != nil {
			return err
		}
		c.setFade(&c.slots[i], fullyShown)
	}
	if err := c.paint(c.cellsOf(0)); err != nil {
		return err
	}
	return c.flush()
}

func (c *cache) paint(cells image.Rectangle) error {
	base := c.base()
	perTexel := [2]float64{float64(c.cells.X) / float64(c.overview.size.X), float64(c.cells.Y) / float64(c.overview.size.Y)}
	return c.overview.paint(cells, func(x, y int) [3]float32 {
		column, row := (float64(x)+0.5)*perTexel[0], (float64(y)+0.5)*perTexel[1]
		over := keyOf(base, image.Pt(int(column)>>(base+pageBits), int(row)>>(base+pageBits)))
		return c.resident[over].page.slopesAndHeight(c.shape, column, row)
	})
}

// fill puts a page in a slot that is hidden, or that holds the same page before an edit.
func (c *cache) fill(s *slot, m measured) error {
	if s.page == nil {
		s.merged = new(nodes)
	} else {
		delete(c.resident, s.page.key)
	}
	s.page, s.own, s.unmerged, c.resident[m.key] = m.page, m.nodes, 0b1111, s
	for q := range 4 {
		s.low[q], s.high[q] = offTerrain.low, offTerrain.high
		for at := range pointsOf(quarterNodes(q)) {
			n := &m.nodes[at.Y*pageNodes+at.X]
			s.low[q], s.high[q] = min(s.low[q], n.low), max(s.high[q], n.high)
		}
	}
	c.stale, c.choice.stale = c.stale || s.fade > 0, true
	return cmp.Or(c.heights.WriteRect(0, 0, image.Rect(0, 0, slotSide, slotSide).Add(s.place.Mul(slotSide)), gpu.Bytes(m.heights)),
		c.nodes.WriteRect(0, 0, s.nodeTexels().Add(image.Pt(pageNodes, 0)), gpu.BytesOf(m.details)))
}

// nodeTexels is where a slot's nodes lie. Their details are to the right.
func (s *slot) nodeTexels() image.Rectangle {
	return image.Rect(0, 0, pageNodes, pageNodes).Add(image.Pt(2*pageNodes*s.place.X, recordRows+pageNodes*s.place.Y))
}

func quarterNodes(q int) image.Rectangle {
	return image.Rect(0, 0, pageNodes/2, pageNodes/2).Add(image.Pt(q&1, q>>1).Mul(pageNodes / 2))
}

// vacancy returns an empty slot, or else the hidden one that has been unwanted longest, or nil.
func (c *cache) vacancy() (best *slot) {
	for i := range c.slots {
		s := &c.slots[i]
		if s.page == nil {
			return s
		}
		if s.fade == 0 && !c.choice.has(s.page.key) && (best == nil || s.wantedAt < best.wantedAt) {
			best = s
		}
	}
	return best
}

// followEdits replaces the pages that have been edited.
func (c *cache) followEdits() error {
	g := c.shape.grid
	var pages []*page
	for _, s := range c.resident {
		pages = append(pages, s.page)
	}
	pages = slices.DeleteFunc(c.use(pages), func(p *page) bool { return p == c.resident[p.key].page })
	edited := make([]measured, len(pages))
	parallel.For(len(pages), func(i int) { edited[i] = c.measured(pages[i]) })
	for _, m := range edited {
		if err := c.fill(c.resident[m.key], m); err != nil {
			return err
		}
	}
	for _, area := range g.history.since(c.version) {
		if err := c.paint(area.Inset(-(shoreReach + 1) << c.base()).Intersect(c.cellsOf(0))); err != nil {
			return err
		}
	}
	c.version = g.history.version
	return c.flush()
}
