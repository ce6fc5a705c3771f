// Package viewer wires together the parts of the interactive viewer that the desktop and the web page share:
//
//	document   the open scene's settings: history, edits, loading, saving and reloading
//	input      the camera, the view, the clock and the keys
//	drop       what dropped files mean; dropstore keeps them for the web page
//	display    GPU devices, drawing and frame statistics
//	governor   the quality of moving frames, and how long a view at rest is refined
//	preview    the rough picture that is shown while the first scene is prepared
//	inspector  the settings as groups of fields
//	save       scene files, screenshots and meshes
//	gallery    the built-in examples
//
// A front end (package desktop, or cmd/demo's page) shows the [State] and calls the parts. They all belong to the goroutine
// that calls [Viewer.Run]; other goroutines reach them through [Viewer.Queue].
package viewer

import (
	"time"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/tool/viewer/display"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/internal/tool/viewer/drop"
	"github.com/scarp3d/scarp/internal/tool/viewer/input"
	"github.com/scarp3d/scarp/internal/tool/viewer/inspector"
	"github.com/scarp3d/scarp/internal/tool/viewer/notice"
	"github.com/scarp3d/scarp/internal/tool/viewer/save"
	"github.com/scarp3d/scarp/internal/tool/viewer/workqueue"
)

// Viewer is a scene and the way that the user is looking at it.
type Viewer struct {
	Queue   *workqueue.Queue
	Notices *notice.Board

	document.Document // the fields History, Editor, Loader and Files

	Camera   *input.Camera
	View     *input.View
	Clock    *input.Clock
	keyboard input.Keyboard

	Devices   *display.Devices
	Display   *display.Display
	Meter     *display.Meter
	Inspector *inspector.Inspector
	Saver     save.Saver

	HelpShown bool // the front end shows the list of [input.Controls]
}

// New returns a viewer with nothing open.
func New() *Viewer {
	v := &Viewer{Queue: new(workqueue.Queue), Notices: new(notice.Board), Display: new(display.Display), Clock: new(input.Clock)}
	redraw, reinspect := v.Display.Invalidate, func() { v.Inspector.Invalidate() }

	v.View = input.NewView(func() {
		redraw()
		reinspect()
	})
	v.Camera = input.NewCamera(input.Host{Notices: v.Notices, Picker: v.Display, View: v.View, Clock: v.Clock, OnMove: redraw, OnRest: reinspect})
	v.keyboard = input.Keyboard{
		Camera: v.Camera, View: v.View, Clock: v.Clock,
		ToggleFigures: func() { v.Meter.Enable(!v.Meter.Enabled()) },
		ToggleHelp:    func() { v.HelpShown = !v.HelpShown },
	}

	v.Document = document.New(document.Host{
		Queue: v.Queue, Notices: v.Notices, Viewpoint: v.Camera,
		OnShow: func(b *document.Built) {
			v.Clock.SetScene(b)
			v.Camera.SetScene(b)
			redraw()
			reinspect()
		},
		OnReject:  reinspect,
		NewWarmUp: func() document.WarmUp { return v.Devices.NewWarmUp(v.View.Current()) },
	})

	v.Devices = display.NewDevices(v.Queue)
	v.Meter = display.NewMeter(v.Devices, v.Notices, redraw)
	v.Display.Host = display.Host{Notices: v.Notices, Devices: v.Devices, Meter: v.Meter, Loader: v.Loader, Camera: v.Camera, View: v.View, Clock: v.Clock}
	v.Inspector = inspector.New(v.Loader, v.Camera, v.View)
	v.Saver = save.Saver{Document: v.Document, Display: v.Display, Notices: v.Notices}
	return v
}

// update runs posted work, applies one frame's input, and starts to build any edit.
func (v *Viewer) update(in app.Input) {
	v.Camera.Resize(in.Width, in.Height)
	v.Queue.Drain()
	if len(in.Dropped) > 0 {
		v.Loader.Start(drop.Job(in.Dropped))
	}
	v.keyboard.Press(in.Pressed)
	v.Camera.Update(in)
	v.Loader.Update()
	if v.Clock.Update(time.Now(), v.Display.HasDrawnShown()) {
		v.Display.Invalidate()
	}
}
