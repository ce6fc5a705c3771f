package app

import (
	"strings"
	"syscall/js"
)

// wheelNotch is the usual deltaY of one notch in each deltaMode: pixels, lines and pages.
var wheelNotch = [3]float64{100, 3, 1}

func (c *canvas) watchPointer(e *events) {
	c.element.Get("style").Set("touchAction", "none") // a finger drags the view, not the page
	listen := func(name string, handle func(event js.Value)) {
		c.listen(name, func(event js.Value) {
			if event.Get("isPrimary").Bool() {
				handle(event)
			}
		})
	}
	move := func(event js.Value) {
		e.move(event.Get("clientX").Float(), event.Get("clientY").Float(), c.element.Get("clientHeight").Float())
	}
	listen("pointermove", move)
	listen("pointerdown", func(event js.Value) {
		move(event)
		e.press(event.Get("button").Int() != 0 || event.Get("shiftKey").Bool())
		c.element.Call("setPointerCapture", event.Get("pointerId"))
	})
	for _, name := range []string{"pointerup", "pointercancel"} {
		listen(name, func(js.Value) { e.release() })
	}
	c.listen("contextmenu", func(event js.Value) { event.Call("preventDefault") })
	c.listen("wheel", func(event js.Value) {
		event.Call("preventDefault")
		e.input.Wheel -= event.Get("deltaY").Float() / wheelNotch[event.Get("deltaMode").Int()]
	})
}

func (c *canvas) watchKeys(e *events) {
	c.element.Set("tabIndex", 0) // only what can take the focus gets keys
	c.element.Call("focus", map[string]any{"preventScroll": true})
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
	c.listen("blur", func(js.Value) { e.down = nil }) // their release will go elsewhere
}
