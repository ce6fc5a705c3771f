package bake

import (
	"testing"

	"github.com/scarp3d/scarp/bake/internal/bvh"
	"github.com/scarp3d/scarp/internal/layouttest"
	"github.com/scarp3d/scarp/internal/lightdata"
	"github.com/scarp3d/scarp/internal/render"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[job](t, layouttest.Of(t, "bake/types", "Job"))
	layouttest.Check[texel](t, layouttest.Of(t, "bake/types", "Texel"))
	layouttest.Check[glow](t, layouttest.Of(t, "bake/types", "Glow"))
	layouttest.Check[sum](t, layouttest.Of(t, "bake/types", "Sum"))
	layouttest.Check[triangle](t, layouttest.Of(t, "bake/types", "Triangle"))
	layouttest.Check[bvh.Child](t, layouttest.Of(t, "bake/types", "Child"))
	layouttest.Check[lightdata.Lens](t, layouttest.Of(t, "scene/lens", "Lens"))
	layouttest.Check[render.Probe](t, layouttest.Of(t, "bake/survey", "Probe"))
	layouttest.Check[render.Finding](t, layouttest.Of(t, "bake/survey", "Finding"))
}
