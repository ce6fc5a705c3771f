package gputerrain

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[uniforms](t, layouttest.OfWith(t, "gpuscene/terrain/types", "Terrain", sharedConstants()))
	layouttest.Check[appearance](t, layouttest.OfWith(t, "gpuscene/terrain/appearance", "Appearance", sharedConstants()))
}
