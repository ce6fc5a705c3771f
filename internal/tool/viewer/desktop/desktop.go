// Package desktop is the viewer's front end in a window: a toolbar, the inspector and a file chooser,
// laid out by microui and drawn on the GPU, and the watching of files.
package desktop

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"time"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/viewer"
)

// Run shows a viewer in a window until the user quits. If the first scene cannot be shown, it returns that error.
// The window should have [app.Options.AskToClose].
func Run(v *viewer.Viewer, window *app.Window) error {
	files, err := newWatcher(func(paths []string) { v.Queue.Post(func() { v.Files.Reload(paths) }) })
	if err != nil {
		return err
	}
	defer files.close()
	var title string
	var unopened error
	c := newControls(v, window.Quit)
	if Supervised() {
		c.writeCheckpoint = (&checkpointWriter{parent: os.Stdout}).writeCheckpoint
	}
	err = v.Run(window, viewer.Frontend{Overlay: c, Changed: func() {
		state := v.State()
		if !state.Ready && state.Error != "" {
			unopened = errors.New(state.Error)
			window.Quit()
		}
		if name := state.Name + pick(state.Unsaved, "*", ""); name != title {
			title = name
			window.SetTitle("Scarp: " + title)
		}
		if err := files.watch(v.Files.Watched()); err != nil {
			v.Notices.Tell(err.Error())
		}
	}})
	return cmp.Or(err, unopened)
}

// controls is the user interface: everything that the window shows besides the scene. It is a [viewer.Overlay].
type controls struct {
	canvas
	v               *viewer.Viewer
	state           viewer.State
	quit            func()
	writeCheckpoint func(v *viewer.Viewer, width, height int)
	compositor      compositor
	shown           []quad // as last drawn

	windowRect, picture             mu.Rect // the window, and the scene's part of it
	controlsHidden, inspectorHidden bool    // by Tab, and by the toolbar's button
	inspectorState
	mouse

	dialog  *dialog
	menu    *menu
	chooser *chooser
	editing *editor // of a field
	tip     tip

	pendingSave        pendingSave // written once a frame has shown "Saving", since writing blocks the window
	savingShown        bool        // that frame has been drawn
	busy, messageSince time.Time   // since when the viewer has been busy, and since when its message has shown
	message            string
	nextWake           time.Time // of the next update that has been asked for
	lastDirectory      string
}

// pendingSave is a file to write, and what to do once it has been written, or nil.
type pendingSave struct {
	path string
	then func()
}

func newControls(v *viewer.Viewer, quit func()) *controls {
	return &controls{canvas: canvas{Context: mu.NewContext()}, v: v, quit: quit, writeCheckpoint: func(*viewer.Viewer, int, int) {}, inspectorState: inspectorState{toggled: map[string]bool{}}}
}

// Update consumes the input that is meant for the controls, and reports whether they must be drawn again.
func (c *controls) Update(in *app.Input) (changed bool) {
	if in.Closing {
		c.askToQuit()
	}
	if in.Width == 0 || in.Height == 0 {
		return false
	}
	if err := c.resize(in.Width, in.Height, cmp.Or(in.Scale, 1)); err != nil {
		c.v.Notices.Fail(err)
		return false
	}
	if c.savingShown {
		c.write()
	}
	c.routeMouse(in)
	c.routeKeys(in)
	if in.Dropped != nil && c.dialog == nil {
		c.drop(in.Dropped)
	}
	in.Dropped = nil
	c.writeCheckpoint(c.v, int(float64(c.windowRect.W)/c.scale), int(float64(c.windowRect.H)/c.scale))
	c.layOutTwice()
	in.Width, in.Height = c.picture.W, c.picture.H
	return !slices.Equal(c.quads(), c.shown)
}

// write carries out the pending save, if there is one.
func (c *controls) write() (ok bool) {
	s := c.pendingSave
	c.pendingSave, c.savingShown = (pendingSave{}), false
	if s.path == "" {
		return true
	}
	if !c.v.Saver.Save(s.path) {
		c.syncQuestion(s.then)
		return false
	}
	if s.then != nil {
		s.then()
	}
	return true
}

func (c *controls) resize(width, height int, scale float64) error {
	c.windowRect = mu.NewRect(0, 0, min(width, gpu.MaxTextureSize), min(height, gpu.MaxTextureSize))
	if scale == c.scale {
		return nil
	}
	return c.setScale(scale)
}

// Draw draws the window.
func (c *controls) Draw(device *gpu.Device, window gpu.Target, scene func(gpu.Target) error) error {
	width, height := window.Size()
	if err := c.resize(width, height, cmp.Or(c.scale, 1)); err != nil {
		return err
	}
	c.layOutTwice() // the viewer's state may have changed since Update
	if err := c.compositor.fit(device, window.Format(), max(c.picture.W, 1), max(c.picture.H, 1)); err != nil {
		return err
	}
	if err := scene(c.compositor.scene); err != nil {
		return err
	}
	c.shown, c.savingShown = c.quads(), c.pendingSave.path != ""
	return c.compositor.draw(window, c.shown, &c.atlas)
}

// Release frees what Draw made on the device.
func (c *controls) Release() {
	c.compositor.release()
	c.atlas = atlas{}
}

// layOutTwice lays out twice, because microui takes the hovered control and each container's height from the previous layout.
func (c *controls) layOutTwice() {
	c.layOut()
	c.layOut()
}

// layOut is one frame of microui.
func (c *controls) layOut() {
	c.state, c.shapes, c.tip = c.v.State(), c.shapes[:0], tip{}
	c.Begin()
	c.picture = c.windowRect
	var bar, panel mu.Rect
	if !c.controlsHidden && c.windowRect.H > c.pt(3*toolbarHeight) {
		bar = cutTop(&c.picture, c.pt(toolbarHeight))
		if !c.inspectorHidden && c.windowRect.W > c.pt(1.5*panelWidth) {
			panel = cutRight(&c.picture, c.pt(panelWidth))
		}
	}
	c.window("picture", pictureLayer, mu.Rect{}, c.showPicture, nil)
	if bar.H > 0 {
		c.window("toolbar", barLayer, bar, func() { c.showToolbar(bar) }, nil)
	}
	if panel.W > 0 {
		c.window("inspector", barLayer, panel, func() { c.showInspector(panel) }, nil)
	}
	c.showFigures()
	c.showNotices()
	c.syncQuestion(nil)
	switch {
	case c.dialog != nil:
		c.showDialog()
	case c.chooser != nil:
		c.showChooser()
	case c.menu != nil:
		c.showMenu()
	case c.state.Help:
		c.showHelp()
	}
	c.showTip()
	c.End()
	if c.dragged.key != "" && c.MouseDown == 0 {
		c.dragged = slide{}
		c.v.Editor.EndSlide()
	}
}

// wakeIn causes an update within some time. A caller that needs a later one must ask again.
func (c *controls) wakeIn(wait time.Duration) {
	if now := time.Now(); !c.nextWake.After(now) || c.nextWake.Sub(now) > wait+time.Millisecond {
		c.nextWake = now.Add(wait)
		time.AfterFunc(wait, c.v.Queue.Wake)
	}
}
