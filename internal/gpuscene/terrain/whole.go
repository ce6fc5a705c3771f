package gputerrain

import (
	"errors"
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
)

// maxEditableSamples is the size of the largest grid whose pyramid stays in memory before its first edit.
const maxEditableSamples = 2049 * 2049

// wholeGrid is a grid that is on the GPU in full, as wgsl/gpuscene/terrain/whole.wgsl reads it.
type wholeGrid struct {
	heights, entries *gpu.Texture // tables
	overview         *overview
	pyramid          *pyramid.Pyramid // or nil, if an edit means uploading everything again
}

// newWholeGrid uploads a pyramid. Unless it is to be editable, it keeps nothing on the CPU.
func newWholeGrid(scope *gpu.Scope, p *pyramid.Pyramid, heightRange [2]float32, editable bool) *wholeGrid {
	w := &wholeGrid{
		heights:  newTable(scope, "terrain heights", gpu.R32F, p.Heights),
		entries:  newTable(scope, "terrain pyramid", gpu.RG32U, p.Entries),
		overview: newOverview(scope, p.Cells().Max, p.Cells().Max.Div(2), heightRange),
		pyramid:  p,
	}
	if scope.Err() == nil {
		scope.Fail(w.updateOverview(p.Cells()))
	}
	if !editable {
		w.pyramid, w.overview.mips = nil, nil
	}
	return w
}

// uploadEdits takes in edits to some areas of the grid's samples.
func (w *wholeGrid) uploadEdits(areas []image.Rectangle) error {
	p := w.pyramid
	if p == nil {
		return errors.New("the terrain was uploaded without what edits need")
	}
	for _, area := range areas {
		heights, squares := p.Update(area)
		if err := writeTableRect(w.heights, p.Heights, p.Stride+1, p.Stride, heights); err != nil { // sample (0, 0) follows the border
			return err
		}
		for i, written := range squares {
			level, perSquare := p.Levels[i], pyramid.EdgesPerSquare
			if i == 0 {
				perSquare = 1
			}
			written.Min.X, written.Max.X = perSquare*written.Min.X, perSquare*written.Max.X
			if err := writeTableRect(w.entries, p.Entries, level.First, perSquare*(level.Columns+1), written); err != nil {
				return err
			}
		}
		if err := w.updateOverview(heights.Intersect(p.Cells())); err != nil {
			return err
		}
	}
	return nil
}

func (w *wholeGrid) updateOverview(cells image.Rectangle) error {
	return w.overview.update(cells, func(x, y int) overviewTexel { return meanUnderTexel(w.pyramid.Surface, x, y, w.overview.size) })
}

// meanUnderTexel box-filters a surface for texel (x, y) of an overview of some size.
func meanUnderTexel(s *pyramid.Surface, x, y int, size image.Point) (mean overviewTexel) {
	// The share of a texel that a cell covers along one axis, computed in units where a cell is `texels` long and a texel is `cells` long.
	overlap := func(cell, texel, cells, texels int) float32 {
		return float32(min((cell+1)*texels, (texel+1)*cells)-max(cell*texels, texel*cells)) / float32(cells)
	}
	origin := s.At(x*s.Columns/size.X, y*s.Rows/size.Y) // subtracted for precision
	for j := y * s.Rows / size.Y; j*size.Y < (y+1)*s.Rows; j++ {
		for i := x * s.Columns / size.X; i*size.X < (x+1)*s.Columns; i++ {
			weight := overlap(i, x, s.Columns, size.X) * overlap(j, y, s.Rows, size.Y)
			a, b, c, d := s.At(i, j)-origin, s.At(i+1, j)-origin, s.At(i, j+1)-origin, s.At(i+1, j+1)-origin
			mean.slopeX += weight * (b - a + d - c) / (2 * s.CellSize[0])
			mean.slopeZ += weight * (c - a + d - b) / (2 * s.CellSize[1])
			mean.height += weight * (a + b + c + d) / 4
		}
	}
	mean.height += origin
	return mean
}
