package terrain

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/scarp3d/scarp/gpu"
)

// parents visits the pages around the corner that a page has in its parent: up to four.
func (l layout) parents(key pageKey) iter.Seq[pageKey] {
	return func(yield func(pageKey) bool) {
		level, first := key.level()+1, image.Pt((key.at().X-1)>>1, (key.at().Y-1)>>1)
		for at := range pointsOf(image.Rect(0, 0, 2, 2).Add(first).Intersect(l.pagesOf(level))) {
			if !yield(keyOf(level, at)) {
				return
			}
		}
	}
}

func (c *cache) fadeOf(key pageKey) int {
	if s := c.resident[key]; s != nil {
		return s.fade
	}
	return 0
}

// fade moves pages towards being shown if they are wanted and hidden if not, by a step or all the way.
// It returns how many are not there yet.
func (c *cache) fade(atOnce bool) (waiting int) {
	var leaving []*slot
	for i := range c.slots {
		if s := &c.slots[i]; s.fade > 0 && s.wantedAt != c.choice.count {
			leaving = append(leaving, s)
		}
	}
	slices.SortFunc(leaving, func(a, b *slot) int { return cmp.Compare(a.page.key, b.page.key) })
	step := 1
	if atOnce {
		step = fullyShown
	}
	for _, s := range leaving {
		if !c.bears(s.page.key) {
			c.setFade(s, max(s.fade-step, 0))
		}
		waiting += min(s.fade, 1)
	}

	for _, key := range c.choice.order { // parents come first
		s := c.resident[key]
		if s != nil && s.fade < fullyShown && c.supported(key) {
			c.setFade(s, min(s.fade+step, fullyShown))
		}
		if s == nil || s.fade < fullyShown {
			waiting++
		}
	}
	return waiting
}

func (c *cache) supported(key pageKey) bool {
	for parent := range c.parents(key) {
		if c.fadeOf(parent) < fullyShown {
			return false
		}
	}
	return true
}

// bears reports whether a page is among the parents of one that is shown.
func (c *cache) bears(key pageKey) bool {
	if level := key.level() - 1; level >= 0 {
		for at := range pointsOf(image.Rect(-1, -1, 3, 3).Add(key.at().Mul(2)).Intersect(c.pagesOf(level))) {
			if c.fadeOf(keyOf(level, at)) > 0 {
				return true
			}
		}
	}
	return false
}

// setFade shows a page after its parent, and hides it after its children.
func (c *cache) setFade(s *slot, fade int) {
	if key := s.page.key; (fade > 0) != (s.fade > 0) {
		finest, parent := s, c.resident[key.parent()]
		if s.unmerged = 0b1111; parent != nil {
			parent.unmerged |= 1 << key.quarter()
		}
		if fade == 0 {
			finest = parent
		}
		area := coarsened(c.groundOf(key), pageBits)
		for at := range pointsOf(area) {
			c.finest.values[c.finest.index(at.X, at.Y)] = float32(finest.address() | uint32(finest.page.key.level())<<12)
		}
		c.moved = c.moved.Union(area)
	}
	s.fade, c.stale = fade, true
}

func (s *slot) address() uint32 { return uint32(s.place.X | s.place.Y<<6) }

// flush brings the GPU in line with what is shown.
func (c *cache) flush() error {
	if !c.stale {
		return nil
	}
	for level := range c.top() + 1 {
		for i := range c.slots {
			if s := &c.slots[i]; s.fade > 0 && s.unmerged != 0 && s.page.key.level() == level {
				if err := c.merge(s); err != nil {
					return err
				}
			}
		}
	}
	if !c.moved.Empty() {
		if err := c.directory.WriteRect(0, 0, c.moved, gpu.Bytes(c.finest.cut(c.moved).values)); err != nil {
			return err
		}
	}
	down := (len(c.slots) + c.across - 1) / c.across
	records := make([]record, c.across*down)
	for i := range c.slots {
		if c.slots[i].fade > 0 {
			records[i] = c.recordOf(&c.slots[i])
		}
	}
	c.stale, c.moved, c.flushes = false, image.Rectangle{}, c.flushes+1
	return c.nodes.WriteRect(0, 0, image.Rect(0, 0, recordTexels*c.across, down), gpu.Bytes(records))
}

// merge works out and uploads a page's nodes, from those that are shown beneath them.
func (c *cache) merge(s *slot) error {
	key := s.page.key
	for q := range 4 {
		if s.unmerged>>q&1 == 0 {
			continue
		}
		var child *slot
		if key.level() > 0 && c.fadeOf(key.child(q)) > 0 {
			child = c.resident[key.child(q)]
		}
		area := quarterNodes(q)
		for at := range pointsOf(area) {
			i := at.Y*pageNodes + at.X
			if s.merged[i] = s.own[i]; child != nil {
				beneath := child.merged[2*(at.Y-area.Min.Y)*pageNodes+2*(at.X-area.Min.X):]
				s.merged[i] = s.own[i].over(key.level(), [4]*node{&beneath[0], &beneath[1], &beneath[pageNodes], &beneath[pageNodes+1]})
			}
		}
	}
	if s.unmerged = 0; key.level() < c.top() {
		c.resident[key.parent()].unmerged |= 1 << key.quarter()
	}
	var texels [pageNodes * pageNodes][4]uint32
	for i := range texels {
		texels[i] = s.merged[i].packed()
	}
	return c.nodes.WriteRect(0, 0, s.nodeTexels(), gpu.BytesOf(&texels))
}

// record is what the shader knows of a page that is shown.
type record struct {
	above  [16]uint16  // the slot of the page that holds it at each level, and its own at the finer ones
	fades  [3][4]uint8 // of the 3x3 pages around it
	parent uint32
}

const recordTexels = 3

func (c *cache) recordOf(s *slot) (r record) {
	key := s.page.key
	holder := s
	for level := range c.top() + 1 {
		if level > key.level() {
			holder = c.resident[holder.page.key.parent()]
		}
		r.above[level] = uint16(holder.address())
	}
	r.parent = uint32(r.above[min(key.level()+1, c.top())])
	pages := c.pagesOf(key.level())
	for k := range 9 {
		fade := fullyShown
		if at := key.at().Add(image.Pt(k%3-1, k/3-1)); at.In(pages) {
			fade = c.fadeOf(keyOf(key.level(), at))
		}
		r.fades[k/3][k%3] = uint8(fade * 255 / fullyShown)
	}
	return r
}

// root returns a node that outranks all those of the top page, and holds all their ground.
func (c *cache) root() node {
	root := offTerrain
	for i := range c.slots[0].merged {
		n := &c.slots[0].merged[i]
		root.low, root.high, root.steepest = min(root.low, n.low), max(root.high, n.high), max(root.steepest, n.steepest)
		root.finer = max(root.finer, n.diagonals[0].outranking())
	}
	return root
}
