package tess

import "github.com/scarp3d/scarp/gpu"

// Stats are the counts of one run.
type Stats struct {
	Patches int
	Emitted int     // triangles, after patch culling
	Drawn   int     // triangles, after all culling
	Scale   float64 // by which the budget multiplied ErrorPx or EdgePx
}

// stateHead is the start of TessState in wgsl/tess/view.wgsl.
type stateHead struct {
	Scale                                         float32
	Bin, Settled, Rounds, NextBin                 uint32
	Allowance, Attempt, TooFew, TooMany, Finished uint32
	BatchOfRoots, BatchOfParts                    uint32
	BatchedRoots, BatchedPatches, VerticesToPlace uint32
	Blocks                                        uint32
	Unused                                        [16]uint32
	Roots, LargeRoots, SmallRoots, WholeRoots     uint32
	Patches, Triangles, Vertices                  uint32
}

func (t *Tessellator) readCounts() (state stateHead, indices int, err error) {
	states, err := gpu.ReadAs[stateHead](t.state, 1)
	if err != nil {
		return state, 0, err
	}
	draw, err := gpu.ReadAs[uint32](t.Draw, 1)
	return states[0], int(draw[0]), err
}

// Stats waits for the GPU and returns the counts of the last run.
func (t *Tessellator) Stats() (Stats, error) {
	state, indices, err := t.readCounts()
	if t.tiled { // most of its patches are strips of a tile
		state.Patches = state.Roots
	}
	return Stats{int(state.Patches), int(state.Triangles), indices / 3, float64(state.Scale)}, err
}

// Read waits for the GPU and returns what the last run left to draw.
// A vertex that several patches share appears once for each.
func (t *Tessellator) Read() ([]Vertex, []uint32, error) {
	state, count, err := t.readCounts()
	if err != nil {
		return nil, nil, err
	}
	vertices, err := gpu.ReadAs[Vertex](t.Vertices, min(int(state.Vertices), t.room.vertices))
	if err != nil {
		return nil, nil, err
	}
	indices, err := gpu.ReadAs[uint32](t.Indices, count)
	return vertices, indices, err
}
