package gpu

import "syscall/js"

// NewSurface returns the surface of a canvas element.
func (d *Device) NewSurface(canvas js.Value) (*Surface, error) {
	return wrapSurface(d.raw.NewSurface(canvas))
}
