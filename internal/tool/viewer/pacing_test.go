package viewer

import (
	"bytes"
	"testing"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/slow"
)

// drawUntilIdle is the window's loop without input. It returns once the viewer has asked for nothing for longer than any of its timers runs.
func (d testViewer) drawUntilIdle(target gpu.Target) (frames int) {
	d.t.Helper()
	for {
		d.update(app.Input{})
		d.Display.Update()
		if d.Display.Stale() {
			must(d.t, d.Display.Draw(target))
			frames++
			continue
		}
		select {
		case <-d.woke:
		case <-time.After(time.Second):
			return frames
		}
	}
}

// A sleep stands in for a slow GPU. A slow machine only adds to it.
func TestTheGovernorChangesOnlyMovingFrames(t *testing.T) {
	slow.SkipIfShort(t)
	d := newTestViewer(t)
	d.open("shape:sphere", "camera.eye=0,0,5", "camera.target=0,0,0", "sun.shadows=false", "tessellation.smoothing=pn")
	must(t, d.Devices.Run(func(device *gpu.Device) error {
		scope := device.NewScope()
		defer scope.Release()
		target := scope.Texture(gpu.TextureSpec{Width: 64, Height: 48, Format: gpu.RGBA8, Usage: gpu.Attachment})
		// rest returns the picture on screen once the viewer is idle, and a screenshot.
		rest := func() ([]byte, []byte) {
			d.Display.Ungoverned = true // so that no time limit ends the refinement
			if frames := d.drawUntilIdle(target); frames < 16 || frames > 20 {
				t.Errorf("coming to rest takes %d frames", frames)
			}
			picture, err := target.Read()
			must(t, err)
			var file bytes.Buffer
			must(t, d.Saver.WriteScreenshot(&file))
			return picture, file.Bytes()
		}
		drag := func(governed bool) (scale, errorPx float64) {
			d.Display.Ungoverned = !governed
			for i := range 4 {
				d.Camera.LookAt(scarp.Vec3{X: 0.01 * float64(3-i), Z: 5}, scarp.Vec3{})
				d.Display.Update()
				must(t, d.Display.Draw(target))
				time.Sleep(400 * time.Millisecond)
			}
			must(t, d.Meter.Read())
			return d.Meter.Figures().Scale, d.Meter.Figures().ErrorPx
		}

		picture, screenshot := rest()
		settings := *d.Loader.Shown().Scene
		if scale, errorPx := drag(false); scale != settings.Render.Scale || errorPx != 1 {
			t.Errorf("with no governor, a slow drag has a scale of %g and an error of %g", scale, errorPx)
		}
		if scale, errorPx := drag(true); scale != 0.25 || errorPx != 4 {
			t.Errorf("a slow drag has a scale of %g and an error of %g", scale, errorPx)
		}
		var during bytes.Buffer
		must(t, d.Saver.WriteScreenshot(&during))
		if now := d.Loader.Shown().Scene; now.Render != settings.Render || now.Tessellation != settings.Tessellation || d.Files.Unsaved() {
			t.Error("the governor changed the scene")
		}
		if after, _ := rest(); !bytes.Equal(after, picture) || !bytes.Equal(during.Bytes(), screenshot) {
			t.Errorf("the picture at rest is as before: %t; a screenshot is: %t", bytes.Equal(after, picture), bytes.Equal(during.Bytes(), screenshot))
		}
		return nil
	}))
}
