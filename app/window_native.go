//go:build !js

package app

import (
	"cmp"
	"fmt"
	"log"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/scarp3d/scarp/gpu"
)

func init() { runtime.LockOSThread() } // keeps main on the main thread, which window systems need

// desktop is a GLFW window.
type desktop struct {
	window *glfw.Window
	events *events

	mouse         Mouse
	lastClickTime time.Time // when the left button last went down, or zero if the mouse has moved away since
	lastClick     Mouse

	closing sync.RWMutex // waking GLFW after it has terminated is an error
	closed  bool
}

func openSystem(options Options, e *events) (windowSystem, error) {
	window, err := createWindow(options)
	if err != nil {
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	d := &desktop{window: window, events: e}
	window.SetCloseCallback(func(*glfw.Window) {
		if !options.AskToClose {
			e.quit = true
			return
		}
		e.input.Closing = true
		if window.GetAttrib(glfw.Iconified) == glfw.True {
			window.Restore() // so that the user can see the program's question
		}
	})
	window.SetRefreshCallback(func(*glfw.Window) { e.stale = true })
	window.SetDropCallback(func(_ *glfw.Window, paths []string) { e.input.Dropped = append(e.input.Dropped, paths...) })
	d.watchKeys()
	d.watchMouse()
	return d, nil
}

// createWindow converts a failure of go-gl/glfw to an error. Without a display, that package logs
// the cause, returns no error, and panics in the next call.
func createWindow(options Options) (window *glfw.Window, err error) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	defer func() {
		failure := recover()
		if window == nil && err == nil {
			_, cause, _ := strings.Cut(logged.String(), "PlatformError: ")
			cause, _, _ = strings.Cut(cause, "\n")
			err = fmt.Errorf("%s", cmp.Or(cause, fmt.Sprint(failure)))
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	return glfw.CreateWindow(options.Width, options.Height, options.Title, nil, nil)
}

func (d *desktop) newSurface(device *gpu.Device) (*gpu.Surface, error) {
	return device.NewSurface(nativeHandles(d.window))
}

func (d *desktop) size() (width, height int) {
	scale, _ := d.window.GetContentScale()
	d.events.input.Scale = float64(scale)
	if d.window.GetAttrib(glfw.Iconified) == glfw.True {
		return 0, 0
	}
	return d.window.GetFramebufferSize()
}

func (*desktop) poll()                   { glfw.PollEvents() }
func (*desktop) wait()                   { glfw.WaitEvents() }
func (d *desktop) setTitle(title string) { d.window.SetTitle(title) }

func (d *desktop) wake() {
	d.closing.RLock()
	defer d.closing.RUnlock()
	if !d.closed {
		glfw.PostEmptyEvent()
	}
}

func (d *desktop) close() {
	d.closing.Lock()
	defer d.closing.Unlock()
	d.closed = true
	glfw.Terminate()
}
