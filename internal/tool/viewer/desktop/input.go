package desktop

import (
	"slices"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/app"
)

// mouse is the last state of the mouse, and who has it. A drag belongs to where it began.
type mouse struct {
	last     app.Mouse
	steering bool // it began on the picture
}

// point replays the mouse for the controls, and leaves in input only what it did to the picture, measured as in a
// window of the picture's size. However slow a frame was, each click lands where it was made.
func (c *controls) point(in *app.Input) {
	steered := c.steering
	for i, m := range in.Trail {
		sameButtons := func(other app.Mouse) bool { return m.Left == other.Left && m.Other == other.Other }
		if i+1 < len(in.Trail) && sameButtons(c.last) && sameButtons(in.Trail[i+1]) {
			continue
		}
		c.replay(m)
		steered = steered || c.steering
	}
	if !c.steering && c.NextHoverRoot != nil && in.Wheel != 0 {
		c.InputScroll(0, -c.pt(2*rowHeight*in.Wheel))
		c.layOut()
		in.Wheel = 0
	}
	if !steered {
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
	if c.last = m; c.steering {
		c.steering = m.Left || m.Other
		return
	}
	c.InputMouseMove(x, y)
	c.settle()
	switch wasUp := !before.Left && !before.Other; {
	case wasUp && (m.Left || m.Other):
		if e := c.editing; e != nil && !holds(e.place, c.MousePos) {
			c.finishEditing()
		}
		if c.steering = c.NextHoverRoot == nil; !c.steering && m.Left {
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

// keys are the desktop's own, besides [viewer.Controls].
var keys = [][2]string{
	{"Ctrl+O", "Open a file, or drop it here"},
	{"Ctrl+P, Ctrl+E", "Save a screenshot, export the mesh"},
	{"Tab", "Hide the controls"},
	{"Ctrl+Q", "Quit"},
}

// press acts on the keyboard, and takes it from the scene while there is text to type.
func (c *controls) press(in *app.Input) {
	for _, letter := range in.Shortcuts {
		c.shortcut(letter)
	}
	if c.dialog != nil {
		c.steerDialog(in)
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
		c.bare = !c.bare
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
		c.v.Undo()
	case 'y', 'Z':
		c.v.Redo()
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
		c.v.ShowHelp(false)
	case c.state.Error != "" || c.state.Message != "":
		c.v.DismissError()
	default:
		c.bare = false
	}
}
