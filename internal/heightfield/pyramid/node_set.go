package pyramid

import (
	"image"
	"math/bits"
)

// NodeSet has a bit for each node of a page, and a word for each row.
type NodeSet [PageNodes]uint32

// AllNodes returns the set of all a page's nodes.
func AllNodes() (all NodeSet) {
	for y := range all {
		all[y] = 1<<PageNodes - 1
	}
	return all
}

// AddAbove adds the nodes that lie over some of those of the child page in a quadrant.
func (s *NodeSet) AddAbove(beneath NodeSet, quadrant int) {
	first := quadrantNodes(quadrant).Min
	for y, row := range beneath {
		for ; row != 0; row &= row - 1 {
			s[first.Y+y/2] |= 1 << (first.X + bits.TrailingZeros32(row)/2)
		}
	}
}

// Bounds returns the smallest rectangle that contains the set.
func (s *NodeSet) Bounds() (bounds image.Rectangle) {
	for y, row := range s {
		if row != 0 {
			bounds = bounds.Union(image.Rect(bits.TrailingZeros32(row), y, bits.Len32(row), y+1))
		}
	}
	return bounds
}
