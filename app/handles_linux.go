package app

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/scarp3d/scarp/gpu"
)

// nativeHandles returns X11's handles. A Wayland desktop provides them through XWayland.
func nativeHandles(window *glfw.Window) gpu.Window {
	return gpu.Window{X11Display: unsafe.Pointer(glfw.GetX11Display()), X11Window: uint32(window.GetX11Window())}
}
