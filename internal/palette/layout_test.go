package palette

import (
	"testing"

	"github.com/scarp3d/scarp/internal/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[materialConstants](t, layouttest.Of(t, "material/palette", "Material"))
	layouttest.Check[mapSizes](t, layouttest.Of(t, "material/palette", "MapSizes"))
	layouttest.Check[finishConstants](t, layouttest.Of(t, "material/finish", "Finish"))
}
