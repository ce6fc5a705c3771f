package terrain

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// HeightAt returns the height of the surface at a point, without its materials' relief, or NaN in a hole.
// Outside the terrain it returns the height of the nearest point on the border.
//
// Like the other queries, it never waits for a paged terrain. It answers from the finest page in memory,
// which is at least as fine as what was last drawn there. See [Terrain.Load].
func (t *Terrain) HeightAt(x, z float64) float64 {
	column, row := t.place(x, z)
	c, drawn := t.Grid.cellUnder(column, row)
	if !drawn {
		return math.NaN()
	}
	return t.heightIn(&c, column, row)
}

// NormalAt returns the unit normal of the surface that [Terrain.HeightAt] describes, as it is shaded:
// continuous under either interpolation. In a hole its parts are NaN.
func (t *Terrain) NormalAt(x, z float64) vec.V3 {
	column, row := t.place(x, z)
	c, drawn := t.Grid.cellUnder(column, row)
	if !drawn {
		return vec.V3{}.Scale(math.NaN())
	}
	u, v := c.within(column, row)
	i, rise := t.Interpolation, math.Ldexp(t.HeightScale*t.exaggeration(), -c.level)
	return vec.V3{
		X: -rise * c.weigh(i.slopeWeights(u), i.weights(v)) / t.CellSize[0], Y: 1,
		Z: -rise * c.weigh(i.weights(u), i.slopeWeights(v)) / t.CellSize[1],
	}.Unit()
}

// place returns where among the samples the nearest point of the terrain lies.
func (t *Terrain) place(x, z float64) (column, row float64) {
	columns, rows := float64(t.Grid.width-1), float64(t.Grid.height-1)
	return min(max(x/t.CellSize[0]+columns/2, 0), columns), min(max(z/t.CellSize[1]+rows/2, 0), rows)
}

func (t *Terrain) heightIn(c *cell, column, row float64) float64 {
	u, v := c.within(column, row)
	return (c.weigh(t.Interpolation.weights(u), t.Interpolation.weights(v))*t.HeightScale + t.HeightOffset) * t.exaggeration()
}

// stencil is the samples around a cell, in rows.
type stencil [4][4]float32

func (s *stencil) weigh(across, down [4]float64) (sum float64) {
	for j, row := range s {
		sum += down[j] * (across[0]*float64(row[0]) + across[1]*float64(row[1]) + across[2]*float64(row[2]) + across[3]*float64(row[3]))
	}
	return sum
}

// cell is one cell of a level, with all that its surface depends on.
type cell struct {
	stencil
	first image.Point // its north-west corner among the grid's samples
	level int
}

// within returns how far across and down the cell a place is.
func (c *cell) within(column, row float64) (u, v float64) {
	size := float64(int(1) << c.level)
	return (column - float64(c.first.X)) / size, (row - float64(c.first.Y)) / size
}

func (g *Grid) cellAt(column, row float64) image.Point {
	return image.Pt(min(max(int(column), 0), g.width-2), min(max(int(row), 0), g.height-2))
}

// cellUnder returns the cell at a place, unless that is in a hole. A hole's outline is not in it.
func (g *Grid) cellUnder(column, row float64) (cell, bool) {
	if !math.IsNaN(column + row) {
		const hair = 1e-6
		for q := range 4 {
			at := g.cellAt(column-hair*float64(q&1), row-hair*float64(q>>1))
			if c, drawn := g.cell(g.pageOver(at), at); drawn {
				return c, true
			}
		}
	}
	return cell{}, false
}

// pageOver returns the finest page over a cell, or nil if the grid is not paged.
func (g *Grid) pageOver(cell image.Point) *page {
	if g.pager == nil {
		return nil
	}
	return g.pager.finest(cell)
}

// cell returns the cell that covers one of the grid's, from the page over it, and whether it is drawn.
func (g *Grid) cell(p *page, at image.Point) (c cell, drawn bool) {
	if p != nil {
		level := p.key.level()
		own := image.Pt(at.X>>level, at.Y>>level)
		return cell{p.stencil(own), own.Mul(1 << level), level}, !p.holes || !p.known.cutsOut(own.X, own.Y)
	}
	if g.holes && g.samples.cutsOut(at.X, at.Y) {
		return c, false
	}
	var values [16]float32
	around := slab{image.Rect(-1, -1, 3, 3).Add(at), values[:]}
	around.paste(g.samples)
	for i, value := range values {
		if isVoid(value) {
			values[i] = g.samples.shored(at.X+i%4-1, at.Y+i/4-1)
		}
	}
	if !around.area.In(g.area()) {
		around.extend(g.area(), around.area)
	}
	for j := range c.stencil {
		c.stencil[j] = [4]float32(values[4*j:])
	}
	c.first = at
	return c, true
}

// weights are those of four samples in a row, at t between the middle two.
func (i Interpolation) weights(t float64) [4]float64 {
	if i == Bilinear {
		return [4]float64{0, 1 - t, t, 0}
	}
	return [4]float64{
		((-t+2)*t - 1) * t / 2,
		((3*t-5)*t*t + 2) / 2,
		((-3*t+4)*t + 1) * t / 2,
		(t - 1) * t * t / 2,
	}
}

// slopeWeights give the rise over one cell. The bilinear ones blend central differences.
func (i Interpolation) slopeWeights(t float64) [4]float64 {
	if i == Bilinear {
		return [4]float64{(t - 1) / 2, -t / 2, (1 - t) / 2, t / 2}
	}
	return [4]float64{
		((-3*t+4)*t - 1) / 2,
		(9*t - 10) * t / 2,
		((-9*t+8)*t + 1) / 2,
		(3*t - 2) * t / 2,
	}
}
