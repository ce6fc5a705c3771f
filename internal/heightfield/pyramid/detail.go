package pyramid

// A node's detail is a texel with the errors of the edges within it: one word for each quadrant of 2x2 cells.
// Each error is stored as a number of steps down from a coarser one. From the lowest bit up:
//
//	4 bits for each cell: its sag, in SagSteps down from the node's sag
//	2 bits for each cell: its diagonal, in CellEdgeSteps down from its sag; its sides are one octave below the diagonal
//	4 bits: the quadrant's diagonal, in QuadrantSteps down from one nesting below the node's `finer`
//	4 bits: the quadrant's sides, in QuadrantSteps down from two nestings below it

// The sizes of those steps, on the scale of codes.
const (
	SagStep      = 8
	CellEdgeStep = 9
	QuadrantStep = 6
)

// quadrantErrors is the errors of 2x2 cells. Those of a cell outside the grid are 0.
type quadrantErrors struct {
	diagonal, side code
	sags, edges    [4]code // of each cell: see pageMeasurer.cellErrors
}

// packDetail returns a node's detail, and sets those of the node's errors that follow from it.
// All errors round up, and stay nested after rounding.
func (n *node) packDetail(quadrants *[4]quadrantErrors) (detail [4]uint32) {
	const maxSag = MaxCode - 12 // which leaves four nestings for the edges above it
	nesting := NestingSteps
	stepsDown := func(from, to, step, maxSteps int) int { return min(max(from-to, 0)/step, maxSteps) }
	for _, q := range quadrants {
		n.sag = min(max(n.sag, q.sags[0], q.sags[1], q.sags[2], q.sags[3]), maxSag)
	}

	var diagonals [4]int
	maxDiagonal, maxCellDiagonal := 0, 0
	for i, q := range quadrants {
		diagonals[i] = max(int(q.diagonal), int(q.side.parentMin()))
		for cell := 0; cell < 4 && n.sag > 0; cell++ {
			sagSteps := stepsDown(int(n.sag), int(q.sags[cell]), SagStep, 15)
			sag := int(n.sag) - SagStep*sagSteps
			edgeSteps := stepsDown(sag, int(q.edges[cell]), CellEdgeStep, 3)
			detail[i] |= uint32(sagSteps<<(4*cell) | edgeSteps<<(16+2*cell))
			cellDiagonal := max(sag-CellEdgeStep*edgeSteps, 1)
			diagonals[i], maxCellDiagonal = max(diagonals[i], cellDiagonal+2*nesting), max(maxCellDiagonal, cellDiagonal)
		}
		maxDiagonal = min(max(maxDiagonal, diagonals[i]), MaxCode-nesting)
	}
	for i, q := range quadrants {
		sideSteps := stepsDown(maxDiagonal-nesting, int(q.side), QuadrantStep, 15)
		diagonalSteps := min(stepsDown(maxDiagonal, diagonals[i], QuadrantStep, 15), sideSteps)
		detail[i] |= uint32(diagonalSteps)<<24 | uint32(sideSteps)<<28
		if maxDiagonal > 0 { // the shader takes a code that steps down to 0 as a small error, not as none
			n.includeQuadrant(i, code(max(maxDiagonal-QuadrantStep*diagonalSteps, 1)), code(maxCellDiagonal).parentMin())
		}
	}

	n.diagonals[1] = code(maxDiagonal)
	for depth := 2; depth <= lookahead; depth++ { // each level down quarters a sag
		n.diagonals[depth] = code(max(int(n.sag)-2*StepsPerOctave*(depth-2), 0))
	}
	return detail
}
