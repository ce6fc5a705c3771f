//go:build !js

package viewer

import (
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
)

// Timestamps can hang on Metal, so only a user who asks for timings may meet them.
func TestOnlyFiguresWriteTimestamps(t *testing.T) {
	d := drive(t)
	d.SetView(scarp.Albedo)
	d.open("shape:box")
	must(t, d.outlast(func(device *gpu.Device) error {
		for _, shown := range []bool{false, true} {
			d.ShowFigures(shown)
			d.frame()
			if d.measure(false); gputest.HasMadeTimer(device) != (shown && device.HasTimers()) {
				t.Errorf("with the figures shown %v, a timer has been made: %v", shown, gputest.HasMadeTimer(device))
			}
		}
		return nil
	}))
}
