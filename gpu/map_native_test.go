//go:build !js

package gpu

import (
	"reflect"
	"runtime"
	"sync"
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
	device, scope := newScope(t)
	buffer := scope.Buffer("buffer", 4, Storage)
	texture := scope.Texture(TextureSpec{Label: "texture", Width: 1, Height: 1, Format: RGBA8})
	must(t, scope.Err())
	wantHandle(t, buffer.raw)
	wantHandle(t, texture.raw)
	wantHandle(t, texture.whole)
	wantHandle(t, device.raw)
	wantHandle(t, device.queue)
	c := device.Begin()
	wantHandle(t, &c.raw)
	c.beginCompute()
	wantHandle(t, &c.compute)
	must(t, c.endCompute())
	target := scope.Texture(TextureSpec{Label: "target", Width: 1, Height: 1, Format: RGBA8, Usage: Attachment})
	c.Render(PassSpec{Colors: []Target{target}}, func(p Pass) { wantHandle(t, &p.raw) })
	must(t, c.Submit())
}

func TestReadbacksSurviveGarbageCollection(t *testing.T) {
	_, scope := newScope(t)
	b := scope.Buffer("counter", 4, Storage)
	must(t, scope.Err())

	var collector sync.WaitGroup
	defer collector.Wait()
	done := make(chan struct{})
	defer close(done)
	collector.Go(func() {
		for {
			select {
			case <-done:
				return
			default:
				runtime.GC()
				for i := range litter { // overwrites whatever was freed too early
					litter[i] = new(^uint64(0))
				}
			}
		}
	})
	for i := uint32(0); i < 10_000 && !t.Failed(); i++ {
		must(t, b.Write(0, BytesOf(&i)))
		wantWords(t, b, i)
	}
}

var litter [4096]*uint64
