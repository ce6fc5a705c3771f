package pyramid

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// Surface is a rectangle of cells with heights in metres and all holes filled.
// It has a border of one more sample on every side, so that every cell has a whole 4x4 stencil.
type Surface struct {
	Columns, Rows int       // of cells
	Heights       []float32 // in rows, from sample (-1, -1) on
	Stride        int       // of Heights
	CellSize      [2]float32
	interpolation heightfield.Interpolation
}

// newSurface returns a surface of zeros, whose cells are 2^level full-resolution cells across.
func newSurface(p *Params, level int, cells image.Point) *Surface {
	stride := cells.X + 3
	return &Surface{
		Columns: cells.X, Rows: cells.Y, Stride: stride,
		Heights:       make([]float32, stride*(cells.Y+3)),
		CellSize:      [2]float32{float32(math.Ldexp(p.CellSize[0], level)), float32(math.Ldexp(p.CellSize[1], level))},
		interpolation: p.Interpolation,
	}
}

// pageSurface returns the surface over some cells of a page or of its apron.
func pageSurface(p *Params, page *heightfield.Page, cells image.Rectangle) *Surface {
	s := newSurface(p, page.Key.Level(), cells.Size())
	for y := -1; y <= s.Rows+1; y++ {
		row := s.row(y)
		for i, value := range page.Filled.Row(cells.Min.X-1, cells.Max.X+2, cells.Min.Y+y) {
			row[i] = p.Metres(value)
		}
	}
	return s
}

// load copies an area of a grid in memory, and returns the larger area of heights that may have changed.
func (s *Surface) load(p *Params, g *heightfield.Grid, area image.Rectangle) image.Rectangle {
	heights, samples := s.tile(), g.Samples()
	area = area.Inset(-heightfield.ExtrapolationRadius).Intersect(samples.Area)
	rect.ForRows(area, func(y int) {
		row := heights.Row(area.Min.X, area.Max.X, y)
		for i, value := range samples.Row(area.Min.X, area.Max.X, y) {
			if heightfield.IsNoData(value) {
				value = samples.ExtrapolatedAt(area.Min.X+i, y)
			}
			row[i] = p.Metres(value)
		}
	})
	if g.MayHaveHoles() {
		low, _ := g.Range()
		filled := heights.Crop(area.Inset(-1).Intersect(samples.Area))
		filled.FillHoles(p.Metres(low))
		heights.CopyFrom(filled)
	}
	area = area.Inset(-borderRadius).Intersect(heights.Area)
	heights.ExtrapolateBorder(samples.Area, area)
	return area
}

// borderRadius is how far inside the surface the samples lie from which its border is extrapolated.
const borderRadius = 2

// Cells returns the rectangle of all cells.
func (s *Surface) Cells() image.Rectangle { return image.Rect(0, 0, s.Columns, s.Rows) }

// At returns the height of a sample.
func (s *Surface) At(column, row int) float32 { return s.Heights[(row+1)*s.Stride+column+1] }

// tile shares the heights, border included.
func (s *Surface) tile() heightfield.Tile {
	return heightfield.Tile{Area: rect.Corners(s.Cells()).Inset(-1), Values: s.Heights}
}

// row returns the heights of a row, from column -1 on.
func (s *Surface) row(row int) []float32 { return s.Heights[(row+1)*s.Stride:][:s.Stride] }

// unit is the longer side of a cell, in metres.
func (s *Surface) unit() float32 { return greater(s.CellSize[0], s.CellSize[1]) }

// point is a sample's column and row.
type point struct{ x, z int }

// clamp moves a point that is beyond the east or south border onto it, as the shaders do with a triangle's corners.
func (s *Surface) clamp(p point) point { return point{min(p.x, s.Columns), min(p.z, s.Rows)} }

// distance returns the distance between two samples in metres.
func (s *Surface) distance(a, b point) float32 {
	a, b = s.clamp(a), s.clamp(b)
	x, y, z := float32(a.x-b.x)*s.CellSize[0], s.At(a.x, a.z)-s.At(b.x, b.z), float32(a.z-b.z)*s.CellSize[1]
	return sqrt(x*x + y*y + z*z)
}

// sqrt compiles to one instruction. In a browser, math32.Sqrt is a loop over bits, and this is the pyramid's innermost loop.
func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// abs is one instruction too, where math32.Abs moves the bits through an integer.
func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

// lesser and greater are min and max for numbers that are not NaN. In a browser the built-in ones are calls into the runtime.
func lesser(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}
