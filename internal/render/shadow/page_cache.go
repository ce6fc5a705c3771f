package shadow

import (
	"image"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
)

// pageCache is what the slots of the pool hold, and the table by which shaders find a map's pages among them.
type pageCache struct {
	slots []slot // the first is never used, so that it stands for a page with no casters
	// table has the maps' windows, one after another. An entry is a slot's number, and from bit drawnShift on it is one more than
	// the page's index among those that this frame draws.
	table []uint32

	frame int
	turn  int // decides which levels follow a fade of the terrain in this frame
	// generation is above 0 in a frame that must not depend on earlier ones. Such frames share pages only within a generation.
	generation int

	missing []missingPage // of all maps
	spare   []int         // the slots that this frame can take, in order
	drawn   []drawnPage
}

const drawnShift = 16

type slot struct {
	isFull          bool
	lags            bool // its casters have faded since it was drawn
	light, in       int  // the numbers of the light and of its map
	page            image.Point
	texel           float64
	origin          vec.V3
	detail          casterDetail
	generation      int
	drawn, lastUsed int // frames
}

type drawnPage struct {
	slot uint32
	in   int // the map's index among those of all lights
	page image.Point
}

// reset empties the cache, for a pool of some size.
func (c *pageCache) reset(size poolSize) {
	if len(c.slots) != size.slots || cap(c.table) != size.tableEntries {
		*c = pageCache{
			slots: make([]slot, size.slots), table: make([]uint32, 0, size.tableEntries),
			missing: make([]missingPage, 0, size.slots), spare: make([]int, 0, size.slots), drawn: make([]drawnPage, 0, size.slots),
		}
	}
	clear(c.slots)
}

// index starts a frame. It enters the pages that can serve a plan in the table, and returns the greatest urgency of its maps.
func (c *pageCache) index(p *plan, generation int) (most urgency) {
	c.frame, c.generation, c.drawn = c.frame+1, generation, c.drawn[:0]
	entries := 0
	for i := range p.lights {
		for j := range p.lights[i].maps {
			m := &p.lights[i].maps[j]
			m.firstEntry, entries = entries, entries+m.window.Dx()*m.window.Dy()
		}
	}
	c.table = c.table[:entries]
	clear(c.table)
	for i := range c.slots {
		if c.slots[i].isFull {
			c.enter(p, i)
		}
	}
	for i := range p.lights {
		for j := range p.lights[i].maps {
			m := &p.lights[i].maps[j]
			m.urgency = c.useNeededPages(p, m)
			most = max(most, m.urgency)
		}
	}
	return most
}

// enter puts a slot in the table if its page is in a window, unless the page is stale. Then it frees the slot.
func (c *pageCache) enter(p *plan, number int) {
	s := &c.slots[number]
	if s.light >= len(p.lights) || p.lights[s.light].isNew || !p.lights[s.light].Shadows {
		*s = slot{}
		return
	}
	maps := p.lights[s.light].maps
	if len(maps) == 0 || s.in < maps[0].number || s.in > maps[len(maps)-1].number {
		return
	}
	switch m := &maps[s.in-maps[0].number]; {
	case !s.page.In(m.window):
	case s.origin == m.origin && s.detail.serves(&p.detail, m.slack) && (c.generation == 0 || s.generation == c.generation):
		c.table[m.entry(s.page)] = uint32(number)
	default:
		*s = slot{}
	}
}

// useNeededPages marks those of a map as used in this frame, and finds how soon it must be drawn.
func (c *pageCache) useNeededPages(p *plan, m *shadowMap) (most urgency) {
	soonSlack := p.soonSlack(m)
	for y := m.window.Min.Y; y < m.window.Max.Y; y++ {
		for x, end := m.pagesInRow(&m.needed, y); x < end; x++ {
			s := &c.slots[c.table[m.entry(image.Pt(x, y))]]
			s.lastUsed = c.frame
			if !s.isFull {
				most = now
			} else if most == later && !s.detail.serves(&p.detail, soonSlack) {
				most = soon
			}
		}
		for x, end := m.pagesInRow(&m.soon, y); x < end && most == later; x++ {
			if c.table[m.entry(image.Pt(x, y))] == 0 {
				most = soon
			}
		}
	}
	return most
}

// findMissing lists the pages that each map could draw: all that it needs, and as many more that it wants as the pool has room for.
func (c *pageCache) findMissing(p *plan) {
	c.missing = c.missing[:0]
	room := len(c.slots) - 1 - p.neededPages
	for i := range p.lights {
		for j := range p.lights[i].maps {
			m, first := &p.lights[i].maps[j], len(c.missing)
			for y := m.window.Min.Y; y < m.window.Max.Y; y++ {
				room = c.findMissingInRow(p, m, y, room)
			}
			m.missing = c.missing[first:]
		}
	}

	c.spare = c.spare[:0]
	free := 0
	for i := 1; i < len(c.slots); i++ {
		if s := &c.slots[i]; !s.isFull {
			c.spare, free = append(c.spare, i), free+1
		}
	}
	if free >= len(c.missing) {
		return
	}
	for i := range c.slots {
		if s := &c.slots[i]; s.isFull && s.lastUsed != c.frame {
			c.spare = append(c.spare, i)
		}
	}
	slices.SortFunc(c.spare[free:], func(a, b int) int { return c.slots[a].lastUsed - c.slots[b].lastUsed })
}

// findMissingInRow returns the room that is left.
func (c *pageCache) findMissingInRow(p *plan, m *shadowMap, y, room int) int {
	// A map that is drawn anyway also renews the pages that have used up this share of its slack, or each would soon need a frame of its own.
	const renewedSlack = 0.5
	firstNeeded, endNeeded := m.pagesInRow(&m.needed, y)
	firstSoon, endSoon := m.soon.cellsInRow(y)
	firstWanted, endWanted := m.wanted.cellsInRow(y)
	for x := m.window.Min.X; x < m.window.Max.X; x++ {
		entry := &c.table[m.entry(image.Pt(x, y))]
		isNeeded := x >= firstNeeded && x < endNeeded
		if !isNeeded {
			if x < firstWanted || x >= endWanted || room <= 0 {
				*entry = 0 // its slot may be taken
				continue
			}
			room--
		}
		s := &c.slots[*entry]
		s.lastUsed = c.frame
		page := missingPage{Point: image.Pt(x, y)}
		switch {
		case *entry == 0 && isNeeded:
			page.urgency = now
		case *entry == 0 && x >= firstSoon && x < endSoon, isNeeded && !s.detail.serves(&p.detail, p.soonSlack(m)):
			page.urgency = soon
		case *entry != 0 && (m.urgency == later || s.detail.serves(&p.detail, renewedSlack*m.slack)):
			continue
		}
		c.missing = append(c.missing, page)
	}
	return room
}

// admit gives slots to the chosen pages of a light's map of some index. The caller draws them in this frame.
func (c *pageCache) admit(p *plan, l *plannedLight, index int, taken *int) {
	m := &l.maps[index]
	for _, missing := range m.missing {
		if !missing.isChosen {
			continue
		}
		page := missing.Point
		entry := &c.table[m.entry(page)]
		if *entry == 0 {
			*entry, *taken = uint32(c.spare[*taken]), *taken+1
		}
		c.slots[*entry] = slot{true, false, l.number, m.number, page, m.texel, m.origin, p.detail, c.generation, c.frame, c.frame}
		c.drawn = append(c.drawn, drawnPage{*entry, l.firstMap + index, page})
		*entry |= uint32(len(c.drawn)) << drawnShift
	}
}
