package heightfield

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// Cell is a cell of the grid, or of a coarser page, with the samples that determine its surface.
type Cell struct {
	Stencil
	Level  int         // it is 2^Level of the grid's cells across
	origin image.Point // its north-west corner, in the grid's samples
}

// Fraction returns how far across and down the cell a position is, from 0 to 1. The position is in the grid's samples.
func (c *Cell) Fraction(column, row float64) (u, v float64) {
	size := float64(int(1) << c.Level)
	return (column - float64(c.origin.X)) / size, (row - float64(c.origin.Y)) / size
}

// NearestCell returns the coordinates of the grid's cell that is nearest to a position.
func (g *Grid) NearestCell(column, row float64) image.Point {
	return image.Pt(min(max(int(column), 0), g.width-2), min(max(int(row), 0), g.height-2))
}

// CellAt returns the finest cell in memory at a position, or false in a hole. A hole's outline counts as ground.
func (g *Grid) CellAt(column, row float64) (c Cell, ok bool) {
	if math.IsNaN(column + row) {
		return Cell{}, false
	}
	const epsilon = 1e-6 // cells: a position on a border belongs to the cells on both sides
	for q := range 4 {
		at := g.NearestCell(column-epsilon*float64(q&1), row-epsilon*float64(q>>1))
		if c, ok := g.cell(g.pageOver(at), at); ok {
			return c, true
		}
	}
	return Cell{}, false
}

// CellIn returns the cell that covers one of the grid's cells within a block, and false if it is a hole.
func (g *Grid) CellIn(b *Block, at image.Point) (c Cell, ok bool) { return g.cell(b.page, at) }

// pageOver returns the finest page in memory over a cell, or nil if the grid is not paged.
func (g *Grid) pageOver(cell image.Point) *Page {
	if g.pager == nil {
		return nil
	}
	return g.pager.finestOver(cell)
}

func (g *Grid) cell(p *Page, at image.Point) (c Cell, ok bool) {
	if p != nil {
		level := p.Key.Level()
		own := image.Pt(at.X>>level, at.Y>>level)
		return Cell{p.stencil(own), level, own.Mul(1 << level)}, !p.HasHoles || !p.Raw.IsHole(own.X, own.Y)
	}
	if g.mayHaveHoles && g.samples.IsHole(at.X, at.Y) {
		return c, false
	}
	var values [16]float32
	around := Tile{image.Rect(-1, -1, 3, 3).Add(at), values[:]}
	around.CopyFrom(g.samples)
	for i, value := range values {
		if IsNoData(value) {
			values[i] = g.samples.ExtrapolatedAt(at.X+i%4-1, at.Y+i/4-1)
		}
	}
	if !around.Area.In(g.Area()) {
		around.ExtrapolateBorder(g.Area(), around.Area)
	}
	for j := range c.Stencil {
		c.Stencil[j] = [4]float32(values[4*j:])
	}
	c.origin = at
	return c, true
}

// Block is a square of cells with the range of the samples that shape it, so that a ray can skip it in one step.
type Block struct {
	Cells     image.Rectangle
	Low, High float32 // Low is above High if it is all hole
	page      *Page   // nil for a grid in memory
}

// blockBits is log2 of the side of a block of a grid in memory.
const blockBits = 5

// BlockAt returns the block that contains a cell.
func (g *Grid) BlockAt(cell image.Point) Block {
	if p := g.pageOver(cell); p != nil { // only one quadrant of the page, since the others may have finer pages
		return Block{rect.SquareAt(cell, p.Key.Level()+PageBits-1), p.low, p.high, p}
	}
	blocks := rect.Coarsen(g.Area(), blockBits)
	g.blockRangesOnce.Do(func() {
		g.blockRanges = make([][2]float32, blocks.Dx()*blocks.Dy())
		g.updateBlockRanges(g.Area())
	})
	r := g.blockRanges[cell.Y>>blockBits*blocks.Dx()+cell.X>>blockBits]
	return Block{Cells: rect.SquareAt(cell, blockBits), Low: r[0], High: r[1]}
}

// updateBlockRanges recomputes the ranges of the blocks that an area of samples affects.
func (g *Grid) updateBlockRanges(area image.Rectangle) {
	const radius = 2 + ExtrapolationRadius // a stencil, and what its samples are extrapolated from
	columns, blocks := rect.Coarsen(g.Area(), blockBits).Dx(), rect.Coarsen(area.Inset(-radius).Intersect(g.Area()), blockBits)
	rect.ForRows(blocks, func(j int) {
		for i := blocks.Min.X; i < blocks.Max.X; i++ {
			low, high := g.samples.MinMax(rect.SquareAt(image.Pt(i, j).Mul(1<<blockBits), blockBits).Inset(-radius))
			g.blockRanges[j*columns+i] = [2]float32{low, high}
		}
	})
}
