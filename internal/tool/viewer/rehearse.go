package viewer

import (
	"cmp"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
)

// rehearsal draws a new input once, in the background and on a device of its own, which then takes over.
// A first frame builds pyramids, uploads and compiles for seconds, and the old scene stays alive meanwhile.
type rehearsal struct {
	do   func(func())
	view scarp.View
	cue  <-chan struct{}
}

// rehearsal returns nil if there is to be none.
func (v *Viewer) rehearsal() *rehearsal {
	if !v.Rehearse {
		return nil
	}
	return &rehearsal{v.Do, v.view, v.presenting}
}

// run returns nil if the device that is in use must do instead. That meets any fault of the scene again, and reports it.
func (r *rehearsal) run(b *built, doing func(string)) *stage {
	if r == nil {
		return nil
	}
	doing("Preparing " + b.origin.name)
	<-r.cue // the window system must start before any other thread uses it
	s := new(stage)
	if s.open(r.do) != nil {
		return nil
	}
	target := s.scope.Texture(gpu.TextureSpec{Label: "rehearsal", Width: 32, Height: 32, Format: gpu.RGBA8, Usage: gpu.Attachment})
	if s.scope.Err() != nil || s.renderer.Draw(target, b.Scene, cmp.Or(b.origin.example.view, r.view)) != nil || s.device.Wait() != nil {
		s.close()
		return nil
	}
	return s
}

// takeOver has a stage replace the one in use before the next frame, if its scene is the one that is shown.
func (v *Viewer) takeOver(s *stage, b *built) {
	if s != nil && v.shown == b {
		s, v.next = v.next, s
	}
	if s != nil {
		s.close()
	}
}
