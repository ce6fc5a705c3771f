package app

// #include <windows.h>
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/scarp3d/scarp/gpu"
)

func nativeHandles(window *glfw.Window) gpu.Window {
	return gpu.Window{Win32Instance: unsafe.Pointer(C.GetModuleHandleW(nil)), Win32Window: unsafe.Pointer(window.GetWin32Window())}
}
