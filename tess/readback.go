package tess

import "github.com/scarp3d/scarp/gpu"

// Stats are the counts of one run.
type Stats struct {
	Patches int     // diced
	Emitted int     // triangles, after patch culling
	Drawn   int     // triangles, after all culling
	Scale   float64 // the factor by which the budget multiplied ErrorPx or EdgePx
}

// readCounts waits for the GPU and returns the state and the number of indices drawn.
func (t *Tessellator) readCounts() (state stateCounters, indices int, err error) {
	states, err := gpu.ReadAs[stateCounters](t.state, 1)
	if err != nil {
		return state, 0, err
	}
	draw, err := gpu.ReadAs[uint32](t.Draw, 1)
	return states[0], int(draw[0]), err
}

// Stats waits for the GPU and returns the counts of the last run.
func (t *Tessellator) Stats() (Stats, error) {
	state, indices, err := t.readCounts()
	if t.lastRunWasUniform { // a large pattern takes a slot for each strip, so count the tiles
		state.Patches = state.VisibleRoots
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
	vertices, err := gpu.ReadAs[Vertex](t.Vertices, min(int(state.Vertices), t.capacity.vertices))
	if err != nil {
		return nil, nil, err
	}
	indices, err := gpu.ReadAs[uint32](t.Indices, count)
	return vertices, indices, err
}
