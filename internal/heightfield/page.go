package heightfield

import (
	"image"

	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// Page is a square of one level of a paged grid, in that level's coordinates. Its samples never change: an edit makes a new page.
type Page struct {
	Key      PageKey
	Cells    image.Rectangle
	Raw      Tile // with the apron, and nodata in holes
	Filled   Tile // the same with the holes filled, and one extrapolated sample past the level's borders
	HasHoles bool
	Parent   *Page // nil at the top level

	low, high float32 // of the samples in its cells' stencils
	version   int     // of the grid, when the page was last checked against the edits; guarded by the pager's lock
}

// newPage fills holes from the parent, so that neighbouring pages fill them alike.
func (l Layout) newPage(key PageKey, raw Tile, parent *Page) *Page {
	p := &Page{Key: key, Cells: l.pageCells(key), Raw: raw, Filled: raw, HasHoles: raw.hasNoData(), Parent: parent}
	if p.HasHoles {
		p.Filled = NewTile(raw.Area)
		for at := range rect.Points(raw.Area) {
			value := raw.ExtrapolatedAt(at.X, at.Y)
			if IsNoData(value) && parent != nil {
				value = parent.interpolate(float64(at.X)/2, float64(at.Y)/2)
			}
			p.Filled.Values[raw.Index(at.X, at.Y)] = value
		}
		p.Filled.FillHoles(0)
	}
	level := rect.Corners(l.LevelCells(key.Level()))
	if area := rect.Corners(p.Cells).Inset(-apron).Intersect(level.Inset(-1)); area != raw.Area {
		p.Filled = p.Filled.Crop(area)
		p.Filled.ExtrapolateBorder(level, area)
	}
	p.low, p.high = p.Filled.MinMax(rect.Corners(p.Cells).Inset(-1))
	return p
}

// stencil returns the samples around a cell of the page or of its apron.
func (p *Page) stencil(cell image.Point) (s Stencil) {
	for j := range s {
		s[j] = [4]float32(p.Filled.Row(cell.X-1, cell.X+3, cell.Y+j-1))
	}
	return s
}

// interpolate returns the bicubic value at a position in the level's samples.
func (p *Page) interpolate(x, y float64) float32 {
	area := p.Filled.Area
	cell := image.Pt(min(int(x), area.Max.X-3), min(int(y), area.Max.Y-3))
	s := p.stencil(cell)
	return float32(s.WeightedSum(Bicubic.Weights(x-float64(cell.X)), Bicubic.Weights(y-float64(cell.Y))))
}
