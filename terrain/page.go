package terrain

import (
	"image"
	"math"
)

// A paged grid has levels, each with half the samples of the last along both sides, up to one that fits in a page.
// Sample i of a level lies on the grid's sample i * 2^level. Its last may lie beyond the grid's border.
const (
	pageBits  = 7
	pageCells = 1 << pageBits
	// apron is how many samples a page has around those of its cells. Its neighbours agree on the first four.
	apron = 4 + shoreReach
)

// pageKey is a page's level, column and row. Finer pages have lesser keys.
type pageKey uint32

const keyBits = 13 // of a column or a row: MaxSide in pages

func keyOf(level int, at image.Point) pageKey {
	return pageKey(level<<(2*keyBits) | at.Y<<keyBits | at.X)
}

func (k pageKey) level() int { return int(k >> (2 * keyBits)) }

func (k pageKey) at() image.Point {
	return image.Pt(int(k&(1<<keyBits-1)), int(k>>keyBits&(1<<keyBits-1)))
}

func (k pageKey) parent() pageKey { return keyOf(k.level()+1, k.at().Div(2)) }

// quarter says which of its parent's four children a page is.
func (k pageKey) quarter() int { return k.at().X&1 | k.at().Y&1<<1 }

// child may be off the terrain.
func (k pageKey) child(quarter int) pageKey {
	return keyOf(k.level()-1, k.at().Mul(2).Add(image.Pt(quarter&1, quarter>>1)))
}

// layout is the size of a paged grid in cells.
type layout struct{ cells image.Point }

// cellsOf returns all the cells of a level.
func (l layout) cellsOf(level int) image.Rectangle {
	return image.Rectangle{Max: roundedUp(l.cells, level)}
}

// pagesOf returns all the pages of a level.
func (l layout) pagesOf(level int) image.Rectangle { return l.cellsOf(level + pageBits) }

// top is the level that is one page.
func (l layout) top() int { return max(rootLevel(l.cells.X, l.cells.Y)-pageBits, 0) }

// base is the finest level that is always in memory: at most 8x8 pages.
func (l layout) base() int { return max(l.top()-3, 0) }

// cellsIn returns a page's cells, in those of its level.
func (l layout) cellsIn(k pageKey) image.Rectangle {
	return squareAt(k.at().Mul(pageCells), pageBits).Intersect(l.cellsOf(k.level()))
}

// groundOf returns the grid's cells that a page covers.
func (l layout) groundOf(k pageKey) image.Rectangle {
	bits := k.level() + pageBits
	return squareAt(k.at().Mul(1<<bits), bits).Intersect(l.cellsOf(0))
}

// samplesIn returns those of its level's samples that a page holds.
func (l layout) samplesIn(k pageKey) image.Rectangle {
	return cornersOf(l.cellsIn(k)).Inset(-apron).Intersect(cornersOf(l.cellsOf(k.level())))
}

// page is a square of one level. Its samples never change: an edit makes a new page.
type page struct {
	key       pageKey
	cells     image.Rectangle
	known     slab // with nodata in holes
	samples   slab // with the holes filled, and one more past the level's borders
	holes     bool
	low, high float32
	parent    *page

	version int // of the grid, at which the page was last known to be right; the pager's lock guards it
}

// newPage fills holes from the parent, so that neighbouring pages fill them alike.
func (l layout) newPage(key pageKey, known slab, parent *page) *page {
	p := &page{key: key, cells: l.cellsIn(key), known: known, samples: known, holes: known.hasVoids(), parent: parent}
	if p.holes {
		p.samples = newSlab(known.area)
		for at := range pointsOf(known.area) {
			value := known.shored(at.X, at.Y)
			if isVoid(value) && parent != nil {
				value = parent.interpolate(float64(at.X)/2, float64(at.Y)/2)
			}
			p.samples.values[known.index(at.X, at.Y)] = value
		}
		p.samples.fillSmoothly(0)
	}
	level := cornersOf(l.cellsOf(key.level()))
	if area := cornersOf(p.cells).Inset(-apron).Intersect(level.Inset(-1)); area != known.area {
		p.samples = p.samples.cut(area)
		p.samples.extend(level, area)
	}
	p.low, p.high = p.samples.extremes(cornersOf(p.cells).Inset(-1))
	return p
}

// stencil returns the samples around a cell of the page or of its apron.
func (p *page) stencil(cell image.Point) (s stencil) {
	for j := range s {
		s[j] = [4]float32(p.samples.span(cell.X-1, cell.X+3, cell.Y+j-1))
	}
	return s
}

// interpolate gives the value at a place among the level's samples.
func (p *page) interpolate(x, y float64) float32 {
	area := p.samples.area
	cell := image.Pt(min(int(x), area.Max.X-3), min(int(y), area.Max.Y-3))
	s := p.stencil(cell)
	return float32(s.weigh(Bicubic.weights(x-float64(cell.X)), Bicubic.weights(y-float64(cell.Y))))
}

// field returns some cells of the page or of its apron, in metres.
func (p *page) field(s *shape, cells image.Rectangle) *field {
	f := newField(s, p.key.level(), cells.Size(), 0)
	for y := -1; y <= f.rows+1; y++ {
		row := f.row(y)
		for i, value := range p.samples.span(cells.Min.X-1, cells.Max.X+2, cells.Min.Y+y) {
			row[i] = s.metres(value)
		}
	}
	return f
}

// slopesAndHeight is an overview's texel at a place among the grid's samples.
func (p *page) slopesAndHeight(s *shape, column, row float64) [3]float32 {
	size := float64(int(1) << p.key.level())
	x, y := math.Floor(column/size), math.Floor(row/size)
	u, v := float32(column/size-x), float32(row/size-y)
	north, south := p.samples.span(int(x), int(x)+2, int(y)), p.samples.span(int(x), int(x)+2, int(y)+1)
	alongNorth, alongSouth := north[1]-north[0], south[1]-south[0]
	top, bottom := north[0]+u*alongNorth, south[0]+u*alongSouth
	return [3]float32{
		(alongNorth + v*(alongSouth-alongNorth)) * float32(s.scale/size/s.cell[0]),
		(bottom - top) * float32(s.scale/size/s.cell[1]),
		s.metres(top + v*(bottom-top)),
	}
}
