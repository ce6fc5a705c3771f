package heightfield

import (
	"fmt"
	"image"
	"slices"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// Edit replaces the samples of an area with values in rows. No other goroutine may use the grid meanwhile.
func (g *Grid) Edit(area image.Rectangle, values []float32) error {
	if area != area.Canon() || !area.In(g.Area()) {
		return fmt.Errorf("the area %v is not within the %dx%d grid", area, g.width, g.height)
	}
	if len(values) != area.Dx()*area.Dy() {
		return fmt.Errorf("an area of %dx%d takes %d values, not %d", area.Dx(), area.Dy(), area.Dx()*area.Dy(), len(values))
	}
	edit := Tile{area, values}
	if err := edit.checkFinite(); err != nil {
		return err
	}
	low, high := edit.MinMax(area)
	g.low, g.high, g.mayHaveHoles = min(g.low, low), max(g.high, high), g.mayHaveHoles || edit.hasNoData()

	if g.pager != nil {
		g.pager.edit(edit)
	} else {
		g.accumulate(g.samples.Crop(area).Values, -1)
		g.accumulate(values, 1)
		g.samples.CopyFrom(edit)
		if g.blockRanges != nil {
			g.updateBlockRanges(area)
		}
	}
	g.history.add(area)
	return nil
}

// Version returns the number of edits so far.
func (g *Grid) Version() int { return g.history.version }

// EditedSince returns rectangles of samples that cover all the edits after a version.
func (g *Grid) EditedSince(version int) []image.Rectangle {
	areas := g.history.since(version)
	for i := range areas {
		areas[i] = areas[i].Intersect(g.Area())
	}
	return areas
}

// editHistory records where the latest edits were.
type editHistory struct {
	version int
	areas   []image.Rectangle // oldest first
}

func (h *editHistory) add(area image.Rectangle) {
	const minKept = 4096
	if len(h.areas) == 2*minKept {
		h.areas = slices.Clone(h.areas[minKept:])
	}
	h.version, h.areas = h.version+1, append(h.areas, area)
}

// since returns areas that cover all the edits after a version, or everything if the history does not go back that far.
// It merges two areas if updating their union is estimated to cost no more than updating both.
func (h *editHistory) since(version int) (areas []image.Rectangle) {
	count := h.version - version
	if count > len(h.areas) {
		return []image.Rectangle{image.Rect(0, 0, limits.Side, limits.Side)}
	}
	const overhead = 128 // samples along each axis, for the fixed cost of an update
	cost := func(r image.Rectangle) float64 { return float64(r.Dx()+overhead) * float64(r.Dy()+overhead) }
	for _, area := range h.areas[len(h.areas)-count:] {
		if area.Empty() {
			continue
		}
		near := slices.IndexFunc(areas, func(other image.Rectangle) bool { return cost(other.Union(area)) <= cost(other)+cost(area) })
		if near >= 0 {
			areas[near] = areas[near].Union(area)
		} else {
			areas = append(areas, area)
		}
	}
	return areas
}

// editedTiles holds the edited samples of a paged grid, sparsely, in square tiles. An infinite sample has never been edited.
type editedTiles map[image.Point]Tile

const (
	editedTileBits = 6
	editedTileSide = 1 << editedTileBits
)

func (e editedTiles) add(edit Tile) {
	for at := range rect.Points(rect.Coarsen(edit.Area, editedTileBits)) {
		if e[at].Values == nil {
			unedited := slices.Repeat([]float32{math32.Inf(1)}, editedTileSide*editedTileSide)
			e[at] = Tile{rect.SquareAt(at.Mul(editedTileSide), editedTileBits), unedited}
		}
		e[at].CopyFrom(edit)
	}
}

// applyTo overwrites those samples of a tile of some level that coincide with edited ones.
func (e editedTiles) applyTo(t Tile, level int) {
	for _, edited := range e {
		onLevel := image.Rectangle{rect.CeilShift(edited.Area.Min, level), rect.CeilShift(edited.Area.Max, level)}
		for p := range rect.Points(onLevel.Intersect(t.Area)) {
			if value := edited.At(p.X<<level, p.Y<<level); !math32.IsInf(value, 0) {
				t.Values[t.Index(p.X, p.Y)] = value
			}
		}
	}
}
