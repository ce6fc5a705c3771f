package raster

import (
	"testing"
	"unsafe"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[settingsConstants](t, layouttest.Of(t, "render/raster/settings", "RasterSettings"))
	layouttest.Check[drawArguments](t, layouttest.Of(t, "render/raster/bin_counts", "BinnedDraw"))

	// Go uses only the size of this one, and the offsets of these members.
	var c counters
	bins := layouttest.OfWith(t, "render/raster/bin_counts", "Bins", map[string]any{"BINNED_DRAWS": binnedDraws})
	occluded, clearing := bins.Members[1], bins.Members[5]
	if bins.Size != int(unsafe.Sizeof(c)) || occluded.Name != "occluded" || occluded.Offset != int(unsafe.Offsetof(c.Occluded)) ||
		clearing.Name != "clearing" || clearing.Offset != int(unsafe.Offsetof(c.Clearing)) {
		t.Errorf("Bins is %+v", bins)
	}
}
