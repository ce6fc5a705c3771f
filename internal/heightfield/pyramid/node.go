package pyramid

import (
	"image"
	"math"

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

// node is the bounds of a square of 4x4 cells of a page. Its errors are nested in this order: diagonals[0], side, finer, diagonals[1].
type node struct {
	low, high  float32             // in metres
	diagonals  [lookahead + 1]code // the largest error of a diagonal at each depth, from its own down
	side       code                // the largest error of its four sides
	finer      code                // the smallest error that a parent of all the finer edges in it may have
	sag        code                // the largest distance between the diagonal of one of its cells and the surface, by the curvature
	maxSlope   code                // as measured
	slopeBound code                // of the surface as it is drawn, which may be a blend with the parent page's
	holes      uint16              // a bit for each of its cells, in rows
	coverage   coverage
}

// emptyNode lies outside the grid, and adds nothing to its parent.
var emptyNode = node{low: math.MaxFloat32, high: -math.MaxFloat32}

// enforceNesting raises the errors of the node's own edges to cover a hole's outline and the finer edges. The level is its page's.
func (n *node) enforceNesting(level int) {
	n.side = max(n.side, n.coverage.outlineError(nodeCells<<level))
	n.diagonals[0] = max(n.diagonals[0], max(n.side, n.finer).parentMin())
}

// withChildren returns the node as it is while the four beneath it, in a finer page, are drawn.
func (n node) withChildren(level int, children [4]*node) node {
	clear(n.diagonals[1:])
	for _, child := range children {
		n.low, n.high = min(n.low, child.low), max(n.high, child.high)
		n.maxSlope, n.coverage = max(n.maxSlope, child.maxSlope), n.coverage|child.coverage
		for depth, worst := range child.diagonals[:lookahead] {
			n.diagonals[depth+1] = max(n.diagonals[depth+1], worst)
		}
	}
	n.finer = max(n.diagonals[1].parentMin(), n.coverage.outlineError(nodeCells/2<<level))
	n.enforceNesting(level)
	return n
}

// SideStep is the number of code steps in one unit of a packed node's side error.
const SideStep = 2

// packed returns a node's texel. From the lowest bit up:
//
//	word 0: the first 8 bits of holes, and the top 24 bits of low as a float
//	word 1: the last 8 bits of holes, and the top 24 bits of -high as a float
//	word 2: diagonals[0] and finer (10 bits each), side (5 bits), slopeBound (7 bits)
//	word 3: sag (10 bits), the diagonals 3 and 6 levels down (7 bits each), maxSlope (8 bits)
//
// The side is stored as a number of SideSteps down from the largest error that a child of the diagonal may have.
func (n *node) packed() [4]uint32 {
	roundDown := func(height float32) uint32 {
		bits := math.Float32bits(max(height, -1e38)) // which cannot round to infinity
		return (bits + bits>>31*0xff) &^ 0xff
	}
	sideSteps := min(max(int(n.diagonals[0])-NestingSteps-int(n.side), 0)/SideStep, 31)
	return [4]uint32{
		roundDown(n.low) | uint32(n.holes&0xff), roundDown(-n.high) | uint32(n.holes>>8),
		uint32(n.diagonals[0]) | uint32(n.finer)<<10 | uint32(sideSteps)<<20 | n.slopeBound.topBits(7)<<25,
		uint32(n.sag) | n.diagonals[lookahead/2].topBits(7)<<10 | n.diagonals[lookahead].topBits(7)<<17 | n.maxSlope.topBits(8)<<24,
	}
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

// MergeQuadrant sets a quadrant to a page's own nodes, merged with those of the child page that is drawn there.
// The child is nil if none is. The level is the page's.
func (ns *Nodes) MergeQuadrant(quadrant, level int, own, child *Nodes) {
	area := quadrantNodes(quadrant)
	for at := range rect.Points(area) {
		i := at.Y*PageNodes + at.X
		ns[i] = own[i]
		if child != nil {
			beneath := child[2*(at.Y-area.Min.Y)*PageNodes+2*(at.X-area.Min.X):]
			ns[i] = own[i].withChildren(level, [4]*node{&beneath[0], &beneath[1], &beneath[PageNodes], &beneath[PageNodes+1]})
		}
	}
}

// Texels is a texel for each node of a page, in rows.
type Texels [PageNodes * PageNodes][4]uint32

// Pack writes the nodes as texels.
func (ns *Nodes) Pack(texels *Texels) {
	for i := range ns {
		texels[i] = ns[i].packed()
	}
}

// PackedRoot returns the texel of a node that is the parent of all these. The top page's root serves the edges that are larger than any node.
func (ns *Nodes) PackedRoot() [4]uint32 {
	root := emptyNode
	for i := range ns {
		n := &ns[i]
		root.low, root.high, root.maxSlope = min(root.low, n.low), max(root.high, n.high), max(root.maxSlope, n.maxSlope)
		root.finer = max(root.finer, n.diagonals[0].parentMin())
	}
	return root.packed()
}
