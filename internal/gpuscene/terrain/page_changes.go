package gputerrain

import (
	"slices"

	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
	"github.com/scarp3d/scarp/internal/vec"
)

// pageChanges is boxes in the world around the ground that fading pages have changed.
type pageChanges struct {
	pending []vec.Box // since the page table was last uploaded
	last    []vec.Box // between its last two versions
}

// publish is called as the page table gets a new version.
func (c *pageChanges) publish() { c.last, c.pending = c.pending, c.last[:0] }

// noteFade records that a page's share of the surface has changed.
func (c *pageCache) noteFade(s *slot) {
	key, cell := s.page.Key, c.params.CellSize
	low, high := slices.Min(s.low[:]), slices.Max(s.high[:])
	if parent := c.resident[key.Parent()]; parent != nil {
		low, high = min(low, parent.low[key.Quadrant()]), max(high, parent.high[key.Quadrant()])
	}
	corner := func(x, z int, height float32) vec.V3 {
		return vec.V3{X: (float64(x) - float64(c.Cells.X)/2) * cell[0], Y: float64(height), Z: (float64(z) - float64(c.Cells.Y)/2) * cell[1]}
	}
	// Its neighbours blend into their parents beside it. That ground is taken to be no steeper than 45 degrees.
	cells, margin := c.Footprint(key), float64(int(pyramid.FadeCells)<<key.Level())*max(cell[0], cell[1])
	box := vec.Box{Min: corner(cells.Min.X, cells.Min.Y, low), Max: corner(cells.Max.X, cells.Max.Y, high)}
	c.changes.pending = append(c.changes.pending, box.Grown(margin))
}

// ChangedSince returns boxes in the world around the changes to the surface since a revision.
// They are known only if pages have faded, in one [Terrain.Stream] at the most.
func (t *Terrain) ChangedSince(before Revision) (boxes []vec.Box, known bool) {
	now := t.Revision()
	if now == before {
		return nil, true
	}
	before.pageTable++
	if now != before {
		return nil, false
	}
	return t.pages.changes.last, true
}
