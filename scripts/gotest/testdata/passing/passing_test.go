package passing

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

func TestPasses(t *testing.T) { t.Log("log of a passing test") }

func TestSkipsForAnotherReason(t *testing.T) { t.Skip("no window") }

func TestNeedsData(t *testing.T) { realdata.Path(t, "a.tif") }

func TestSubtestsNeedData(t *testing.T) {
	for _, name := range []string{"a.tif", "b.tif"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			realdata.Path(t, name)
		})
	}
}
