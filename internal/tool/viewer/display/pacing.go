package display

import (
	"cmp"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/render/views"
	"github.com/scarp3d/scarp/internal/tool/viewer/governor"
	"github.com/scarp3d/scarp/tess"
)

// maxErrorPx is the top of the range of tessellation.error_px.
const maxErrorPx = 256

// pacing is what a display keeps for its governor.
type pacing struct {
	governor *governor.Governor // nil until a frame is drawn

	frameStart time.Time // of a moving frame that the governor has not been told of, or zero
	paused     bool      // no frame followed that one at once

	refinement governor.Refinement
	wakeSet    bool // a timer will wake the main loop for it
}

// motionQuality is what moving frames are drawn with. The error is 0 in the modes of tessellation that have none.
type motionQuality struct{ scale, errorPx float64 }

// Update schedules the frames that refine a view at rest. Call it in every update, after any [Display.Invalidate].
func (d *Display) Update() {
	p, s, queue := &d.pacing, &d.Host.Devices.current, d.Host.Devices.queue
	switch {
	case p.frameStart.IsZero():
	case p.paused:
		d.observe()
	case !d.stale:
		p.paused = true
		queue.Wake() // the window's loop waits for the GPU first, so the next update sees how long the frame took
	}
	if d.stale || s.target == nil {
		return
	}
	if d.timesMotion() {
		s.frameTimer.prepare(s.scope) // which can take 0.1 s, and so comes after the first picture
	}
	due, wanted := p.refinement.Next()
	switch wait := time.Until(due); {
	case !wanted:
	case wait <= 0:
		d.refining = true
	case !p.wakeSet:
		p.wakeSet = true
		time.AfterFunc(wait, func() { queue.Post(func() { p.wakeSet = false }) })
	}
}

// timesMotion reports whether the governor wants GPU times. A software adapter's pace says as much, at no cost.
func (d *Display) timesMotion() bool {
	return !d.Ungoverned && !d.Host.Devices.current.device.Info().Software
}

// observe tells the governor of the last moving frame, if it has not been told.
func (d *Display) observe() {
	p := &d.pacing
	if p.frameStart.IsZero() {
		return
	}
	frame := governor.Frame{Interval: time.Since(p.frameStart), Last: p.paused}
	if d.timesMotion() {
		frame.GPU = d.Host.Devices.current.frameTimer.take(p.governor.Quality())
	}
	p.governor.Observe(frame)
	p.frameStart, p.paused = time.Time{}, false
}

// govern sets the scale and the error in a frame's own copy of the scene. It returns the quality of a frame
// that the governor is to hear of, and otherwise the zero value.
func (d *Display) govern(scene *scarp.Scene, moving bool) (quality governor.Quality) {
	d.observe()
	p, s := &d.pacing, &d.Host.Devices.current
	s.motion = motionQuality{max(cmp.Or(scene.Render.Scale, render.DefaultScale), render.MinScale), scene.Tessellation.ErrorPx}
	newInput := d.showsNewInput()
	if newInput || p.governor.Start() != s.motion.scale {
		p.governor = governor.New(s.motion.scale)
	}
	switch {
	case !isLit(d.Host.View.Current()): // data views are exact
		s.motion.scale = 1
	case !d.Ungoverned:
		chosen := p.governor.Quality()
		s.motion = motionQuality{chosen.Scale, min(chosen.ErrorFactor*s.motion.errorPx, maxErrorPx)}
		scene.Render.Scale = chosen.Scale // also at rest, whose first frames are still scaled
		if moving && !newInput {
			scene.Tessellation.ErrorPx, p.frameStart, quality = s.motion.errorPx, time.Now(), chosen
		}
	}
	if scene.Tessellation.Mode != tess.ModeError {
		s.motion.errorPx = 0
	}
	return quality
}

func isLit(view scarp.View) bool {
	number, err := views.Find(string(view))
	return err == nil && views.All[number].Kind == views.Lit
}

// showsNewInput reports whether the next frame is the first of its input.
func (d *Display) showsNewInput() bool {
	return d.lastDrawn == nil || d.lastDrawn.Source != d.Host.Loader.Shown().Source
}

// moves reports whether the next frame has another camera, time or scene than the last.
func (d *Display) moves() bool {
	return d.lastDrawn != d.Host.Loader.Shown() || d.lastCamera != d.Host.Camera.Current() || d.lastTime != d.Host.Clock.Time()
}

// framesToFullResolution returns how many frames at rest it will take to show one at full resolution.
// Call it after a frame, and before that is recorded as the last.
func (d *Display) framesToFullResolution() int {
	scale := d.Host.Devices.current.motion.scale
	switch {
	case !d.moves():
		return d.pacing.refinement.Owed()
	case d.showsNewInput() && scale >= render.DefaultScale: // it was drawn whole
		return 0
	}
	return render.FramesToFullResolution(scale)
}

// planRefinement follows a frame, which began at some time, and either refined the picture or showed a change.
func (d *Display) planRefinement(refined bool, start time.Time) {
	p, s := &d.pacing, &d.Host.Devices.current
	converged := s.renderer.Converged() || s.pendingPages > 0 // pollPages asks for those frames
	if refined {
		p.refinement.Refined(time.Since(start), converged, !d.Ungoverned)
	} else {
		p.refinement.Restart(time.Now(), converged, p.governor.Quality().Scale < p.governor.Start(), d.framesToFullResolution())
	}
}
