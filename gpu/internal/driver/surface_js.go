package driver

import (
	"errors"
	"syscall/js"

	"github.com/cogentcore/webgpu/wgpu"
)

// contexts maps each canvas to its WebGPU context. A canvas gets a new surface for each new device,
// and Firefox crashes the page at a second getContext on a worker's canvas.
var contexts = js.Global().Get("WeakMap").New()

// NewSurface returns the surface of a canvas element.
func (d *Device) NewSurface(canvas js.Value) (*Surface, error) {
	if d.borrowed {
		return nil, errBorrowedSurface
	}
	context := contexts.Call("get", canvas)
	if !context.Truthy() {
		context = canvas.Call("getContext", "webgpu")
		if !context.Truthy() {
			return nil, errors.New("the canvas has no WebGPU context; is it in use for other drawing?")
		}
		contexts.Call("set", canvas, context)
	}
	format := RGBA8
	if object(d.instance).Call("getPreferredCanvasFormat").String() == "bgra8unorm" {
		format = BGRA8
	}
	return &Surface{device: d, raw: wrap[wgpu.Surface](context), format: format, width: 1, height: 1}, nil
}

func (s *Surface) configure() {
	canvas := object(s.raw).Get("canvas")
	if canvas.Get("width").Int() != s.width || canvas.Get("height").Int() != s.height {
		canvas.Set("width", s.width)
		canvas.Set("height", s.height)
	}
	object(s.raw).Call("configure", map[string]any{
		"device":    object(s.device.raw),
		"format":    wgpu.TextureFormat(s.format).String(),
		"alphaMode": "opaque",
	})
}

func (s *Surface) acquireFrame() (*wgpu.Texture, error) { return s.raw.GetCurrentTexture() }

// releaseSurfaceTexture does nothing: the canvas owns its textures.
func releaseSurfaceTexture(*wgpu.Texture) {}

func (d *Device) newFence() fence {
	done := object(d.queue).Call("onSubmittedWorkDone")
	return func() {
		if _, err := await(done); err != nil {
			d.recordError(err)
		}
	}
}
