package environment

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutMatchesWGSL(t *testing.T) {
	layouttest.Check[environmentUniform](t, layouttest.Of(t, "gpuscene/environment/resources", "Environment"))
}
