package render

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[frameConstants](t, layouttest.Of(t, "render/frame", "Frame"))
	layouttest.Check[lampConstants](t, layouttest.Of(t, "render/lamps", "Lamp"))
	layouttest.Check[mapConstants](t, layouttest.Of(t, "render/lamps", "ShadowMap"))
	layouttest.Check[Point](t, layouttest.Of(t, "export/extract", "ExtractedPoint"))
}
