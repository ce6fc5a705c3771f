package app

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/scarp3d/scarp/gpu"
)

// Options describe a window. Each platform ignores the other's fields.
type Options struct {
	Title string

	// Width and Height are a desktop window's size before the monitor's scaling. The default is 1280x720.
	Width, Height int
	// AskToClose makes a desktop window's close button set [Input.Closing] instead of ending [Window.Run], so that
	// the program can ask about unsaved work, and then call [Window.Quit].
	AskToClose bool
	// Canvas is the CSS selector of a page's canvas, by default "canvas". The page's style must give it a size.
	Canvas string
}

// Window is a desktop window or a canvas.
type Window struct {
	system windowSystem
	events events
}

// windowSystem is the platform's part of a window: GLFW or a canvas. It writes input to the window's events.
type windowSystem interface {
	newSurface(*gpu.Device) (*gpu.Surface, error)
	size() (width, height int) // in pixels; 0 while the window is minimised or has no area
	poll()                     // returns when the next frame can start
	wait()                     // like poll, but first blocks until there is an event
	wake()                     // makes wait return; safe from any goroutine
	setTitle(string)
	close()
}

// Open opens a window, or takes over a canvas.
func Open(options Options) (*Window, error) {
	options.Width, options.Height = cmp.Or(options.Width, 1280), cmp.Or(options.Height, 720)
	if min(options.Width, options.Height) < 1 || max(options.Width, options.Height) > gpu.MaxTextureSize {
		return nil, fmt.Errorf("a window of %dx%d is outside 1 to %d pixels a side", options.Width, options.Height, gpu.MaxTextureSize)
	}
	w := new(Window)
	system, err := openSystem(options, &w.events)
	if err != nil {
		return nil, err
	}
	w.system = system
	return w, nil
}

// Run shows frames until the window is closed, [Window.Quit] is called or draw fails.
//
// It draws first, and after that only when update returns true or the window needs it. Each frame is followed
// by another update, so an animation keeps itself going. Otherwise Run sleeps until there is input.
func (w *Window) Run(device *gpu.Device, update func(Input) (changed bool), draw func(gpu.Target) error) error {
	surface, err := w.system.newSurface(device)
	if err != nil {
		return err
	}
	defer surface.Release()
	defer func() { _ = device.Wait() }() // the last frame may still be using the surface; its error no longer matters
	return w.loop(update, device.Wait, func(width, height int) error {
		surface.Resize(width, height)
		defer surface.Present()
		return draw(surface)
	})
}

// Bounds of [Input.Seconds].
const (
	stepAfterIdle = time.Second / 60 // the step after waiting for input, which is not animation time
	maxStep       = time.Second / 4  // so that a stall does not make the camera jump
)

// loop is Run with the GPU calls passed in, so that it can be tested without a device.
func (w *Window) loop(update func(Input) bool, waitForGPU func() error, drawFrame func(width, height int) error) error {
	var drawnSize [2]int
	for !w.events.quit {
		start := time.Now()
		width, height := w.system.size()
		step := stepAfterIdle
		if size := [2]int{width, height}; min(width, height) > 0 && (w.events.stale || size != drawnSize) {
			drawnSize, w.events.stale = size, false
			if err := drawFrame(width, height); errors.Is(err, gpu.ErrSurfaceOutdated) {
				w.events.stale = true
			} else if err != nil {
				return err
			}
			w.system.poll()
			step = min(time.Since(start), maxStep)
		} else {
			if err := waitForGPU(); err != nil { // a browser reports a frame's errors only when it has finished
				return err
			}
			w.system.wait()
		}
		w.events.setSize(w.system.size())
		if update(w.events.take(step.Seconds())) {
			w.events.stale = true
		}
	}
	w.events.quit = false
	return nil
}

// Quit makes [Window.Run] return. Call it from update or draw.
func (w *Window) Quit() { w.events.quit = true }

// Wake makes [Window.Run] call update soon, even without input. It is safe from any goroutine.
func (w *Window) Wake() { w.system.wake() }

// SetTitle sets the title of the window or the page.
func (w *Window) SetTitle(title string) { w.system.setTitle(title) }

// Close closes the window, or stops listening to the canvas.
func (w *Window) Close() { w.system.close() }
