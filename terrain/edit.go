package terrain

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp/terrain/internal/limits"
)

// Edit replaces the samples of an area with values in rows, and the next frame shows them. NaN cuts a hole.
//
// The work is in step with the area, except that a grid in memory is built for the GPU afresh on its first hole,
// on a height far outside its range, and, if it has more than 2049x2049 samples, on its first edit.
// An edit of an empty area before the first frame avoids that last.
// A paged grid keeps its edits in memory and leaves its raster alone.
func (g *Grid) Edit(area image.Rectangle, values []float32) error {
	if area != area.Canon() || !area.In(g.area()) {
		return fmt.Errorf("the area %v is not within the %dx%d grid", area, g.width, g.height)
	}
	if len(values) != area.Dx()*area.Dy() {
		return fmt.Errorf("an area of %dx%d takes %d values, not %d", area.Dx(), area.Dy(), area.Dx()*area.Dy(), len(values))
	}
	change := slab{area, values}
	if err := change.checkFinite(); err != nil {
		return err
	}
	low, high := change.extremes(area)
	g.low, g.high, g.holes = min(g.low, low), max(g.high, high), g.holes || change.hasVoids()

	if g.pager != nil {
		g.pager.edit(change)
	} else {
		g.tally(g.samples.cut(area).values, -1)
		g.tally(values, 1)
		g.samples.paste(change)
		if g.bounds != nil {
			g.bound(area)
		}
	}
	g.history.add(area)
	return nil
}

// history is where a grid's latest edits were.
type history struct {
	version int
	areas   []image.Rectangle
}

func (h *history) add(area image.Rectangle) {
	const kept = 4096
	if len(h.areas) == 2*kept {
		h.areas = slices.Clone(h.areas[kept:])
	}
	h.version, h.areas = h.version+1, append(h.areas, area)
}

// remembers reports whether `since` is exact.
func (h *history) remembers(version int) bool { return h.version-version <= len(h.areas) }

// since returns areas that cover all the edits after a version. Edits that lie close together share one.
func (h *history) since(version int) (areas []image.Rectangle) {
	if !h.remembers(version) {
		return []image.Rectangle{image.Rect(0, 0, limits.Side, limits.Side)}
	}
	work := func(r image.Rectangle) float64 { return float64(r.Dx()+128) * float64(r.Dy()+128) }
	for _, area := range h.areas[len(h.areas)-(h.version-version):] {
		if area.Empty() {
			continue
		}
		near := slices.IndexFunc(areas, func(other image.Rectangle) bool { return work(other.Union(area)) <= work(other)+work(area) })
		if near >= 0 {
			areas[near] = areas[near].Union(area)
		} else {
			areas = append(areas, area)
		}
	}
	return areas
}

// amendments are the edited samples of a paged grid, in tiles. Those that were never edited are infinite.
type amendments map[image.Point]slab

const amendmentBits = 6

func (a amendments) add(change slab) {
	tiles := coarsened(change.area, amendmentBits)
	for tile := range pointsOf(tiles) {
		if a[tile].values == nil {
			const side = 1 << amendmentBits
			a[tile] = slab{image.Rect(0, 0, side, side).Add(tile.Mul(side)), slices.Repeat([]float32{float32(math.Inf(1))}, side*side)}
		}
		a[tile].paste(change)
	}
}

// apply overwrites those samples of a level that lie on edited ones.
func (a amendments) apply(s slab, level int) {
	for _, tile := range a {
		onLevel := image.Rectangle{roundedUp(tile.area.Min, level), roundedUp(tile.area.Max, level)}
		for p := range pointsOf(onLevel.Intersect(s.area)) {
			if value := tile.at(p.X<<level, p.Y<<level); !math.IsInf(float64(value), 0) {
				s.values[s.index(p.X, p.Y)] = value
			}
		}
	}
}
