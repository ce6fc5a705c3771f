package pyramid

import (
	"image"
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// A page has one level of the pyramid: a node for each 4x4 of its cells. Pages are loaded and evicted independently, so a node includes only
// the nodes directly beneath it, and the shader gathers those around an edge. Below the finest node, its detail gives the errors.
const (
	NodeBits  = 2
	PageNodes = heightfield.PageCells / nodeCells // along a side

	nodeCells = 1 << NodeBits
)

// node is the bounds of a square of 4x4 cells of a page. Its sides are in the order north, south, west, east.
//
// The descendants of a side lie in six nodes. Its children, in the two nodes that share it, matter most, and each node gives their errors
// side by side in `inner`. The rest are at least two bisections further down, and each node gives one error for them, `far`.
// So a side's error is the largest of its own, two of `inner` and six of `far`, which is hardly more than a whole pyramid has.
type node struct {
	low, high float32 // in metres

	diagonal code    // as measured
	sides    [4]code // likewise
	inner    [4]code // the smallest error that each side may have, given the two quadrants beside it
	finer    code    // the smallest error that a parent of all four quadrants' diagonals may have
	far      code    // the smallest error that a side may have which touches the node, even at a corner
	// diagonals is the largest error of a diagonal at each depth, from its own down. Each is above those of all the edges in its square.
	diagonals [lookahead + 1]code
	sag       code // the largest distance between the diagonal of one of its cells and the surface, by the curvature

	maxSlope   code   // as measured
	slopeBound code   // of the surface as it is drawn, which may be a blend with the parent page's
	holes      uint16 // a bit for each of its cells, in rows
	coverage   coverage
}

// emptyNode lies outside the grid, and adds nothing to its parent.
var emptyNode = node{low: math.MaxFloat32, high: -math.MaxFloat32}

// includeQuadrant takes in the error of a quadrant's diagonal, and the largest that it gives to the sides in and around it.
func (n *node) includeQuadrant(quadrant int, diagonal, toSides code) {
	across, down := 2+quadrant&1, quadrant>>1
	parent := diagonal.parentMin()
	n.inner[across], n.inner[down], n.finer = max(n.inner[across], parent), max(n.inner[down], parent), max(n.finer, parent)
	n.far = max(n.far, toSides.parentMin().parentMin())
}

// A packed node stores `far` in FarSteps down from `finer`, and the errors of its sides in single steps down from their limit.
const (
	FarStep      = 2
	maxFarSteps  = 1<<5 - 1
	maxSideSteps = 1<<8 - 1
)

// enforceNesting raises the node's errors to cover a hole's outline and the finer edges, and then to what their packed form holds.
// The level is its page's.
func (n *node) enforceNesting(level int) {
	outline := n.coverage.outlineError(nodeCells << level)
	if n.finer > 0 {
		n.far = n.finer - FarStep*code(min(max(int(n.finer)-max(int(n.far), 1), 0)/FarStep, maxFarSteps))
	}
	n.diagonals[0] = max(n.diagonal, max(n.sides[0], n.sides[1], n.sides[2], n.sides[3], n.finer, outline).parentMin())
	if n.diagonals[0] == 0 {
		return
	}
	n.diagonals[0] = max(n.diagonals[0], code(1).parentMin())
	floor := max(outline, code(max(n.sideLimit()-maxSideSteps, 1)))
	for k := range n.inner {
		n.inner[k] = max(n.inner[k], floor)
	}
}

// sideLimit returns the largest error that a child of the node's diagonal may have.
func (n *node) sideLimit() int { return int(n.diagonals[0]) - NestingSteps }

// replaceQuadrants makes the node as it is while the four beneath it, in a finer page, are drawn.
func (n *node) replaceQuadrants(level int, children [4]*node) {
	clear(n.diagonals[1:])
	n.inner, n.finer, n.far = [4]code{}, 0, 0
	for q, child := range children {
		n.low, n.high = min(n.low, child.low), max(n.high, child.high)
		n.maxSlope, n.coverage = max(n.maxSlope, child.maxSlope), n.coverage|child.coverage
		for depth, worst := range child.diagonals[:lookahead] {
			n.diagonals[depth+1] = max(n.diagonals[depth+1], worst)
		}
		n.includeQuadrant(q, child.diagonals[0], max(child.inner[0], child.inner[1], child.inner[2], child.inner[3]))
	}
	n.enforceNesting(level)
}

// packed returns a node's texel. From the lowest bit up:
//
//	word 0: the first 8 bits of holes, and the top 24 bits of low as a float
//	word 1: the last 8 bits of holes, and the top 24 bits of -high as a float
//	word 2: diagonals[0] and finer (10 bits each), far (5 bits), slopeBound (7 bits)
//	word 3: sag (10 bits), the diagonals 3 and 6 levels down (7 bits each), maxSlope (8 bits)
func (n *node) packed() [4]uint32 {
	roundDown := func(height float32) uint32 {
		word := math.Float32bits(max(height, -1e38)) // which cannot round to infinity
		return (word + word>>31*0xff) &^ 0xff
	}
	return [4]uint32{
		roundDown(n.low) | uint32(n.holes&0xff), roundDown(-n.high) | uint32(n.holes>>8),
		uint32(n.diagonals[0]) | uint32(n.finer)<<10 | uint32((n.finer-n.far)/FarStep)<<20 | n.slopeBound.topBits(7)<<25,
		uint32(n.sag) | n.diagonals[lookahead/2].topBits(7)<<10 | n.diagonals[lookahead].topBits(7)<<17 | n.maxSlope.topBits(8)<<24,
	}
}

// packedSides returns half a texel: a byte for each of `sides`, and then for each of `inner`.
func (n *node) packedSides() (words [2]uint32) {
	limit := n.sideLimit()
	steps := func(c code) uint32 { return uint32(min(max(limit-int(c), 0), maxSideSteps)) }
	for k := range 4 {
		words[0], words[1] = words[0]|steps(n.sides[k])<<(8*k), words[1]|steps(n.inner[k])<<(8*k)
	}
	return words
}

// Nodes is all the nodes of a page, in rows.
type Nodes [PageNodes * PageNodes]node

func quadrantNodes(quadrant int) image.Rectangle {
	return image.Rect(0, 0, PageNodes/2, PageNodes/2).Add(image.Pt(quadrant&1, quadrant>>1).Mul(PageNodes / 2))
}

// QuadrantHeights returns the range of heights in a quadrant of the page, in metres. Outside the grid, low is above high.
func (ns *Nodes) QuadrantHeights(quadrant int) (low, high float32) {
	low, high = emptyNode.low, emptyNode.high
	for at := range rect.Points(quadrantNodes(quadrant)) {
		n := &ns[at.Y*PageNodes+at.X]
		low, high = min(low, n.low), max(high, n.high)
	}
	return low, high
}

// Merge sets some nodes to a page's own, merged with those of the child pages that are drawn, by quadrant. A child is nil if it is not.
// The level is the page's. It returns those that have changed.
func (ns *Nodes) Merge(stale *NodeSet, level int, own *Nodes, children [4]*Nodes) (changed NodeSet) {
	const half = PageNodes / 2
	for y, row := range stale {
		for ; row != 0; row &= row - 1 {
			x := bits.TrailingZeros32(row)
			n := &ns[y*PageNodes+x]
			before := *n
			*n = own[y*PageNodes+x]
			if child := children[x/half+2*(y/half)]; child != nil {
				beneath := child[2*(y%half)*PageNodes+2*(x%half):]
				n.replaceQuadrants(level, [4]*node{&beneath[0], &beneath[1], &beneath[PageNodes], &beneath[PageNodes+1]})
			}
			if *n != before {
				changed[y] |= 1 << x
			}
		}
	}
	return changed
}

// Details is the detail of each node of a page, in rows.
type Details [PageNodes * PageNodes][4]uint32

// A row of nodes is packed in pairs: a texel for each of two nodes, and one with the sides of both.
const (
	TexelsPerPair = 3
	NodeColumns   = PageNodes / 2 * TexelsPerPair
)

// Pack appends the texels of the pairs in an area of nodes, in rows, and returns their columns and rows.
func (ns *Nodes) Pack(to [][4]uint32, area image.Rectangle) ([][4]uint32, image.Rectangle) {
	first, end := area.Min.X/2, (area.Max.X+1)/2
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for pair := first; pair < end; pair++ {
			a, b := &ns[y*PageNodes+2*pair], &ns[y*PageNodes+2*pair+1]
			left, right := a.packedSides(), b.packedSides()
			to = append(to, a.packed(), b.packed(), [4]uint32{left[0], left[1], right[0], right[1]})
		}
	}
	return to, image.Rect(first*TexelsPerPair, area.Min.Y, end*TexelsPerPair, area.Max.Y)
}

// PackedRoot returns the texel of a node that is the parent of all these. The top page's root serves the edges that are larger than any node.
func (ns *Nodes) PackedRoot() [4]uint32 {
	root := emptyNode
	for i := range ns {
		n := &ns[i]
		root.low, root.high, root.maxSlope = min(root.low, n.low), max(root.high, n.high), max(root.maxSlope, n.maxSlope)
		root.finer = max(root.finer, n.diagonals[0].parentMin())
	}
	root.far = root.finer
	return root.packed()
}
