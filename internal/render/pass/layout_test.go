package pass

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[FrameConstants](t, layouttest.Of(t, "render/frame", "Frame"))
}
