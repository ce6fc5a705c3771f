package terrain

// detail is the errors of the edges within a node, a word for each quarter, as wgsl/gpuscene/terrain/nodes.wgsl reads it.
// Each is a count of steps down from a code of the node's:
//
//	4 bits for each cell: its sag, in 8s from the node's
//	2 bits for each cell: its diagonal, in 9s from its sag; its sides are an octave below that
//	4 bits: the quarter's diagonal, in 6s from what the node's `finer` outranks
//	4 bits: the quarter's sides, in 6s from what that outranks
type detail [4]uint32

// quarter is the errors of 2x2 cells. Those of a cell that is off the terrain are 0.
type quarter struct {
	diagonal, side code
	sags, edges    [4]code
}

// describe packs a node's quarters, and sets the errors that it has from them. All round up, and each outranks the next.
func (n *node) describe(quarters *[4]quarter) (d detail) {
	const highestSag = largestCode - 12 // which leaves room for those above it
	nesting := int(nestingSteps)
	stepsDown := func(from, to, step, most int) int { return min(max(from-to, 0)/step, most) }
	for _, q := range quarters {
		n.sag = min(max(n.sag, q.sags[0], q.sags[1], q.sags[2], q.sags[3]), highestSag)
	}

	var diagonals [4]int
	top := 0
	for i, q := range quarters {
		diagonals[i] = max(int(q.diagonal), int(q.side.outranking()))
		for cell := 0; cell < 4 && n.sag > 0; cell++ {
			sagSteps := stepsDown(int(n.sag), int(q.sags[cell]), 8, 15)
			sag := int(n.sag) - 8*sagSteps
			edgeSteps := stepsDown(sag, int(q.edges[cell]), 9, 3)
			d[i] |= uint32(sagSteps<<(4*cell) | edgeSteps<<(16+2*cell))
			diagonals[i] = max(diagonals[i], sag-9*edgeSteps+2*nesting, 1)
		}
		top = min(max(top, diagonals[i]), largestCode-nesting)
	}
	for i, q := range quarters {
		sideSteps := stepsDown(top-nesting, int(q.side), 6, 15)
		d[i] |= uint32(min(stepsDown(top, diagonals[i], 6, 15), sideSteps))<<24 | uint32(sideSteps)<<28
	}

	n.diagonals[1], n.finer = code(top), code(top).outranking()
	for depth := 2; depth <= lookahead; depth++ {
		n.diagonals[depth] = code(max(int(n.sag)-2*stepsPerOctave*(depth-2), 0))
	}
	return d
}
