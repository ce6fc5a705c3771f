package app

import (
	"math"
	"strings"
	"syscall/js"
)

// wheelNotch is the usual deltaY of one notch in each deltaMode: pixels, lines and pages.
var wheelNotch = [3]float64{100, 3, 1}

// pinchPixels is the deltaY with which a browser reports that two fingers on a trackpad have closed by a factor of e.
// Browsers send a pinch as wheel events with ctrlKey set and small deltas.
const pinchPixels = 100

func (c *canvas) watchPointer(e *events) {
	position := func(event js.Value) (x, y, height float64) {
		return event.Get("offsetX").Float(), event.Get("offsetY").Float(), c.element.Get("clientHeight").Float()
	}
	listen := func(name string, finger func(id int, x, y, height float64), mouse func(event js.Value)) {
		c.listen(name, func(event js.Value) {
			if x, y, height := position(event); event.Get("pointerType").String() == "touch" {
				finger(event.Get("pointerId").Int(), x, y, height)
			} else {
				mouse(event)
			}
		})
	}
	listen("pointermove", e.touch, func(event js.Value) { e.move(position(event)) })
	listen("pointerdown", e.touch, func(event js.Value) {
		e.move(position(event))
		e.press(event.Get("button").Int() != 0 || event.Get("shiftKey").Bool())
	})
	for _, name := range []string{"pointerup", "pointercancel"} {
		listen(name, func(id int, _, _, _ float64) { e.endTouch(id) }, func(js.Value) { e.release() })
	}
	c.listen("dblclick", func(event js.Value) {
		e.move(position(event))
		e.input.Focus = true
	})
	c.listen("contextmenu", func(event js.Value) { event.Call("preventDefault") })
	c.listen("wheel", func(event js.Value) {
		event.Call("preventDefault")
		e.move(position(event))
		if delta, mode := event.Get("deltaY").Float(), event.Get("deltaMode").Int(); event.Get("ctrlKey").Bool() && mode == 0 && math.Abs(delta) < pinchPixels/2 {
			e.input.Pinch -= delta / pinchPixels
		} else {
			e.input.Wheel -= delta / wheelNotch[mode]
		}
	})
}

func (c *canvas) watchKeys(e *events) {
	c.listen("keydown", func(event js.Value) {
		if event.Get("ctrlKey").Bool() || event.Get("metaKey").Bool() || event.Get("altKey").Bool() {
			return // the browser's own shortcuts
		}
		code := event.Get("code").String()
		if code == "Space" || strings.HasPrefix(code, "Arrow") {
			event.Call("preventDefault") // they would scroll the page
		}
		e.key(Key(code), true)
	})
	c.listen("keyup", func(event js.Value) { e.key(Key(event.Get("code").String()), false) })
	c.listen("blur", func(js.Value) { e.down = nil }) // the keyup events will go to another element
}
