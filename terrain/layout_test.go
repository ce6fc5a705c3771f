package terrain

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[terrainConstants](t, layouttest.Of(t, "gpuscene/terrain/types", "Terrain"))
}
