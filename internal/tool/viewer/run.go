package viewer

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"time"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/gpu"
)

// Front is what a platform adds to the viewer. Any field may be nil.
type Front struct {
	// Changed is called when the state, the inspector or the figures differ.
	Changed func()
	// Drawn is called after each frame, with the window's size.
	Drawn   func(width, height int)
	Overlay Overlay
}

// Overlay is controls that are drawn in the window itself.
type Overlay interface {
	// Update takes from input what is meant for the controls, gives it the picture's size, and reports whether they look different.
	Update(in *app.Input) (changed bool)
	// Draw draws the window. The scene does no work if it is given the same texture again and has not changed.
	Draw(device *gpu.Device, window gpu.Target, scene func(gpu.Target) error) error
	// Release frees what Draw made on the device.
	Release()
}

// Losses counts the devices that have failed in quick succession.
type Losses struct {
	count int
	last  time.Time
}

// Count adds one, and returns an error if it is time to give up.
func (l *Losses) Count(cause error) error {
	const most, memory = 3, 30 * time.Second
	if time.Since(l.last) > memory {
		l.count = 0
	}
	if l.count, l.last = l.count+1, time.Now(); l.count > most {
		return fmt.Errorf("giving up after %d new devices: %w", most, cause)
	}
	return nil
}

// errDevice marks a failure that a new device may not have.
var errDevice = errors.New("the GPU device failed")

// Run shows the viewer in a window until that is closed. It opens a device, and another whenever that is lost.
func (v *Viewer) Run(window *app.Window, front Front) error {
	v.wakeWith(window.Wake)
	defer v.wakeWith(nil)
	defer v.watchServers()()
	cue := sync.OnceFunc(func() { close(v.presenting) })
	return v.outlast(func(device *gpu.Device) error {
		if front.Overlay != nil {
			defer front.Overlay.Release()
		}
		f := frames{v: v, Front: front}
		f.tell()
		window.Wake() // for what was left in the inbox before there was a window
		return window.Run(device, func(in app.Input) bool {
			cue()
			changed := f.update(in)
			if v.stage.lost() || v.next != nil {
				window.Quit()
			}
			return changed
		}, f.draw)
	})
}

// outlast calls run with one device after another, until it ends for a reason other than the device.
func (v *Viewer) outlast(run func(*gpu.Device) error) error {
	for losses := new(Losses); ; {
		if v.next != nil {
			v.stage, v.next = *v.next, nil
		} else if err := v.stage.open(v.Do); err != nil {
			return err
		}
		v.stale = true
		err := run(v.stage.device)
		if err == nil && v.stage.lost() {
			err = errDevice
		}
		if v.stage.close(); v.next != nil {
			continue
		} else if err == nil {
			return nil
		}
		if err := losses.Count(err); err != nil {
			return err
		}
	}
}

// frames joins a viewer and a front end for the life of one device.
type frames struct {
	v *Viewer
	Front
	state   State // as the front end was last told
	figures Figures
}

func (f *frames) update(in app.Input) (changed bool) {
	v := f.v
	if f.Overlay != nil {
		changed = f.Overlay.Update(&in)
	}
	stale := v.update(in)
	v.measure(stale)
	return f.tell() && f.Overlay != nil || changed || stale
}

// tell tells the front end of any change, and reports whether there was one.
func (f *frames) tell() bool {
	state, figures := f.v.State(), f.v.Figures()
	if reflect.DeepEqual(state, f.state) && reflect.DeepEqual(figures, f.figures) {
		return false
	}
	if f.state, f.figures = state, figures; f.Changed != nil {
		f.Changed()
	}
	return true
}

func (f *frames) draw(window gpu.Target) (err error) {
	if f.Overlay != nil {
		err = f.Overlay.Draw(f.v.stage.device, window, f.v.draw)
	} else {
		err = f.v.draw(window)
	}
	if err == nil && f.Drawn != nil {
		f.Drawn(window.Size())
	}
	return err
}
