package export

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[point](t, layouttest.Of(t, "export/extract", "ExtractedPoint"))
}
