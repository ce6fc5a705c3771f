//go:build !js

package viewer

import (
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
)

// Timestamps can hang on Metal, so besides the governor, only a user who asks for timings may meet them.
func TestOnlyFiguresWriteTimestamps(t *testing.T) {
	d := newTestViewer(t)
	d.Display.Ungoverned = true
	d.View.Set(scarp.Albedo)
	d.open("shape:box")
	must(t, d.Devices.Run(func(device *gpu.Device) error {
		for _, shown := range []bool{false, true} {
			d.Meter.Enable(shown)
			d.frame(device)
			d.Display.Update()
			d.Meter.Update(false)
			if gputest.HasMadeTimer(device) != (shown && device.HasTimers()) {
				t.Errorf("with the figures shown %v, a timer has been made: %v", shown, gputest.HasMadeTimer(device))
			}
		}
		return nil
	}))
}
