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
	tableDirty      bool // a visible page or a fade has changed
	tableVersion    int  // how many times it has been uploaded
}

// pageRecord describes a visible page to the shaders.
type pageRecord struct {
	ancestors [16]uint16  // by level, the address of the page that contains it; its own address at its level and the finer ones
	fades     [3][4]uint8 // of the 3x3 pages around it, as unorms
	parent    uint32      // an address
}

// address packs a slot's column and row.
func (s *slot) address() uint32 { return uint32(s.position.X | s.position.Y<<slotBits) }

func newPageTable(scope *gpu.Scope, pages image.Rectangle) pageTable {
	return pageTable{
		directory:       scope.Texture(gpu.TextureSpec{Label: "terrain directory", Width: pages.Dx(), Height: pages.Dy(), Format: gpu.R32F}),
		directoryTexels: heightfield.NewTile(pages),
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
			if s := &c.slots[i]; s.fade > 0 && s.staleMerges != 0 && s.page.Key.Level() == level {
				if err := c.mergeNodes(s); err != nil {
					return err
				}
			}
		}
	}
	if dirty := c.directoryDirty; !dirty.Empty() {
		if err := c.directory.WriteRect(0, 0, dirty, gpu.Bytes(c.directoryTexels.Crop(dirty).Values)); err != nil {
			return err
		}
	}
	records := make([]pageRecord, c.slotsAcross*c.slotsDown())
	for i := range c.slots {
		if c.slots[i].fade > 0 {
			records[i] = c.recordOf(&c.slots[i])
		}
	}
	c.tableDirty, c.directoryDirty = false, image.Rectangle{}
	c.tableVersion++
	c.changes.publish()
	return c.nodes.WriteRect(0, 0, image.Rect(0, 0, recordTexels*c.slotsAcross, c.slotsDown()), gpu.Bytes(records))
}

// mergeNodes merges a page's nodes with those of its visible children, uploads them, and marks its parent's as stale.
func (c *pageCache) mergeNodes(s *slot) error {
	key := s.page.Key
	for q := range 4 {
		if s.staleMerges>>q&1 == 0 {
			continue
		}
		var child *pyramid.Nodes
		if key.Level() > 0 && c.fadeOf(key.Child(q)) > 0 {
			child = c.resident[key.Child(q)].merged
		}
		s.merged.MergeQuadrant(q, key.Level(), s.own, child)
	}
	s.staleMerges = 0
	if key.Level() < c.TopLevel() {
		c.resident[key.Parent()].staleMerges |= 1 << key.Quadrant()
	}
	var texels pyramid.Texels
	s.merged.Pack(&texels)
	return c.nodes.WriteRect(0, 0, s.nodeTexels(), gpu.BytesOf(&texels))
}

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
		r.fades[k/3][k%3] = uint8(fade * 255 / fullyVisible)
	}
	return r
}

// rootNode returns the texel of the node above all those of the top page.
func (c *pageCache) rootNode() [4]uint32 { return c.slots[0].merged.PackedRoot() }
