package display

import (
	"cmp"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
)

// WindowReady lets warm-ups begin. The window system must have started before any other thread uses it.
func (d *Devices) WindowReady() { d.markReady() }

// NewWarmUp returns nil unless [Devices.WarmUps] is set.
//
// A scene's first frame builds pyramids, uploads data and compiles shaders, which takes seconds. A warm-up draws that frame
// in the background, on a device of its own that then replaces the current one, so the old scene stays interactive meanwhile.
// If it fails, the current device draws the scene instead, and reports any fault in it.
func (d *Devices) NewWarmUp(view scarp.View) document.WarmUp {
	if !d.WarmUps {
		return nil
	}
	return (&warmUp{devices: d, view: view, precompiles: d.Precompiles}).prepare
}

type warmUp struct {
	devices     *Devices
	view        scarp.View
	precompiles bool

	state  *deviceState // nil while no device is open
	target *gpu.Texture
}

// prepare implements [document.WarmUp].
func (w *warmUp) prepare(b *document.Built, report func(string)) document.Warmed {
	report("Preparing " + b.Source.Name)
	view := cmp.Or(b.Source.Example.View, w.view)
	if w.state == nil && !w.open(b.Scene, view) {
		return nil
	}
	if s := w.state; !b.Draft && (s.renderer.Draw(w.target, w.sceneToDraw(b.Scene), view) != nil || s.device.Wait() != nil) {
		w.finish(false)
		return nil
	}
	return w.finish
}

// sceneToDraw returns the scene, or if its pipelines are being compiled already, the scene from a camera that looks away
// from far above. That frame prepares all the data and costs the GPU next to nothing.
func (w *warmUp) sceneToDraw(scene *scarp.Scene) *scarp.Scene {
	if !w.precompiles {
		return scene
	}
	const altitude = 4e8 // metres: above any terrain, and within the range of camera.eye
	away := *scene
	away.Camera = scarp.Camera{Eye: scarp.Vec3{Y: altitude}, Target: scarp.Vec3{Y: altitude + 1}, FOV: scene.Camera.FOV}
	return &away
}

// open opens the device, and has it start on the pipelines of a scene. It reports whether it succeeded.
func (w *warmUp) open(scene *scarp.Scene, view scarp.View) bool {
	const side = 32 // pixels; nobody sees this frame
	<-w.devices.windowReady
	s := new(deviceState)
	if s.open(w.devices.queue) != nil {
		return false
	}
	w.state = s
	w.target = s.scope.Texture(gpu.TextureSpec{Label: "warm-up", Width: side, Height: side, Format: gpu.RGBA8, Usage: gpu.Attachment})
	if s.scope.Err() != nil {
		w.finish(false)
		return false
	}
	if w.precompiles {
		precompile(s.device, w.target, scene, view)
	}
	return true
}

// precompile starts to compile the pipelines of a scene's first frame. It leaves any error for that frame to report.
func precompile(device *gpu.Device, target gpu.Target, scene *scarp.Scene, view scarp.View) {
	device.Precompile(func() {
		if renderer, err := scarp.NewRenderer(device); err == nil {
			_ = renderer.Draw(target, miniature(scene), view)
			renderer.Release()
		}
	})
}

// finish implements [document.Warmed].
func (w *warmUp) finish(use bool) {
	unused := w.state
	if use {
		unused, w.devices.next = w.devices.next, w.state
	}
	w.state = nil
	if unused != nil {
		unused.close()
	}
}
