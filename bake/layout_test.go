package bake

import (
	"testing"

	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/testutil/layouttest"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/trace/bvh"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[job](t, layouttest.Of(t, "trace/types", "Job"))
	layouttest.Check[texel](t, layouttest.Of(t, "trace/types", "Texel"))
	layouttest.Check[glow](t, layouttest.Of(t, "trace/types", "Glow"))
	layouttest.Check[sum](t, layouttest.Of(t, "trace/types", "Sum"))
	layouttest.Check[triangle](t, layouttest.Of(t, "trace/types", "Triangle"))
	layouttest.Check[bvh.Child](t, layouttest.Of(t, "trace/types", "Child"))
	layouttest.Check[storedbake.Warp](t, layouttest.Of(t, "gpuscene/lightmap/warp", "LightmapWarp"))
	layouttest.Check[trace.SurfaceQuery](t, layouttest.Of(t, "trace/surface_query", "SurfaceQuery"))
	layouttest.Check[trace.SurfaceSample](t, layouttest.Of(t, "trace/surface_query", "SurfaceSample"))
}
