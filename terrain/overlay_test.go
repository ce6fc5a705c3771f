package terrain

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLookLayoutMatchesWGSL(t *testing.T) {
	layouttest.Check[lookConstants](t, layouttest.Of(t, "gpuscene/terrain/look", "Look"))
}
