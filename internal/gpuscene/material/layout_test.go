package gpumaterial

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[materialUniform](t, layouttest.Of(t, "gpuscene/material/table", "Material"))
	layouttest.Check[mapSizes](t, layouttest.Of(t, "gpuscene/material/table", "MapSizes"))
	layouttest.Check[extensionUniform](t, layouttest.Of(t, "gpuscene/material/extension", "MaterialExtension"))
}
