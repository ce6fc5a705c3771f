package material

import (
	"testing"

	"github.com/scarp3d/scarp/internal/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[materialConstants](t, layouttest.Of(t, "material/palette", "Material"))
}
