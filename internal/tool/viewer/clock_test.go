package viewer

import (
	"testing"
	"time"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/slow"
)

func TestScatterAndWindInTheInspector(t *testing.T) {
	d := newTestViewer(t)
	d.open(d.writeHill(), plainGround, "scatter.0.source=shape:box", "scatter.0.density=0.5")
	d.expect("with nothing that sways", "scatter.0.density", "0.5", "scatter.0.turn", "0,360", "wind.speed", "", "time", "")
	shape := d.Loader.Shown().Scene.Scatter[0].Mesh
	d.Editor.Set("scatter.0.material.sway", "0.1")
	d.expect("with sway", "wind.speed", "4", "time", "0")
	if field := d.field("time"); field.Label != "Time" || d.Loader.Shown().Scene.Scatter[0].Mesh != shape {
		t.Errorf("the time's field is %+v, or an edit made a new mesh", field)
	}
}

func TestTheClockRunsOnlyInAWindAndIsNoEdit(t *testing.T) {
	d := newTestViewer(t)
	d.open("builtin:tuft", "time=10")
	now := time.Now()
	expect := func(when string, want float64) {
		t.Helper()
		d.succeed()
		for range 3 {
			now = now.Add(time.Second / 4)
			d.Clock.Update(now, true)
		}
		if got := d.Camera.Scene().Time; got != want {
			t.Errorf("%s: the time is %g, want %g", when, got, want)
		}
	}
	expect("running", 10.5)
	if d.Files.Unsaved() || d.State().CanUndo || d.Loader.Shown().Scene.Time != 10 {
		t.Error("the clock has changed the scene")
	}
	d.update(app.Input{Pressed: []app.Key{"KeyP"}})
	expect("paused", 10.5)
	d.update(app.Input{Pressed: []app.Key{"KeyP"}})
	d.Editor.Set("sun.azimuth", "10")
	expect("after an edit", 11)
	d.Editor.Set("time", "2")
	expect("after the time is set", 2.5)
	d.Editor.Set("wind.speed", "0")
	expect("in a calm", 2.5)
}

func TestAPausedViewComesToRest(t *testing.T) {
	slow.SkipIfShort(t)
	d := newTestViewer(t)
	d.open("shape:box", "material.sway=0.1", "sun.shadows=false")
	must(t, d.Devices.Run(func(device *gpu.Device) error {
		scope := device.NewScope()
		defer scope.Release()
		target := scope.Texture(gpu.TextureSpec{Width: 64, Height: 48, Format: gpu.RGBA8, Usage: gpu.Attachment})
		for frame := range 3 {
			must(t, d.Display.Draw(target))
			d.update(app.Input{})
			if !d.Display.Stale() {
				t.Errorf("in a wind, no frame follows frame %d", frame)
			}
		}
		d.Clock.Paused = true
		if frames := d.drawUntilIdle(target); frames > 21 {
			t.Errorf("coming to rest takes %d frames", frames)
		}
		return nil
	}))
}
