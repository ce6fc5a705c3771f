package desktop

import (
	"slices"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/app"
)

// mouse is the last state of the mouse, and whether the picture or the controls have captured it.
type mouse struct {
	last      app.Mouse
	onPicture bool // the current drag began on the picture
}

// routeMouse replays the mouse for the controls, and leaves in the input only what it did to the picture, rescaled to
// the picture's size. Replaying the whole trail makes each click land where it was made, however slow the frame was.
func (c *controls) routeMouse(in *app.Input) {
	usedOnPicture := c.onPicture
	for i, m := range in.Trail {
		sameButtons := func(other app.Mouse) bool { return m.Left == other.Left && m.Other == other.Other }
		if i+1 < len(in.Trail) && sameButtons(c.last) && sameButtons(in.Trail[i+1]) {
			continue
		}
		c.replay(m)
		usedOnPicture = usedOnPicture || c.onPicture
	}
	if !c.onPicture && c.NextHoverRoot != nil && in.Wheel != 0 {
		c.InputScroll(0, -c.pt(2*rowHeight*in.Wheel))
		c.layOut()
		in.Wheel = 0
	}
	if !usedOnPicture {
		in.Drag, in.Pan, in.Focus = [2]float64{}, [2]float64{}, false
	}
	if p := c.picture; p.H > 0 {
		height := float64(p.H)
		ratio := float64(in.Height) / height
		in.Drag, in.Pan = [2]float64{in.Drag[0] * ratio, in.Drag[1] * ratio}, [2]float64{in.Pan[0] * ratio, in.Pan[1] * ratio}
		in.Pointer = [2]float64{(c.last.X - float64(p.X) - float64(p.W)/2) / height, (c.last.Y-float64(p.Y))/height - 0.5}
	}
}

func (c *controls) replay(m app.Mouse) {
	before, x, y := c.last, int(m.X), int(m.Y)
	c.last = m
	if c.onPicture {
		c.onPicture = m.Left || m.Other
		return
	}
	c.InputMouseMove(x, y)
	c.layOutTwice()
	switch wasUp := !before.Left && !before.Other; {
	case wasUp && (m.Left || m.Other):
		if e := c.editing; e != nil && !contains(e.place, c.MousePos) {
			c.finishEditing()
		}
		c.onPicture = c.NextHoverRoot == nil
		if !c.onPicture && m.Left {
			c.InputMouseDown(x, y, mu.MU_MOUSE_LEFT)
			c.layOut()
		}
	case before.Left && !m.Left:
		c.InputMouseUp(x, y, mu.MU_MOUSE_LEFT)
		c.layOut()
	}
}

func (c *controls) finishEditing() {
	e := c.editing
	c.editing = nil
	e.enter(string(e.text))
}

// keys are the desktop's own, besides [input.Controls].
var keys = [][2]string{
	{"Ctrl+O", "Open a file, or drop it here"},
	{"Ctrl+P, Ctrl+E", "Save a screenshot, export the mesh"},
	{"Tab", "Hide the controls"},
	{"Ctrl+Q", "Quit"},
}

// routeKeys acts on the keyboard, and hides it from the viewer while a dialogue or a text editor is open.
func (c *controls) routeKeys(in *app.Input) {
	for _, letter := range in.Shortcuts {
		c.shortcut(letter)
	}
	if c.dialog != nil {
		c.navigateDialog(in)
		in.Pressed, in.Held = nil, nil
		return
	}
	e := c.typing()
	if slices.Contains(in.Pressed, "Escape") {
		c.escape()
	} else if e != nil && e.take(in) {
		if e == c.editing {
			c.editing = nil
		}
		e.enter(string(e.text))
	}
	if e != nil {
		in.Pressed, in.Held = nil, nil
	}
	if slices.Contains(in.Pressed, "Tab") {
		c.controlsHidden = !c.controlsHidden
	}
}

func (c *controls) typing() *editor {
	if c.chooser != nil {
		return &c.chooser.name
	}
	return c.editing
}

func (c *controls) shortcut(letter rune) {
	if letter == 'q' {
		c.askToQuit()
	} else if c.dialog != nil {
		return
	} else if e := c.typing(); e != nil {
		if letter == 'a' {
			e.set(string(e.text))
		}
		return
	}
	switch letter {
	case 'z':
		c.v.Editor.Undo()
	case 'y', 'Z':
		c.v.Editor.Redo()
	case 'o':
		c.open()
	case 's':
		c.saveScene()
	case 'S':
		c.saveSceneAs()
	case 'p':
		c.saveScreenshot()
	case 'e':
		c.exportMesh()
	}
}

// escape closes whatever is uppermost.
func (c *controls) escape() {
	switch {
	case c.chooser != nil, c.menu != nil, c.editing != nil:
		c.chooser, c.menu, c.editing = nil, nil, nil
	case c.state.Help:
		c.v.HelpShown = false
	case c.state.Error != "" || c.state.Message != "":
		c.v.Notices.Dismiss()
	default:
		c.controlsHidden = false
	}
}
