package terrain

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
	"github.com/scarp3d/scarp/internal/vec"
)

// HeightAt returns the height of the surface at a point, without its materials' relief, or NaN in a hole.
// Outside the terrain it returns the height of the nearest point on the border.
//
// Like the other queries, it never waits for a paged terrain. It answers from the finest page in memory,
// which is at least as fine as what was last drawn there. See [Terrain.Load].
func (t *Terrain) HeightAt(x, z float64) float64 {
	column, row := t.gridPosition(x, z)
	c, ok := t.Grid.data().CellAt(column, row)
	if !ok {
		return math.NaN()
	}
	return t.heightIn(&c, column, row)
}

// NormalAt returns the unit normal of the surface that [Terrain.HeightAt] describes. It is the normal that is shaded,
// which is continuous under either interpolation. In a hole its components are NaN.
func (t *Terrain) NormalAt(x, z float64) vec.V3 {
	column, row := t.gridPosition(x, z)
	c, ok := t.Grid.data().CellAt(column, row)
	if !ok {
		return vec.V3{}.Scale(math.NaN())
	}
	u, v := c.Fraction(column, row)
	i, scale := heightfield.Interpolation(t.Interpolation), math.Ldexp(t.HeightScale*t.exaggeration(), -c.Level)
	return vec.V3{
		X: -scale * c.WeightedSum(i.SlopeWeights(u), i.Weights(v)) / t.CellSize[0], Y: 1,
		Z: -scale * c.WeightedSum(i.Weights(u), i.SlopeWeights(v)) / t.CellSize[1],
	}.Unit()
}

// Load waits until a paged terrain has its full resolution in memory within a radius of a point, so that queries there are exact.
// The pages stay in memory for as long as they are among the most recently used. A terrain that is not paged has nothing to load.
func (t *Terrain) Load(ctx context.Context, x, z, radius float64) error {
	const maxRadius = 768 // cells, so that the pages fit in the pager's spare capacity
	g := t.Grid.data()
	if g.Pager() == nil {
		return nil
	}
	if limit := maxRadius * min(t.CellSize[0], t.CellSize[1]); !(radius >= 0 && radius <= limit) || math.IsNaN(x+z) {
		return fmt.Errorf("cannot load %g m around (%g, %g): the radius is from 0 to %g m", radius, x, z, limit)
	}
	first, last := g.NearestCell(t.gridPosition(x-radius, z-radius)), g.NearestCell(t.gridPosition(x+radius, z+radius))
	return g.Pager().LoadCells(ctx, rect.Corners(image.Rectangle{first, last}))
}

// gridPosition converts a point in the world to the grid's columns and rows, clamped to its border.
func (t *Terrain) gridPosition(x, z float64) (column, row float64) {
	cells := t.Grid.data().Cells()
	columns, rows := float64(cells.Dx()), float64(cells.Dy())
	return min(max(x/t.CellSize[0]+columns/2, 0), columns), min(max(z/t.CellSize[1]+rows/2, 0), rows)
}

// heightIn returns the height in the world at a position in a cell.
func (t *Terrain) heightIn(c *heightfield.Cell, column, row float64) float64 {
	u, v := c.Fraction(column, row)
	i := heightfield.Interpolation(t.Interpolation)
	return (c.WeightedSum(i.Weights(u), i.Weights(v))*t.HeightScale + t.HeightOffset) * t.exaggeration()
}
