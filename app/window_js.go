package app

import (
	"cmp"
	"fmt"
	"math"
	"syscall/js"

	"github.com/scarp3d/scarp/gpu"
)

// canvas is a canvas element of the page.
type canvas struct {
	element  js.Value
	happened chan struct{} // holds one signal, so that an event during a frame is not slept through
	undo     []func()
}

func openSystem(options Options, e *events) (system, error) {
	selector := cmp.Or(options.Canvas, "canvas")
	element := js.Global().Get("document").Call("querySelector", selector)
	if !element.InstanceOf(js.Global().Get("HTMLCanvasElement")) {
		return nil, fmt.Errorf("the page has no canvas that matches %q", selector)
	}
	c := &canvas{element: element, happened: make(chan struct{}, 1)}
	if options.Title != "" {
		c.setTitle(options.Title)
	}
	c.watchSize()
	c.watchPointer(e)
	c.watchKeys(e)
	return c, nil
}

// callback returns a JavaScript function that runs handle and wakes the loop.
func (c *canvas) callback(handle func(argument js.Value)) js.Func {
	f := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		select {
		case c.happened <- struct{}{}:
		default:
		}
		return nil
	})
	c.undo = append(c.undo, f.Release)
	return f
}

func (c *canvas) listen(name string, handle func(event js.Value)) {
	f := c.callback(handle)
	c.element.Call("addEventListener", name, f, map[string]any{"passive": false})
	c.undo = append(c.undo, func() { c.element.Call("removeEventListener", name, f) })
}

func pixelRatio() float64 { return js.Global().Get("devicePixelRatio").Float() }

// watchSize wakes the loop when the canvas changes size, or moves to a screen of another density.
func (c *canvas) watchSize() {
	var density js.Value
	var changed js.Func
	watchDensity := func(js.Value) { // a query reports only leaving the one density that it names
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
	c.undo = append(c.undo, func() {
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
	<-c.happened
	c.poll()
}

func (*canvas) setTitle(title string) { js.Global().Get("document").Set("title", title) }

func (c *canvas) close() {
	for _, undo := range c.undo {
		undo()
	}
	c.undo = nil
}
