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
}

// Display draws the shown scene, and only when it has changed. It is ready once it has been given its Host.
type Display struct {
	Host Host

	lastDrawn *document.Built // the last scene that was drawn without an error
	stale     bool
}

// Invalidate has the scene drawn again.
func (d *Display) Invalidate() { d.stale = true }

// Stale reports whether the scene must be drawn again.
func (d *Display) Stale() bool { return d.stale }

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
	if _, isTexture := target.(*gpu.Texture); isTexture && target == s.target && !d.stale {
		return nil
	}
	d.stale = false
	if loader.Shown() == nil {
		return nil
	}
	err := d.drawFrame(target)
	if err != nil && !errors.Is(err, gpu.ErrSurfaceOutdated) && !s.lost() && d.lastDrawn != nil && d.lastDrawn != loader.Shown() {
		loader.RollBack(d.lastDrawn, err)
		d.stale = false
		err = d.drawFrame(target)
	}
	switch {
	case err == nil:
		d.lastDrawn, s.target, s.retrying = loader.Shown(), target, false
		s.size[0], s.size[1] = target.Size()
		d.pollPages()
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
	d.Host.Meter.startFrame()
	defer s.renderer.TimePasses(nil) // a screenshot has more passes than a timer has timestamps
	err := s.renderer.Draw(target, d.Host.Camera.Scene(), d.Host.View.Current())
	if err == nil && d.lastDrawn == nil {
		err = s.device.Wait() // so that the front end hears of the first picture only once it is visible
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
	if renderer == nil {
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

// Mesh exports the whole surface, in the detail of the picture.
func (d *Display) Mesh() (*mesh.Model, error) {
	s := &d.Host.Devices.current
	if d.lastDrawn == nil || s.renderer == nil {
		return nil, document.ErrNoScene
	}
	width, height := d.Host.Camera.Size()
	return s.renderer.Export(d.Host.Camera.Scene(), scarp.ExportOptions{Width: width, Height: height})
}
