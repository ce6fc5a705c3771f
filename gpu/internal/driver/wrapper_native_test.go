//go:build cgo

package driver

import (
	"reflect"
	"testing"

	"github.com/cogentcore/webgpu/wgpu"
)

func wantHandle[T any](t *testing.T, wrapper *T) {
	t.Helper()
	if ref := reflect.ValueOf(wrapper).Elem().FieldByName("ref"); handle(wrapper) == nil || handle(wrapper) != ref.UnsafePointer() {
		t.Errorf("handle does not return the field ref of %T", wrapper)
	}
}

func TestHandleIsTheBindingsRef(t *testing.T) {
	if kind := reflect.TypeFor[wgpu.Instance](); kind.NumField() != 1 || kind.Field(0).Type.Kind() != reflect.Pointer {
		t.Fatalf("%v is no longer a struct of one pointer", kind)
	}
	d := openDevice(t)
	texture, view := newAttachment(t, d)
	wantHandle(t, newBuffer(t, d, 4, BufferStorage).raw)
	wantHandle(t, texture.raw)
	wantHandle(t, view.raw)
	wantHandle(t, d.raw)
	wantHandle(t, d.queue)
	must(t, submit(d, func(e *Encoder) error {
		wantHandle(t, &e.raw)
		compute := e.BeginCompute()
		wantHandle(t, &compute.raw)
		must(t, compute.End())
		render := e.BeginRender(&RenderPassDesc{Colors: [MaxColorAttachments]TextureView{view}, ColorCount: 1})
		wantHandle(t, &render.raw)
		return render.End()
	}))
}
