package terrain

import "math"

// A page brings one level of the pyramid: a node for each 4x4 of its cells. Pages come and go alone, so a node takes in only
// the nodes beneath it, and the shader gathers those around an edge. Within the finest node, its detail gives the error.
const (
	nodeBits  = 2
	nodeCells = 1 << nodeBits
	pageNodes = pageCells / nodeCells // along a side
)

// node has errors in units of the grid's own cells. Each outranks the next: diagonal, side, finer, and the diagonals beneath.
type node struct {
	low, high float32
	diagonals [lookahead + 1]code // the worst at each depth, from its own down
	side      code                // the worst of its four
	finer     code
	sag       code // of the diagonal of one of its page's cells, at most
	steepest  code
	slope     code   // a bound on that of the surface as it is drawn, which may be a blend with the parent's
	holes     uint16 // a bit for each of those cells
	cover     cover
}

type nodes [pageNodes * pageNodes]node

// offTerrain adds nothing to the node above it.
var offTerrain = node{low: math.MaxFloat32, high: -math.MaxFloat32}

// rank raises the errors that depend on `finer`.
func (n *node) rank(level int) {
	n.side = max(n.side, n.cover.outlineError(nodeCells<<level))
	n.diagonals[0] = max(n.diagonals[0], max(n.side, n.finer).outranking())
}

// over returns a node of a level as it is when the four beneath it are shown.
func (n node) over(level int, beneath [4]*node) node {
	clear(n.diagonals[1:])
	for _, child := range beneath {
		n.low, n.high, n.steepest, n.cover = min(n.low, child.low), max(n.high, child.high), max(n.steepest, child.steepest), n.cover|child.cover
		for depth, worst := range child.diagonals[:lookahead] {
			n.diagonals[depth+1] = max(n.diagonals[depth+1], worst)
		}
	}
	n.finer = max(n.diagonals[1].outranking(), n.cover.outlineError(nodeCells/2<<level))
	n.rank(level)
	return n
}

// packed is a node as wgsl/gpuscene/terrain/nodes.wgsl reads it. The holes take the heights' last eight bits,
// and the side is in steps of 2 down from what the diagonal outranks.
func (n *node) packed() [4]uint32 {
	roundedDown := func(height float32) uint32 {
		bits := math.Float32bits(max(height, -1e38))
		return (bits + bits>>31*0xff) &^ 0xff
	}
	sideSteps := min(max(int(n.diagonals[0])-int(nestingSteps+n.side), 0)/2, 31)
	return [4]uint32{
		roundedDown(n.low) | uint32(n.holes&0xff), roundedDown(-n.high) | uint32(n.holes>>8),
		uint32(n.diagonals[0]) | uint32(n.finer)<<10 | uint32(sideSteps)<<20 | n.slope.coarse(7)<<25,
		uint32(n.sag) | n.diagonals[lookahead/2].coarse(7)<<10 | n.diagonals[lookahead].coarse(7)<<17 | n.steepest.coarse(8)<<24,
	}
}
