package tess

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[viewConstants](t, layouttest.Of(t, "tess/view", "TessView"))

	vertex := layouttest.Of(t, "tess/types", "Vertex")
	vertex.Members[3].Name = "patch" // a reserved word in WGSL
	layouttest.Check[Vertex](t, vertex)

	state := layouttest.Of(t, "tess/view", "TessState")
	const tables = 4
	head := len(state.Members) - tables
	layouttest.Check[stateHead](t, layouttest.Type{Size: state.Members[head].Offset, Members: state.Members[:head]})

	got := [...]int{stateBytes, slotBytes, drawBytes}
	if want := [...]int{state.Size, layouttest.Of(t, "tess/store", "Slot").Size, layouttest.Of(t, "tess/cull", "DrawArguments").Size}; got != want {
		t.Errorf("the state, a slot and the draw arguments take %v bytes, and in WGSL %v", got, want)
	}
}
