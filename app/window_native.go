//go:build !js

package app

import (
	"cmp"
	"fmt"
	"log"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/scarp3d/scarp/gpu"
)

func init() { runtime.LockOSThread() } // keeps main on the thread that window systems insist on

// desktop is a GLFW window.
type desktop struct{ window *glfw.Window }

func openSystem(options Options, e *events) (system, error) {
	window, err := createWindow(options)
	if err != nil {
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	window.SetCloseCallback(func(*glfw.Window) { e.quit = true })
	window.SetRefreshCallback(func(*glfw.Window) { e.stale = true })
	window.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { e.input.Wheel += notches })
	window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if name := keyName(key); name != "" {
			e.key(name, action != glfw.Release)
		}
	})
	window.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		if action == glfw.Press {
			e.press(button != glfw.MouseButtonLeft || mods&glfw.ModShift != 0)
		} else {
			e.release()
		}
	})
	window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		_, height := window.GetSize()
		e.move(x, y, float64(height))
	})
	x, y := window.GetCursorPos() // a drag can start before the pointer has ever moved
	e.move(x, y, 0)
	return desktop{window}, nil
}

// createWindow turns the binding's way of failing into an error: without a display it logs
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

func (d desktop) newSurface(device *gpu.Device) (*gpu.Surface, error) {
	return device.NewSurface(handles(d.window))
}

func (d desktop) size() (width, height int) {
	if d.window.GetAttrib(glfw.Iconified) == glfw.True {
		return 0, 0
	}
	return d.window.GetFramebufferSize()
}

func (desktop) poll()                   { glfw.PollEvents() }
func (desktop) wait()                   { glfw.WaitEvents() }
func (d desktop) setTitle(title string) { d.window.SetTitle(title) }
func (desktop) close()                  { glfw.Terminate() }
