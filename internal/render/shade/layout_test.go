package shade

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[overlayConstants](t, layouttest.Of(t, "render/shade/deferred_lighting", "TriangleOverlay"))
	layouttest.Check[occlusionRadius](t, layouttest.Of(t, "render/shade/ambient_occlusion", "OcclusionRadius"))
}
