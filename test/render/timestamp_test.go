//go:build !js

package render_test

import (
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/scenefile"
)

// Timestamp queries can hang on Metal, so they must be used only when the caller asks for timings.
func TestOnlyTimersWriteTimestamps(t *testing.T) {
	device := must(gpu.Open())
	defer device.Close()
	r := must(scarp.NewRenderer(device))
	defer r.Release()
	scope := device.NewScope()
	defer scope.Release()
	scene, _, err := scenefile.Load("shape:box", nil)
	must(0, err)
	must(0, r.Draw(scope.Texture(gpu.TextureSpec{Label: "target", Width: 16, Height: 10, Format: gpu.RGBA8, Usage: gpu.Attachment}), scene, scarp.Shaded))
	must(r.Image(scene, scarp.Shaded, 16, 10))
	must(r.Stats())
	if gputest.HasMadeTimer(device) {
		t.Error("drawing made a timer")
	}
	if device.HasTimers() && (scope.Timer() == nil || !gputest.HasMadeTimer(device)) {
		t.Errorf("a timer goes unnoticed: %v", scope.Err())
	}
}
