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
	return func(b *document.Built, report func(string)) document.Warmed {
		const side = 32 // pixels; nobody sees this frame
		report("Preparing " + b.Source.Name)
		<-d.windowReady
		s := new(deviceState)
		if s.open(d.queue) != nil {
			return nil
		}
		target := s.scope.Texture(gpu.TextureSpec{Label: "warm-up", Width: side, Height: side, Format: gpu.RGBA8, Usage: gpu.Attachment})
		if s.scope.Err() != nil || s.renderer.Draw(target, b.Scene, cmp.Or(b.Source.Example.View, view)) != nil || s.device.Wait() != nil {
			s.close()
			return nil
		}
		return func(use bool) {
			unused := s
			if use {
				unused, d.next = d.next, s
			}
			if unused != nil {
				unused.close()
			}
		}
	}
}
