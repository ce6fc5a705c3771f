package desktop

import (
	"slices"
	"unicode"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/app"
)

// editor is a line of text that is being typed.
type editor struct {
	text     []rune
	caret    int
	selected bool // all of it, so that typing replaces it
	enter    func(text string)

	name  string  // of the control that it replaces
	place mu.Rect // where it was last drawn
}

func (e *editor) set(text string) {
	e.text = []rune(text)
	e.caret, e.selected = len(e.text), text != ""
}

// take applies the keyboard, and reports whether Enter was pressed.
func (e *editor) take(in *app.Input) (entered bool) {
	erase := func(from, to int) {
		if e.selected {
			from, to = 0, len(e.text)
		}
		e.caret, e.selected = max(from, 0), false
		e.text = slices.Delete(e.text, e.caret, min(to, len(e.text)))
	}
	for _, key := range in.Pressed {
		switch key {
		case "ArrowLeft":
			e.caret, e.selected = pick(e.selected, 0, max(e.caret-1, 0)), false
		case "ArrowRight":
			e.caret, e.selected = min(e.caret+1, len(e.text)), false
		case "Home":
			e.caret, e.selected = 0, false
		case "End":
			e.caret, e.selected = len(e.text), false
		case "Delete":
			erase(e.caret, e.caret+1)
		}
	}
	for _, r := range in.Text {
		switch {
		case r == '\n':
			return true
		case r == '\b':
			erase(e.caret-1, e.caret)
		case !unicode.IsControl(r):
			erase(e.caret, e.caret)
			e.text, e.caret = slices.Insert(e.text, e.caret, r), e.caret+1
		}
	}
	return false
}

// editor draws a text editor, scrolled so that its caret is visible.
func (c *canvas) editor(e *editor, r mu.Rect) {
	e.place = r
	pressed := c.interact("editor", r).pressed
	c.box(r, corner, ochre)
	c.box(inset(r, c.pt(1), c.pt(1)), corner-1, sunken)
	r = inset(r, c.pt(7), 0)
	text, caret := string(e.text), c.body.width(string(e.text[:e.caret]))
	line := middle(r, r.W, c.body.height)
	line.X -= max(caret-r.W+c.pt(2), 0)
	if pressed {
		e.caret, e.selected = len([]rune(text[:c.body.fittingBytes(text, c.MousePos.X-line.X+c.pt(3))])), false
	}
	c.PushClipRect(r)
	if e.selected {
		c.box(mu.NewRect(line.X, line.Y, c.body.width(text), line.H), 2, faded(ochre, 0.35))
	} else {
		c.box(mu.NewRect(line.X+caret, line.Y, c.pt(1), line.H), 0, ochre)
	}
	c.DrawText(c.body, text, mu.NewVec2(line.X, line.Y), bright)
	c.PopClipRect()
}
