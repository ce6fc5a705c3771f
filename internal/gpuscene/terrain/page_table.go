package gputerrain

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

const (
	// slotBits holds a slot's column or row, which is below maxSlotsAcross.
	slotBits = 6
	// recordRows is the number of rows at the top of the nodes' atlas that hold records: one for each row of slots.
	recordRows = 1 << slotBits
	// recordTexels is the size of a pageRecord.
	recordTexels = 3
)

// pageTable is how shaders find the visible pages. The directory gives the finest one at each place, and that page's record gives
// its ancestors. Changes collect on the CPU until uploadPageTable.
type pageTable struct {
	// directory has a texel for each page of level 0: a slot's address with its page's level above that, as a float.
	directory       *gpu.Texture
	directoryTexels heightfield.Tile
	directoryDirty  image.Rectangle
	records         []pageRecord // for each slot; only those of visible pages are kept up to date
	tableDirty      bool         // a visible page or a fade has changed
	tableVersion    int          // how many times it has been uploaded

	// These are scratch space.
	nodeTexels    [][4]uint32
	directoryRows []float32
}

// pageRecord describes a visible page to the shaders.
type pageRecord struct {
	ancestors [16]uint16  // by level, the address of the page that contains it; its own address at its level and the finer ones
	fades     [3][4]uint8 // of the 3x3 pages around it, as unorms
	parent    uint32      // an address
}

// address packs a slot's column and row.
func (s *slot) address() uint32 { return uint32(s.position.X | s.position.Y<<slotBits) }

func newPageTable(scope *gpu.Scope, pages image.Rectangle, slots int) pageTable {
	return pageTable{
		directory:       scope.Texture(gpu.TextureSpec{Label: "terrain directory", Width: pages.Dx(), Height: pages.Dy(), Format: gpu.R32F}),
		directoryTexels: heightfield.NewTile(pages),
		records:         make([]pageRecord, slots),
	}
}

// setFinest points an area of the directory at a slot.
func (t *pageTable) setFinest(area image.Rectangle, s *slot) {
	texel := float32(s.address() | uint32(s.page.Key.Level())<<(2*slotBits))
	for at := range rect.Points(area) {
		t.directoryTexels.Values[t.directoryTexels.Index(at.X, at.Y)] = texel
	}
	t.directoryDirty = t.directoryDirty.Union(area)
}

// uploadPageTable brings the nodes, the directory and the records in line with the pages that are visible.
func (c *pageCache) uploadPageTable() error {
	if !c.tableDirty {
		return nil
	}
	for level := range c.TopLevel() + 1 { // children before parents
		for i := range c.slots {
			if s := &c.slots[i]; s.fade > 0 && s.page.Key.Level() == level && s.staleNodes != (pyramid.NodeSet{}) {
				if err := c.mergeNodes(s); err != nil {
					return err
				}
			}
		}
	}
	if dirty := c.directoryDirty; !dirty.Empty() {
		c.directoryRows = c.directoryRows[:0]
		for y := dirty.Min.Y; y < dirty.Max.Y; y++ {
			c.directoryRows = append(c.directoryRows, c.directoryTexels.Row(dirty.Min.X, dirty.Max.X, y)...)
		}
		if err := c.directory.WriteRect(0, 0, dirty, gpu.Bytes(c.directoryRows)); err != nil {
			return err
		}
	}
	c.tableDirty, c.directoryDirty = false, image.Rectangle{}
	c.tableVersion++
	c.changes.publish()
	return c.nodes.WriteRect(0, 0, image.Rect(0, 0, recordTexels*c.slotsAcross, c.slotsDown()), gpu.Bytes(c.records))
}

// mergeNodes merges a page's stale nodes with those of its visible children. It uploads those that this changes,
// and marks its parent's above them as stale. So a page's arrival costs a quarter as much at each coarser level.
func (c *pageCache) mergeNodes(s *slot) error {
	key := s.page.Key
	var children [4]*pyramid.Nodes
	for q := range children {
		if key.Level() > 0 && c.fadeOf(key.Child(q)) > 0 {
			children[q] = c.resident[key.Child(q)].merged
		}
	}
	changed := s.merged.Merge(&s.staleNodes, key.Level(), s.own, children)
	if s.isNew {
		changed = pyramid.AllNodes()
	}
	s.staleNodes, s.isNew = pyramid.NodeSet{}, false
	if changed == (pyramid.NodeSet{}) {
		return nil
	}
	if key.Level() < c.TopLevel() {
		c.resident[key.Parent()].staleNodes.AddAbove(changed, key.Quadrant())
	}
	var texels image.Rectangle
	c.nodeTexels, texels = s.merged.Pack(c.nodeTexels[:0], changed.Bounds())
	return c.nodes.WriteRect(0, 0, texels.Add(s.nodesOrigin()), gpu.Bytes(c.nodeTexels))
}

// updateRecords takes in a page's new fade, which is in its own record and in those of its eight neighbours.
func (c *pageCache) updateRecords(s *slot) {
	recordAt := func(s *slot) *pageRecord { return &c.records[s.position.Y*c.slotsAcross+s.position.X] }
	if s.fade > 0 {
		*recordAt(s) = c.recordOf(s)
	}
	level, centre := s.page.Key.Level(), s.page.Key.Position()
	for at := range rect.Points(image.Rect(-1, -1, 2, 2).Add(centre).Intersect(c.LevelPages(level))) {
		if neighbour := c.resident[heightfield.NewPageKey(level, at)]; neighbour != nil {
			recordAt(neighbour).fades[1+centre.Y-at.Y][1+centre.X-at.X] = fadeUnorm(s.fade)
		}
	}
}

func fadeUnorm(fade int) uint8 { return uint8(fade * 255 / fullyVisible) }

func (c *pageCache) recordOf(s *slot) (r pageRecord) {
	key := s.page.Key
	ancestor := s
	for level := range c.TopLevel() + 1 {
		if level > key.Level() {
			ancestor = c.resident[ancestor.page.Key.Parent()]
		}
		r.ancestors[level] = uint16(ancestor.address())
	}
	r.parent = uint32(r.ancestors[min(key.Level()+1, c.TopLevel())])
	pages := c.LevelPages(key.Level())
	for k := range 9 {
		fade := fullyVisible // beyond the grid's border there is nothing to match
		if at := key.Position().Add(image.Pt(k%3-1, k/3-1)); at.In(pages) {
			fade = c.fadeOf(heightfield.NewPageKey(key.Level(), at))
		}
		r.fades[k/3][k%3] = fadeUnorm(fade)
	}
	return r
}

// rootNode returns the texel of the node above all those of the top page.
func (c *pageCache) rootNode() [4]uint32 { return c.slots[0].merged.PackedRoot() }
