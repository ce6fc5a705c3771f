package app

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"syscall/js"

	"github.com/scarp3d/scarp/gpu"
)

// canvas is a canvas element of the page. In a worker it is the OffscreenCanvas in the global variable canvas.
// The worker's script must then keep clientWidth and clientHeight up to date on it, and dispatch to it
// copies of the element's events and a resize event.
type canvas struct {
	element  js.Value
	inWorker bool
	wakeup   chan struct{} // buffers one signal, so that wait does not miss an event during a frame
	cleanups []func()
}

func openSystem(options Options, e *events) (windowSystem, error) {
	document := js.Global().Get("document")
	c := &canvas{inWorker: document.IsUndefined(), wakeup: make(chan struct{}, 1)}
	if c.inWorker {
		c.element = js.Global().Get("canvas")
		if !c.element.InstanceOf(js.Global().Get("OffscreenCanvas")) {
			return nil, errors.New("the worker has no OffscreenCanvas in its global variable canvas")
		}
		c.listen("resize", func(js.Value) {}) // only to wake the loop
	} else {
		selector := cmp.Or(options.Canvas, "canvas")
		c.element = document.Call("querySelector", selector)
		if !c.element.InstanceOf(js.Global().Get("HTMLCanvasElement")) {
			return nil, fmt.Errorf("the page has no canvas that matches %q", selector)
		}
		c.element.Get("style").Set("touchAction", "none") // a finger drags the view, not the page
		c.element.Set("tabIndex", 0)                      // only a focusable element gets key events
		c.element.Call("focus", map[string]any{"preventScroll": true})
		c.listen("pointerdown", func(event js.Value) { c.element.Call("setPointerCapture", event.Get("pointerId")) })
		c.watchSize()
	}
	if options.Title != "" {
		c.setTitle(options.Title)
	}
	c.watchPointer(e)
	c.watchKeys(e)
	return c, nil
}

// callback returns a JavaScript function that runs handle and wakes the loop.
func (c *canvas) callback(handle func(argument js.Value)) js.Func {
	f := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		c.wake()
		return nil
	})
	c.cleanups = append(c.cleanups, f.Release)
	return f
}

func (c *canvas) listen(name string, handle func(event js.Value)) {
	f := c.callback(handle)
	c.element.Call("addEventListener", name, f, map[string]any{"passive": false})
	c.cleanups = append(c.cleanups, func() { c.element.Call("removeEventListener", name, f) })
}

func pixelRatio() float64 { return js.Global().Get("devicePixelRatio").Float() }

// watchSize wakes the loop when the canvas changes size, or moves to a screen of another density.
func (c *canvas) watchSize() {
	var density js.Value
	var changed js.Func
	watchDensity := func(js.Value) { // a media query fires only when the density that it names stops matching
		if density.Truthy() {
			density.Set("onchange", js.Null())
		}
		density = js.Global().Call("matchMedia", fmt.Sprintf("(resolution: %gdppx)", pixelRatio()))
		density.Set("onchange", changed)
	}
	changed = c.callback(watchDensity)
	observer := js.Global().Get("ResizeObserver").New(changed)
	observer.Call("observe", c.element)
	watchDensity(js.Undefined())
	c.cleanups = append(c.cleanups, func() {
		observer.Call("disconnect")
		density.Set("onchange", js.Null())
	})
}

func (c *canvas) newSurface(device *gpu.Device) (*gpu.Surface, error) {
	return device.NewSurface(c.element)
}

func (c *canvas) size() (width, height int) {
	pixels := func(side string) int { return int(math.Round(c.element.Get(side).Float() * pixelRatio())) }
	return pixels("clientWidth"), pixels("clientHeight")
}

// poll waits for the browser's next frame, which in a hidden tab comes when it is shown again.
func (c *canvas) poll() {
	due := make(chan struct{})
	f := js.FuncOf(func(js.Value, []js.Value) any {
		close(due)
		return nil
	})
	defer f.Release()
	js.Global().Call("requestAnimationFrame", f)
	<-due
}

func (c *canvas) wait() {
	<-c.wakeup
	c.poll()
}

func (c *canvas) wake() {
	select {
	case c.wakeup <- struct{}{}:
	default:
	}
}

func (c *canvas) setTitle(title string) {
	if !c.inWorker {
		js.Global().Get("document").Set("title", title)
	}
}

func (c *canvas) close() {
	for _, cleanup := range c.cleanups {
		cleanup()
	}
	c.cleanups = nil
}
