package shadow

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[lightConstants](t, layouttest.Of(t, "render/shadow/lights", "Light"))
	layouttest.Check[mapConstants](t, layouttest.Of(t, "render/shadow/lights", "ShadowMap"))
}
