package shade

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[overlayConstants](t, layouttest.Of(t, "render/shade/deferred_lighting", "TriangleOverlay"))
	layouttest.Check[occlusionRadius](t, layouttest.Of(t, "render/shade/ambient_occlusion", "OcclusionRadius"))
	layouttest.Check[listHead](t, layouttest.Of(t, "render/shade/tiles", "ListHead"))
	layouttest.Check[listHead](t, layouttest.Of(t, "render/shade/tiles", "GrowingListHead"))
	layouttest.Check[batchLimits](t, layouttest.Of(t, "render/shade/batches", "BatchLimits"))
	layouttest.Check[layerCacheSettings](t, layouttest.Of(t, "render/shade/layer_cache", "LayerCacheSettings"))
}
