package cut

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[settings](t, layouttest.OfWith(t, "render/cut/state", "CutSettings", map[string]any{"CUT_LISTS": lists}))
	if stateBytes%16 != 0 {
		t.Errorf("the state takes %d bytes, so WGSL would pad it before the items", stateBytes)
	}
}
