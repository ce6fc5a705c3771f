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

// Run shows a viewer in a window until the user quits. If what it was opening cannot be shown, that is the error.
// The window should have [app.Options.AskToClose].
func Run(v *viewer.Viewer, window *app.Window) error {
	files, err := newWatcher(func(paths []string) { v.Do(func() { v.Reload(paths) }) })
	if err != nil {
		return err
	}
	defer files.close()
	var title string
	var unopened error
	c := newControls(v, window.Quit)
	if Supervised() {
		c.remind = (&reminder{parent: os.Stdout}).remind
	}
	err = v.Run(window, viewer.Front{Overlay: c, Changed: func() {
		state := v.State()
		if !state.Ready && state.Error != "" {
			unopened = errors.New(state.Error)
			window.Quit()
		}
		if name := state.Name + pick(state.Unsaved, "*", ""); name != title {
			title = name
			window.SetTitle("Scarp: " + title)
		}
		if err := files.watch(v.Files()); err != nil {
			v.Tell(err.Error())
		}
	}})
	return cmp.Or(err, unopened)
}

// controls is all that the window shows besides the scene.
type controls struct {
	canvas
	v      *viewer.Viewer
	state  viewer.State
	quit   func()
	remind func(v *viewer.Viewer, width, height int)
	screen screen
	pace   pace
	shown  []quad

	whole, picture mu.Rect // the window, and the scene's part of it
	bare, folded   bool    // no controls show, or no inspector
	inspector
	mouse

	dialog  *dialog
	menu    *menu
	chooser *chooser
	editing *editor // of a field
	tip     tip

	saving        saving // the file that is written as soon as the window has said so
	announced     bool
	busy, told    time.Time // since when the viewer has been busy, and since when its message has shown
	message       string
	alarm         time.Time // of the next update that has been asked for
	lastDirectory string
}

// saving is a file to write, and what to do once it has been written, or nil.
type saving struct {
	path string
	then func()
}

func newControls(v *viewer.Viewer, quit func()) *controls {
	return &controls{canvas: canvas{Context: mu.NewContext()}, v: v, quit: quit, remind: func(*viewer.Viewer, int, int) {}, inspector: inspector{flipped: map[string]bool{}}}
}

// Update takes from input what is meant for the controls, and reports whether they look different.
func (c *controls) Update(in *app.Input) (changed bool) {
	if in.Closing {
		c.askToQuit()
	}
	if c.pace.finished(time.Now()); in.Width == 0 || in.Height == 0 {
		return false
	}
	if err := c.resize(in.Width, in.Height, cmp.Or(in.Scale, 1)); err != nil {
		c.v.Fail(err)
		return false
	}
	if c.announced {
		c.write()
	}
	c.point(in)
	c.press(in)
	if in.Dropped != nil && c.dialog == nil {
		c.drop(in.Dropped)
	}
	in.Dropped = nil
	c.remind(c.v, int(float64(c.whole.W)/c.scale), int(float64(c.whole.H)/c.scale))
	c.settle()
	in.Width, in.Height = c.picture.W, c.picture.H
	shrink := c.pace.shrink
	if c.keepPace(); c.pace.shrink < shrink {
		return true
	}
	return !slices.Equal(c.quads(), c.shown)
}

func (c *controls) keepPace() {
	held := c.last.Left || c.last.Other
	if c.pace.choose(time.Now(), c.v.Moving() && c.v.Stale(), held || c.v.Moving()); c.pace.shrink > 1 && !held {
		c.wakeIn(restTime)
	}
}

// write writes any file that has been asked for.
func (c *controls) write() (ok bool) {
	s := c.saving
	if c.saving, c.announced = (saving{}), false; s.path == "" {
		return true
	}
	if !c.v.Save(s.path) {
		c.followQuestion(s.then)
		return false
	}
	if s.then != nil {
		s.then()
	}
	return true
}

func (c *controls) resize(width, height int, scale float64) error {
	c.whole = mu.NewRect(0, 0, min(width, gpu.MaxTextureSize), min(height, gpu.MaxTextureSize))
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
	c.settle() // the viewer has moved on since Update
	c.keepPace()
	before := c.screen.scene
	if err := c.screen.fit(device, window.Format(), c.pace.size(c.picture.W), c.pace.size(c.picture.H)); err != nil {
		return err
	}
	if c.state.Ready && (c.v.Stale() || c.screen.scene != before) {
		c.pace.drawing(time.Now())
	}
	if err := scene(c.screen.scene); err != nil {
		return err
	}
	c.shown, c.announced = c.quads(), c.saving.path != ""
	return c.screen.draw(window, c.shown, &c.atlas)
}

// Release frees what Draw made on the device.
func (c *controls) Release() {
	c.screen.release()
	c.atlas = atlas{}
}

// settle lays out twice, because microui knows what is under the mouse, and how tall it is, from the frame before.
func (c *controls) settle() {
	c.layOut()
	c.layOut()
}

// layOut is one frame of microui.
func (c *controls) layOut() {
	c.state, c.shapes, c.tip = c.v.State(), c.shapes[:0], tip{}
	c.Begin()
	c.picture = c.whole
	var bar, panel mu.Rect
	if !c.bare && c.whole.H > c.pt(3*toolbarHeight) {
		bar = cutTop(&c.picture, c.pt(toolbarHeight))
		if !c.folded && c.whole.W > c.pt(1.5*panelWidth) {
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
	c.showNews()
	switch c.followQuestion(nil); {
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
	if c.slid.key != "" && c.MouseDown == 0 {
		c.slid = slide{}
		c.v.EndSlide()
	}
}

// wakeIn brings about an update within some time. Whoever still needs one after that must ask again.
func (c *controls) wakeIn(wait time.Duration) {
	if now := time.Now(); !c.alarm.After(now) || c.alarm.Sub(now) > wait+time.Millisecond {
		c.alarm = now.Add(wait)
		time.AfterFunc(wait, func() { c.v.Do(func() {}) })
	}
}
