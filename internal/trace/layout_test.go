package trace

import (
	"testing"

	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/testutil/layouttest"
	"github.com/scarp3d/scarp/internal/trace/bvh"
)

// Package bake's tests check the light that this package computes, against scenes whose answers are known.

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[batch](t, layouttest.Of(t, "trace/types", "Batch"))
	layouttest.Check[Texel](t, layouttest.Of(t, "trace/types", "Texel"))
	layouttest.Check[Radiosity](t, layouttest.Of(t, "trace/types", "Radiosity"))
	layouttest.Check[accumulator](t, layouttest.Of(t, "trace/types", "Accumulator"))
	layouttest.Check[Triangle](t, layouttest.Of(t, "trace/types", "Triangle"))
	layouttest.Check[bvh.Child](t, layouttest.Of(t, "trace/types", "BvhChild"))
	layouttest.Check[storedbake.Warp](t, layouttest.Of(t, "gpuscene/lightmap/warp", "LightmapWarp"))
	layouttest.Check[SurfaceQuery](t, layouttest.Of(t, "trace/surface_query", "SurfaceQuery"))
	layouttest.Check[SurfaceSample](t, layouttest.Of(t, "trace/surface_query", "SurfaceSample"))
}
