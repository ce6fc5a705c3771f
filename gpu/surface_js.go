package gpu

import (
	"errors"
	"syscall/js"

	"github.com/cogentcore/webgpu/wgpu"
)

// NewSurface returns the surface of a canvas element.
func (d *Device) NewSurface(canvas js.Value) (*Surface, error) {
	if d.borrowed {
		return nil, errBorrowedSurface
	}
	raw := d.instance.CreateSurface(&wgpu.SurfaceDescriptor{Canvas: canvas})
	if !object(raw).Truthy() {
		return nil, errors.New("the canvas has no WebGPU context; is it in use for other drawing?")
	}
	format := RGBA8
	if object(d.instance).Call("getPreferredCanvasFormat").String() == "bgra8unorm" {
		format = BGRA8
	}
	return &Surface{device: d, raw: raw, format: format, width: 1, height: 1}, nil
}

func (s *Surface) configure() {
	canvas := object(s.raw).Get("canvas")
	canvas.Set("width", s.width)
	canvas.Set("height", s.height)
	object(s.raw).Call("configure", map[string]any{
		"device":    object(s.device.raw),
		"format":    wgpu.TextureFormat(s.format).String(),
		"alphaMode": "opaque",
	})
}

func (s *Surface) acquire() (*wgpu.Texture, error) { return s.raw.GetCurrentTexture() }

// releaseFrame has nothing to do: the canvas owns its textures.
func releaseFrame(*wgpu.Texture) {}

func (d *Device) newFence() fence {
	done := object(d.queue).Call("onSubmittedWorkDone")
	return func() {
		if _, err := await(done); err != nil {
			d.noteFailure(err)
		}
	}
}
