package raster

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[settingsConstants](t, layouttest.Of(t, "render/raster/settings", "RasterSettings"))
	layouttest.Check[counters](t, layouttest.OfWith(t, "render/raster/bin_counts", "Bins", map[string]any{"BINNED_DRAWS": binnedDraws}))
}
