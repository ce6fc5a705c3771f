//go:build !js

package gpu

import (
	"unsafe"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

// Window holds a window system's handles. Set the fields of one system.
type Window struct {
	X11Display unsafe.Pointer
	X11Window  uint32

	Win32Instance, Win32Window unsafe.Pointer

	MetalLayer unsafe.Pointer
}

// NewSurface returns the surface of a window. In a browser it takes a canvas element instead.
func (d *Device) NewSurface(w Window) (*Surface, error) {
	return wrapSurface(d.raw.NewSurface(driver.Window(w)))
}
