package desktop

import (
	mu "github.com/zeozeozeo/microui-go"
)

// Windows, from the bottom up.
const (
	pictureLayer = iota
	barLayer
	cardLayer
	shadeLayer
	dialogLayer
	tipLayer
)

// window lays out its contents in a rectangle, over a backdrop, and scrolls them if they are too tall.
// Where the rectangle is empty, the contents can be anywhere and the mouse passes through.
func (c *canvas) window(name string, layer int, r mu.Rect, backdrop, contents func()) {
	container := c.GetContainer(name)
	container.Rect, container.Zindex = r, layer
	c.BeginWindowEx(name, r, mu.MU_OPT_NOFRAME|mu.MU_OPT_NOTITLE|mu.MU_OPT_NORESIZE|mu.MU_OPT_NOSCROLL)
	c.ClipStack = append(c.ClipStack, mu.UnclippedRect)
	backdrop()
	c.PopClipRect()
	if contents != nil {
		c.scrolling(name, r, contents)
	}
	c.EndWindow()
}

// scrolling lays out rows in a rectangle of the current window.
func (c *canvas) scrolling(name string, r mu.Rect, contents func()) {
	c.LayoutSetNext(r, false)
	c.BeginPanelEx(name, mu.MU_OPT_NOFRAME)
	contents()
	c.EndPanel()
}

// row takes the next row, of some height in pixels, within the margins. A scroll bar lies in the right one.
func (c *canvas) row(height int) mu.Rect {
	c.LayoutRow(1, []int{1}, max(height, 1))
	r := c.LayoutNext()
	r.W = c.GetCurrentContainer().Rect.W
	return inset(r, c.pt(margin+2), 0)
}

func (c *canvas) gap(points float64) { c.row(c.pt(points)) }

func (c *canvas) paragraph(t *typeface, text string, color mu.Color) {
	lines := t.wrap(text, c.GetCurrentContainer().Rect.W-2*c.pt(margin+2))
	c.lines(t, lines, c.row(len(lines)*t.height), color)
}

// interaction is what the mouse is doing to a control.
type interaction struct{ over, held, pressed bool }

func (c *canvas) interact(name string, r mu.Rect) interaction {
	id := c.GetID([]byte(name))
	c.UpdateControl(id, r, 0)
	held := c.Focus == id
	return interaction{c.Hover == id || held, held, held && c.MousePressed != 0}
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// button has a label, an icon or both.
type button struct {
	name, label string
	icon        icon
	opens       bool // a menu
	on, off     bool // selected; disabled
	filled      bool
	marked      bool // with a dot in its corner
}

func (c *canvas) widthOf(b button) int {
	if b.label == "" {
		return c.pt(30)
	}
	return c.body.width(b.label) + c.pt(20) + pick(b.opens, c.pt(12), 0) + pick(b.icon != nil, c.pt(22), 0)
}

func (c *canvas) button(b button, r mu.Rect) interaction {
	t := c.interact(b.name+b.label, r)
	ink := pick(b.label != "" || t.over, bright, dim)
	switch {
	case b.off:
		ink, t.pressed = faint, false
	case b.on:
		ink = ochre
		c.box(r, corner, faded(ochre, pick(t.over, 0.26, 0.16)))
	case t.over || b.filled:
		c.box(r, corner, pick(t.over, lit, raised))
	}
	if b.marked {
		c.box(mu.NewRect(r.X+r.W-c.pt(9), r.Y+c.pt(1), c.pt(7), c.pt(7)), 4, ochre)
	}
	if b.label == "" {
		c.icon(b.icon, r, ink)
		return t
	}
	r = inset(r, c.pt(10), 0)
	if b.icon != nil {
		c.icon(b.icon, cutLeft(&r, c.pt(16)), ochre)
		cutLeft(&r, c.pt(6))
	}
	if b.opens {
		r.W += c.pt(4)
		c.icon(downIcon, cutRight(&r, c.pt(16)), dim)
	}
	c.text(c.body, b.label, r, pick(b.opens, left, centre), ink)
	return t
}

// toggle draws a switch at the right of a rectangle, all of which flips it.
func (c *canvas) toggle(name string, r mu.Rect, on bool) (clicked bool) {
	t := c.interact(name, r)
	track := middle(cutRight(&r, c.pt(30)), c.pt(30), c.pt(16))
	c.box(track, 8, pick(on, ochre, pick(t.over, faint, lit)))
	knob := pick(on, cutRight, cutLeft)(&track, track.H)
	c.box(inset(knob, c.pt(2), c.pt(2)), 8, pick(on, slate, dim))
	return t.pressed
}

// slider draws a knob at a position from 0 to 1, with the track filled from another position, and returns where the mouse holds it.
func (c *canvas) slider(name string, r mu.Rect, from, at float64, color mu.Color) (to float64, held bool) {
	t, side := c.interact(name, r), c.pt(12)
	travel := float64(max(r.W-side, 1))
	if t.held {
		at = min(max(float64(c.MousePos.X-r.X-side/2)/travel, 0), 1)
	}
	track, knob := middle(r, r.W, c.pt(4)), middle(r, side, side)
	knob.X = r.X + int(at*travel)
	start, end := r.X+pick(from > 0, side/2+int(from*travel), 0), knob.X+side/2
	c.box(track, 2, lit)
	c.box(mu.NewRect(min(start, end), track.Y, max(start-end, end-start), track.H), 2, color)
	if t.over {
		c.box(inset(knob, -c.pt(3), -c.pt(3)), 12, faded(color, 0.3))
	}
	c.box(knob, 6, bright)
	return at, t.held
}
