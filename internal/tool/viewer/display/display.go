// Package display puts the viewer's scene on the GPU. [Devices] owns the device, and survives its loss. [Display] draws
// the shown scene from the interactive camera, and makes screenshots and meshes of it. [Meter] measures the frames.
package display

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/internal/tool/viewer/governor"
	"github.com/scarp3d/scarp/internal/tool/viewer/input"
	"github.com/scarp3d/scarp/internal/tool/viewer/notice"
	"github.com/scarp3d/scarp/mesh"
)

// Host is what a display needs from the rest of the viewer.
type Host struct {
	Notices *notice.Board
	Devices *Devices
	Meter   *Meter
	Loader  *document.Loader
	Camera  *input.Camera
	View    *input.View
	Clock   *input.Clock
}

// Display draws the shown scene when it has changed, and then until the picture has converged. It is ready once it has been given its Host.
type Display struct {
	Host Host
	// Ungoverned draws every frame as the scene's settings say, and refines a view at rest however long that takes.
	Ungoverned bool

	lastDrawn  *document.Built // the last scene that was drawn without an error
	lastCamera scarp.Camera    // of that frame
	lastTime   float64         // likewise
	stale      bool
	refining   bool // another frame of the same scene is due
	pacing     pacing
	previewing bool // the last frame was a draft's
}

// Invalidate has the scene drawn again.
func (d *Display) Invalidate() { d.stale = true }

// Stale reports whether the scene must be drawn again.
func (d *Display) Stale() bool { return d.stale || d.refining }

// LastDrawn returns the last scene that was drawn without an error, or nil.
func (d *Display) LastDrawn() *document.Built { return d.lastDrawn }

// Status says how many terrain pages the picture is waiting for, or is empty.
func (d *Display) Status() string {
	if pages := d.Host.Devices.current.pendingPages; pages != 0 {
		return fmt.Sprintf("Streaming terrain: %d to go", pages)
	}
	return ""
}

// Draw draws the scene, unless the target is a texture that already holds it. If a new scene cannot be drawn,
// it shows the error and goes back to the last that could. It returns only errors of the window or the device.
func (d *Display) Draw(target gpu.Target) error {
	s, loader := &d.Host.Devices.current, d.Host.Loader
	if _, isTexture := target.(*gpu.Texture); isTexture && target == s.target && !d.Stale() {
		return nil
	}
	width, height := target.Size()
	refines, start := d.refining && !d.stale && s.size == [2]int{width, height}, time.Now()
	d.stale, d.refining = false, false
	if loader.Shown() == nil {
		return nil
	}
	if loader.Shown().Draft {
		return d.drawDraft(target)
	}
	d.previewing = false
	s.preview.release()
	err := d.drawFrame(target)
	if err != nil && !errors.Is(err, gpu.ErrSurfaceOutdated) && !s.lost() && d.lastDrawn != nil && d.lastDrawn != loader.Shown() {
		loader.RollBack(d.lastDrawn, err)
		d.stale = false
		err = d.drawFrame(target)
	}
	if err != nil {
		d.pacing.refinement, d.pacing.frameStart = governor.Refinement{}, time.Time{}
	}
	switch {
	case err == nil:
		d.pollPages()
		d.planRefinement(refines, start)
		d.lastDrawn, d.lastCamera, d.lastTime = loader.Shown(), d.Host.Camera.Current(), d.Host.Clock.Time()
		s.target, s.size, s.retrying = target, [2]int{width, height}, false
	case errors.Is(err, gpu.ErrSurfaceOutdated):
		d.stale = true
		return err
	case s.lost(), d.lastDrawn != nil && !s.retrying:
		s.retrying = true
		return fmt.Errorf("%w: %w", errDevice, err)
	default:
		d.Host.Notices.Fail(err)
	}
	return nil
}

func (d *Display) drawFrame(target gpu.Target) error {
	s := &d.Host.Devices.current
	scene := d.Host.Camera.Scene()
	moving := d.moves()
	quality := d.govern(scene, moving)
	d.Host.Meter.startFrame()
	var timer *gpu.Timer
	if d.Host.Meter.enabled || moving && d.timesMotion() {
		timer = s.frameTimer.begin()
	}
	s.renderer.TimePasses(timer)
	defer s.renderer.TimePasses(nil) // a screenshot has more passes than a timer has timestamps
	err := s.renderer.Draw(target, scene, d.Host.View.Current())
	if err == nil && timer != nil {
		err = s.frameTimer.send(s.device, quality)
	}
	// The front end should hear of the first picture only once it is visible. A frame at rest is dear,
	// so input is read again before another is queued behind it.
	if err == nil && (d.lastDrawn == nil || !moving) {
		err = s.device.Wait()
	}
	s.timing.unmeasured = err == nil
	return err
}

// pollPages schedules another frame while a streamed terrain waits for pages.
func (d *Display) pollPages() {
	const interval = 30 * time.Millisecond // so that waiting does not keep the GPU busy
	devices := d.Host.Devices
	pages, err := devices.current.renderer.Loading()
	devices.current.pendingPages = pages
	if err != nil {
		d.Host.Notices.Fail(err)
	}
	if pages > 0 {
		time.AfterFunc(interval, func() { devices.queue.Post(d.Invalidate) })
	}
}

// Pick implements [input.Picker].
func (d *Display) Pick(scene *scarp.Scene, width, height, x, y int) (*scarp.Picked, error) {
	renderer := d.Host.Devices.current.renderer
	if renderer == nil || d.Host.Loader.Drafting() {
		return nil, nil
	}
	return renderer.Pick(scene, width, height, x, y)
}

// HasDrawnShown implements [input.Picker].
func (d *Display) HasDrawnShown() bool {
	return d.Host.Devices.current.renderer != nil && d.lastDrawn == d.Host.Loader.Shown()
}

// Image renders the picture as a still, with as many samples as the scene asks for.
func (d *Display) Image() (image.Image, error) {
	renderer := d.Host.Devices.current.renderer
	if d.lastDrawn == nil || renderer == nil {
		return nil, document.ErrNoScene
	}
	width, height := d.Host.Camera.Size()
	return renderer.Image(d.Host.Camera.Scene(), d.Host.View.Current(), width, height)
}

// Mesh exports the whole surface, in the detail of the picture, and its scatter if asked to.
func (d *Display) Mesh(scatter bool) (*mesh.Model, error) {
	s := &d.Host.Devices.current
	if d.lastDrawn == nil || s.renderer == nil {
		return nil, document.ErrNoScene
	}
	width, height := d.Host.Camera.Size()
	return s.renderer.Export(d.Host.Camera.Scene(), scarp.ExportOptions{Width: width, Height: height, Scatter: scatter})
}
