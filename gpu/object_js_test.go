package gpu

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
	device, scope := newScope(t)
	buffer := scope.Buffer("buffer", 4, Storage)
	texture := scope.Texture(TextureSpec{Label: "texture", Width: 1, Height: 1, Format: RGBA8, Usage: Attachment})
	shader := scope.Shader("half", halfShader)
	must(t, scope.Err())
	surface, err := device.NewSurface(js.Global().Get("document").Call("createElement", "canvas"))
	must(t, err)
	defer surface.Release()

	wantObject(t, device.instance, "GPU")
	wantObject(t, device.adapter, "GPUAdapter")
	wantObject(t, device.raw, "GPUDevice")
	wantObject(t, device.queue, "GPUQueue")
	wantObject(t, buffer.raw, "GPUBuffer")
	wantObject(t, texture.raw, "GPUTexture")
	wantObject(t, shader.raw, "GPUShaderModule")
	wantObject(t, surface.raw, "GPUCanvasContext")
	c := device.Begin()
	wantObject(t, &c.raw, "GPUCommandEncoder")
	c.beginCompute()
	c.computing = true
	wantObject(t, &c.compute, "GPUComputePassEncoder")
	c.Render(PassSpec{Colors: []Target{texture}}, func(p Pass) { wantObject(t, &p.raw, "GPURenderPassEncoder") })
	must(t, c.Submit())
}

func TestCanvasInOtherUseIsAnError(t *testing.T) {
	device, _ := newScope(t)
	canvas := js.Global().Get("document").Call("createElement", "canvas")
	canvas.Call("getContext", "2d")
	_, err := device.NewSurface(canvas)
	wantOneLine(t, err, "canvas")
}
