package heightfield

import (
	"image"
	"iter"
	"math/bits"

	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// A page is a square of PageCells x PageCells cells of its level.
const (
	PageBits  = 7
	PageCells = 1 << PageBits
)

// apron is the number of extra samples on each side of a page. Neighbouring pages agree on the inner four,
// since the rest only serve to extrapolate those into holes.
const apron = 4 + ExtrapolationRadius

// RootLevel returns log2 of the side of the smallest square, with a power of two for a side, that contains a grid of cells. It is at least 1.
func RootLevel(cells image.Point) int { return bits.Len(uint(max(cells.X, cells.Y, 2) - 1)) }

// PageKey packs a page's level, row and column. Finer pages have smaller keys.
type PageKey uint32

// keyBits holds a column or a row: limits.Side samples make 2^13 pages.
const keyBits = 13

// NewPageKey returns the key of the page at a column and row of a level.
func NewPageKey(level int, at image.Point) PageKey {
	return PageKey(level<<(2*keyBits) | at.Y<<keyBits | at.X)
}

// Level returns the page's level, which is 0 at full resolution.
func (k PageKey) Level() int { return int(k >> (2 * keyBits)) }

// Position returns the page's column and row.
func (k PageKey) Position() image.Point {
	return image.Pt(int(k&(1<<keyBits-1)), int(k>>keyBits&(1<<keyBits-1)))
}

// Parent returns the page of the next coarser level that contains this one.
func (k PageKey) Parent() PageKey { return NewPageKey(k.Level()+1, k.Position().Div(2)) }

// Quadrant returns which of its parent's children a page is. Bit 0 is set in the east, and bit 1 in the south.
func (k PageKey) Quadrant() int { return k.Position().X&1 | k.Position().Y&1<<1 }

// Child returns the page over a quadrant, which may lie outside the grid.
func (k PageKey) Child(quadrant int) PageKey {
	return NewPageKey(k.Level()-1, k.Position().Mul(2).Add(image.Pt(quadrant&1, quadrant>>1)))
}

// Layout is the quadtree of a grid's pages. Each level has half the resolution of the one below, up to a level that fits in one page.
// Sample i of a level lies on the grid's sample i * 2^level, so a level's last sample may lie beyond the grid's border.
type Layout struct {
	Cells image.Point // the size of the grid
}

// TopLevel returns the level that is a single page.
func (l Layout) TopLevel() int { return max(RootLevel(l.Cells)-PageBits, 0) }

// BaseLevel returns the finest level that is always in memory. It has at most 8x8 pages.
func (l Layout) BaseLevel() int { return max(l.TopLevel()-3, 0) }

// LevelCells returns all the cells of a level.
func (l Layout) LevelCells(level int) image.Rectangle {
	return image.Rectangle{Max: rect.CeilShift(l.Cells, level)}
}

// LevelPages returns all the pages of a level.
func (l Layout) LevelPages(level int) image.Rectangle { return l.LevelCells(level + PageBits) }

// Footprint returns the full-resolution cells that a page covers.
func (l Layout) Footprint(k PageKey) image.Rectangle {
	sideBits := k.Level() + PageBits
	return rect.SquareAt(k.Position().Mul(1<<sideBits), sideBits).Intersect(l.LevelCells(0))
}

// CoarserNeighbours visits a page's parent, and the up to three other pages of that level that the page touches.
func (l Layout) CoarserNeighbours(k PageKey) iter.Seq[PageKey] {
	return func(yield func(PageKey) bool) {
		level, first := k.Level()+1, image.Pt((k.Position().X-1)>>1, (k.Position().Y-1)>>1)
		for at := range rect.Points(image.Rect(0, 0, 2, 2).Add(first).Intersect(l.LevelPages(level))) {
			if !yield(NewPageKey(level, at)) {
				return
			}
		}
	}
}

// pageCells returns a page's cells, in the coordinates of its level.
func (l Layout) pageCells(k PageKey) image.Rectangle {
	return rect.SquareAt(k.Position().Mul(PageCells), PageBits).Intersect(l.LevelCells(k.Level()))
}

// pageSamples returns a page's samples with their apron, in the coordinates of its level.
func (l Layout) pageSamples(k PageKey) image.Rectangle {
	return rect.Corners(l.pageCells(k)).Inset(-apron).Intersect(rect.Corners(l.LevelCells(k.Level())))
}
