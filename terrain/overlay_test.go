package terrain

import (
	"testing"

	"github.com/scarp3d/scarp/internal/layouttest"
)

func TestLookLayoutMatchesWGSL(t *testing.T) {
	layouttest.Check[lookConstants](t, layouttest.Of(t, "terrain/look", "Look"))
}
