package patchtree

import (
	"testing"
	"unsafe"

	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	const module = "render/patchtree/state"
	constants := map[string]any{"NODE_LISTS": nodeLists, "MAX_ROUNDS": maxRounds, "DEPTH_BUCKETS": pass.DepthBuckets}
	layouttest.Check[runSettings](t, layouttest.OfWith(t, module, "RunSettings", map[string]any{"MASK_GRIDS": MaskGrids, "MASK_ROW_VECTORS": maskRowVectors}))
	layouttest.Check[round](t, layouttest.OfWith(t, module, "Round", constants))
	layouttest.Check[packedVertex](t, layouttest.Of(t, "render/patchtree/format", "PackedVertex"))
	tree := layouttest.OfWith(t, module, "TreeState", constants).Members
	rounds := tree[len(tree)-2] // the lists come last
	layouttest.Check[stateCounts](t, layouttest.Type{Size: rounds.Offset, Members: tree[:len(tree)-2]})
	if rounds.Offset+rounds.Size != stateBytes {
		t.Errorf("the lists start at %d", rounds.Offset+rounds.Size)
	}
	if size := layouttest.Of(t, "render/patchtree/nodes", "Node").Size; size != nodeBytes {
		t.Errorf("a node has %d bytes", size)
	}
	output := layouttest.OfWith(t, "render/patchtree/output", "TreeOutput", constants).Members
	if output[1].Offset != resetOffset || output[3].Offset != int(unsafe.Offsetof(state{}.Listed)) || output[4].Offset != int(unsafe.Offsetof(state{}.Buckets)) {
		t.Errorf("TreeOutput is %+v", output)
	}
}
