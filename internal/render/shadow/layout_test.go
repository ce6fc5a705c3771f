package shadow

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[lightConstants](t, layouttest.Of(t, "render/shadow/lights", "Light"))
	layouttest.Check[mapConstants](t, layouttest.Of(t, "render/shadow/lights", "ShadowMap"))
	layouttest.Check[batchConstants](t, layouttest.OfWith(t, "render/shadow/batch", "Batch", kernel{}.Shader().Program.Constants))
}
