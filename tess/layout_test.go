package tess

import (
	"testing"
	"unsafe"

	"github.com/scarp3d/scarp/internal/gpuutil/tessview"
	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[tessview.Uniform](t, layouttest.Of(t, "tess/view", "TessView", "tess/constants"))
	layouttest.Check[outputRange](t, layouttest.Of(t, "tess/buffers", "OutputRange"))

	vertex := layouttest.Of(t, "tess/types", "Vertex")
	vertex.Members[3].Name = "patch" // a reserved word in WGSL
	layouttest.Check[Vertex](t, vertex)

	state := layouttest.Of(t, "tess/state", "TessState", "tess/constants")
	counters := len(state.Members) - stateHistograms - 1 // the last member is the remembered scales
	layouttest.Check[stateCounters](t, layouttest.Type{Size: state.Members[counters].Offset, Members: state.Members[:counters]})

	slot, draw := layouttest.Of(t, "tess/buffers", "PatchSlot"), layouttest.Of(t, "tess/draw_arguments", "DrawArguments")
	for name, bytes := range map[string]struct{ inGo, inWGSL int }{
		"the size of the state":          {stateBytes, state.Size},
		"the size of a patch slot":       {patchSlotBytes, slot.Size},
		"the offset of a slot's output":  {int(unsafe.Offsetof(patchSlot{}.Output)), slot.Members[1].Offset},
		"the size of the draw arguments": {drawBytes, draw.Size},
		"the offset of Draw's dispatch":  {TriangleDispatch, draw.Members[3].Offset},
	} {
		if bytes.inGo != bytes.inWGSL {
			t.Errorf("%s is %d bytes in Go, and %d in WGSL", name, bytes.inGo, bytes.inWGSL)
		}
	}
}
