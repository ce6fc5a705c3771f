//go:build !js

package app

import (
	"math"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Two clicks are a double click if they are within this time and distance.
const (
	doubleClickTime   = 400 * time.Millisecond
	doubleClickPixels = 6
)

func (d *desktop) watchKeys() {
	in := &d.events.input
	d.window.SetCharCallback(func(_ *glfw.Window, r rune) { in.Text += string(r) })
	d.window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, code int, action glfw.Action, mods glfw.ModifierKey) {
		if action != glfw.Release && mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0 { // AltGr can come as Ctrl and Alt
			switch letter := letterOf(key, code); {
			case letter == "v":
				in.Text += strings.ReplaceAll(glfw.GetClipboardString(), "\n", "")
			case mods&glfw.ModShift != 0:
				in.Shortcuts += strings.ToUpper(letter)
			default:
				in.Shortcuts += letter
			}
			if key < glfw.KeyLeftShift { // not a modifier key itself
				return
			}
		}
		if name := keyName(key); name != "" {
			d.events.key(name, action != glfw.Release)
		}
		switch {
		case action == glfw.Release:
		case key == glfw.KeyBackspace:
			in.Text += "\b"
		case key == glfw.KeyEnter, key == glfw.KeyKPEnter:
			in.Text += "\n"
		}
	})
}

func (d *desktop) watchMouse() {
	e := d.events
	d.window.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { e.input.Wheel += notches })
	d.window.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		down := action == glfw.Press
		if down {
			e.press(button != glfw.MouseButtonLeft || mods&glfw.ModShift != 0)
		} else {
			e.release()
		}
		if button != glfw.MouseButtonLeft {
			d.mouse.Other = down
		} else {
			d.mouse.Left = down
		}
		if button == glfw.MouseButtonLeft && down {
			e.input.Focus = e.input.Focus || time.Since(d.lastClickTime) < doubleClickTime
			d.lastClickTime, d.lastClick = time.Now(), d.mouse
		}
		e.input.Trail = append(e.input.Trail, d.mouse)
	})
	move := func(_ *glfw.Window, x, y float64) {
		_, height := d.window.GetSize()
		_, pixels := d.window.GetFramebufferSize()
		e.move(x, y, float64(height))
		ratio := float64(pixels) / float64(max(height, 1))
		d.mouse.X, d.mouse.Y = x*ratio, y*ratio
		if math.Hypot(d.mouse.X-d.lastClick.X, d.mouse.Y-d.lastClick.Y) > doubleClickPixels {
			d.lastClickTime = time.Time{}
		}
		e.input.Trail = append(e.input.Trail, d.mouse)
	}
	d.window.SetCursorPosCallback(move)
	d.window.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered && !d.mouse.Left && !d.mouse.Other {
			e.input.Trail = append(e.input.Trail, Mouse{X: -1, Y: -1})
		}
	})
	x, y := d.window.GetCursorPos() // a drag can start before the pointer has ever moved
	move(nil, x, y)
}
