package viewer

import (
	"reflect"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/fetch/serverwait"
	"github.com/scarp3d/scarp/internal/tool/viewer/display"
)

// Frontend is what a platform adds to the viewer. Any field may be nil.
type Frontend struct {
	// Changed is called when the state, the inspector or the figures have changed.
	Changed func()
	// Updated is called at the end of each update.
	Updated func()
	// Drawn is called after each frame, with the window's size in pixels.
	Drawn   func(width, height int)
	Overlay Overlay
}

// Overlay is a user interface that is drawn in the window itself.
type Overlay interface {
	// Update removes the input that is meant for the controls, and sets the input's size to the picture's.
	// It reports whether the controls must be drawn again.
	Update(in *app.Input) (changed bool)
	// Draw draws the window. The function scene does no work if it is given the same texture again and nothing has changed.
	Draw(device *gpu.Device, window gpu.Target, scene func(gpu.Target) error) error
	// Release frees what Draw made on the device.
	Release()
}

// Run shows the viewer in a window until that is closed. It opens a device, and another whenever that is lost.
func (v *Viewer) Run(window *app.Window, frontend Frontend) error {
	v.Queue.SetWaker(window.Wake)
	defer v.Queue.SetWaker(nil)
	defer serverwait.Watch(v.Queue.Wake)() // so that the countdown for a busy server is shown
	return v.Devices.Run(func(device *gpu.Device) error {
		if frontend.Overlay != nil {
			defer frontend.Overlay.Release()
		}
		v.Display.Invalidate()
		loop := frameLoop{v: v, device: device, Frontend: frontend}
		loop.notify()
		window.Wake() // for work that was posted before there was a window
		return window.Run(device, func(in app.Input) bool {
			v.Devices.WindowReady()
			changed := loop.update(in)
			if v.Devices.Expired() {
				window.Quit()
			}
			return changed
		}, loop.draw)
	})
}

// frameLoop joins a viewer and a front end for the life of one device.
type frameLoop struct {
	v      *Viewer
	device *gpu.Device
	Frontend

	// As the front end was last notified.
	state   State
	figures display.Figures
}

// update reports whether the window must be drawn again.
func (l *frameLoop) update(in app.Input) (changed bool) {
	if l.Overlay != nil {
		changed = l.Overlay.Update(&in)
	}
	l.v.update(in)
	l.v.Display.Update()
	stale := l.v.Display.Stale()
	l.v.Meter.Update(stale)
	notified := l.notify()
	if l.Updated != nil {
		l.Updated()
	}
	return changed || stale || notified && l.Overlay != nil
}

// notify tells the front end of any change, and reports whether there was one.
func (l *frameLoop) notify() bool {
	state, figures := l.v.State(), l.v.Meter.Figures()
	if reflect.DeepEqual(state, l.state) && reflect.DeepEqual(figures, l.figures) {
		return false
	}
	l.state, l.figures = state, figures
	if l.Changed != nil {
		l.Changed()
	}
	return true
}

func (l *frameLoop) draw(window gpu.Target) (err error) {
	if l.Overlay != nil {
		err = l.Overlay.Draw(l.device, window, l.v.Display.Draw)
	} else {
		err = l.v.Display.Draw(window)
	}
	if err == nil && l.Drawn != nil {
		l.Drawn(window.Size())
	}
	return err
}
