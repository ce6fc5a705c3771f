package raster

import (
	"testing"
	"unsafe"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[settingsConstants](t, layouttest.Of(t, "render/raster/settings", "RasterSettings"))
	layouttest.Check[drawArguments](t, layouttest.Of(t, "render/raster/bins", "BinnedDraw"))

	// Go uses only the size of this one, and the member that it reads back.
	var c counters
	bins := layouttest.Of(t, "render/raster/bins", "Bins")
	if m := bins.Members[1]; bins.Size != int(unsafe.Sizeof(c)) || m.Name != "occluded" || m.Offset != int(unsafe.Offsetof(c.Occluded)) {
		t.Errorf("Bins has %d bytes, with %s at %d", bins.Size, m.Name, m.Offset)
	}
}
