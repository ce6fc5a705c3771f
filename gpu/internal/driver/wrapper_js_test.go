package driver

import (
	"reflect"
	"syscall/js"
	"testing"
)

func wantObject[T any](t *testing.T, wrapper *T, class string) {
	t.Helper()
	if kind := reflect.TypeFor[T](); kind.NumField() != 1 || kind.Field(0).Type != reflect.TypeFor[js.Value]() {
		t.Fatalf("%v is no longer a struct of one js.Value", kind)
	}
	if !object(wrapper).InstanceOf(js.Global().Get(class)) {
		t.Errorf("%T does not hold a %s", wrapper, class)
	}
}

func TestWrappersHoldTheirObject(t *testing.T) {
	d := openDevice(t)
	texture, view := newAttachment(t, d)
	shader, err := d.NewShader("empty", "@compute @workgroup_size(1) fn main() {}")
	must(t, err)
	defer shader.Release()
	surface, err := d.NewSurface(js.Global().Get("document").Call("createElement", "canvas"))
	must(t, err)
	defer surface.Release()

	wantObject(t, d.instance, "GPU")
	wantObject(t, d.adapter, "GPUAdapter")
	wantObject(t, d.raw, "GPUDevice")
	wantObject(t, d.queue, "GPUQueue")
	wantObject(t, newBuffer(t, d, 4, BufferStorage).raw, "GPUBuffer")
	wantObject(t, texture.raw, "GPUTexture")
	wantObject(t, shader.raw, "GPUShaderModule")
	wantObject(t, surface.raw, "GPUCanvasContext")
	must(t, submit(d, func(e *Encoder) error {
		wantObject(t, &e.raw, "GPUCommandEncoder")
		compute := e.BeginCompute()
		wantObject(t, &compute.raw, "GPUComputePassEncoder")
		must(t, compute.End())
		render := e.BeginRender(&RenderPassDesc{Colors: [MaxColorAttachments]TextureView{view}, ColorCount: 1})
		wantObject(t, &render.raw, "GPURenderPassEncoder")
		return render.End()
	}))
}

func TestCanvasInOtherUseIsAnError(t *testing.T) {
	device := openDevice(t)
	canvas := js.Global().Get("document").Call("createElement", "canvas")
	canvas.Call("getContext", "2d")
	_, err := device.NewSurface(canvas)
	wantOneLine(t, err, "canvas")
}
