package failing

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

func TestPasses(t *testing.T) { t.Log("log of a passing test") }

// Package passing has a test of the same name.
func TestNeedsData(t *testing.T) { realdata.Path(t, "a.tif") }

func TestFails(t *testing.T) {
	t.Run("subtest", func(t *testing.T) { t.Error("log of a failing test") })
}

// A panic in another goroutine ends the process before the test has a result.
func TestCrashes(*testing.T) {
	go panic("message of a crash")
	select {}
}
