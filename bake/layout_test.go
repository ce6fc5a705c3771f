package bake

import (
	"testing"

	"github.com/scarp3d/scarp/internal/lightdata"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/testutil/layouttest"
	"github.com/scarp3d/scarp/internal/trace/bvh"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[job](t, layouttest.Of(t, "trace/types", "Job"))
	layouttest.Check[texel](t, layouttest.Of(t, "trace/types", "Texel"))
	layouttest.Check[glow](t, layouttest.Of(t, "trace/types", "Glow"))
	layouttest.Check[sum](t, layouttest.Of(t, "trace/types", "Sum"))
	layouttest.Check[triangle](t, layouttest.Of(t, "trace/types", "Triangle"))
	layouttest.Check[bvh.Child](t, layouttest.Of(t, "trace/types", "Child"))
	layouttest.Check[lightdata.Lens](t, layouttest.Of(t, "gpuscene/lightmap/lens", "Lens"))
	layouttest.Check[render.Probe](t, layouttest.Of(t, "trace/survey", "Probe"))
	layouttest.Check[render.Finding](t, layouttest.Of(t, "trace/survey", "Finding"))
}
