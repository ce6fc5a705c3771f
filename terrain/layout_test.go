package terrain

import (
	"testing"

	"github.com/scarp3d/scarp/internal/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[terrainConstants](t, layouttest.Of(t, "terrain/types", "Terrain"))
}
