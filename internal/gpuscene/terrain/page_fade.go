package gputerrain

import (
	"cmp"
	"image"
	"slices"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// fullyVisible is the last step of a page's fade, which takes one step a frame.
const fullyVisible = 6

func (c *pageCache) fadeOf(key heightfield.PageKey) int {
	if s := c.resident[key]; s != nil {
		return s.fade
	}
	return 0
}

// advanceFades fades the selected pages in and the others out, by some steps. It returns how many pages are still missing or fading.
func (c *pageCache) advanceFades(steps int) (pending int) {
	var leaving []*slot
	for i := range c.slots {
		if s := &c.slots[i]; s.fade > 0 && s.lastSelection != c.selection.number {
			leaving = append(leaving, s)
		}
	}
	slices.SortFunc(leaving, func(a, b *slot) int { return cmp.Compare(a.page.Key, b.page.Key) }) // finer pages first
	for _, s := range leaving {
		if c.canFadeOut(s.page.Key) {
			c.setFade(s, max(s.fade-steps, 0))
		}
		pending += min(s.fade, 1)
	}

	for _, key := range c.selection.order {
		s := c.resident[key]
		if s != nil && s.fade < fullyVisible && c.canFadeIn(key) {
			c.setFade(s, min(s.fade+steps, fullyVisible))
		}
		if s == nil || s.fade < fullyVisible {
			pending++
		}
	}
	return pending
}

// canFadeIn reports whether all the pages of the next coarser level that a page touches are fully visible.
func (c *pageCache) canFadeIn(key heightfield.PageKey) bool {
	for coarser := range c.CoarserNeighbours(key) {
		if c.fadeOf(coarser) < fullyVisible {
			return false
		}
	}
	return true
}

// canFadeOut reports whether all the pages of the next finer level that touch a page are hidden.
func (c *pageCache) canFadeOut(key heightfield.PageKey) bool {
	if level := key.Level() - 1; level >= 0 {
		for at := range rect.Points(image.Rect(-1, -1, 3, 3).Add(key.Position().Mul(2)).Intersect(c.LevelPages(level))) {
			if c.fadeOf(heightfield.NewPageKey(level, at)) > 0 {
				return false
			}
		}
	}
	return true
}

// setFade changes a page's fade. A page must become visible after its parent, and hidden after its children.
func (c *pageCache) setFade(s *slot, fade int) {
	if key := s.page.Key; (fade > 0) != (s.fade > 0) {
		finest, parent := s, c.resident[key.Parent()]
		s.staleNodes = pyramid.AllNodes()
		if parent != nil {
			parent.staleNodes.AddAbove(s.staleNodes, key.Quadrant())
		}
		if fade == 0 {
			finest = parent
		}
		c.setFinest(rect.Coarsen(c.Footprint(key), heightfield.PageBits), finest)
	}
	s.fade, c.tableDirty = fade, true
	c.updateRecords(s)
	c.noteFade(s)
}
