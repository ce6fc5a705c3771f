//go:build cgo

package driver

// This file reaches into the binding's wrapper structs, so that the driver can call the library itself.
// wrapper_native_test.go checks the layouts that it assumes.

import (
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// handle returns the C object of one of the binding's wrappers, which keep it in their last word.
func handle[T any](wrapper *T) unsafe.Pointer { return *handleField(wrapper) }

func handleField[T any](wrapper *T) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(wrapper), unsafe.Sizeof(*wrapper)-unsafe.Sizeof(uintptr(0))))
}

// wrap returns the binding's two-word wrapper of a C object. It takes no reference to the device,
// so the wrapper's own Release must not be called.
func wrap[T wgpu.CommandEncoder | wgpu.ComputePassEncoder | wgpu.RenderPassEncoder](d *Device, object unsafe.Pointer) (wrapper T) {
	*(*[2]unsafe.Pointer)(unsafe.Pointer(&wrapper)) = [2]unsafe.Pointer{handle(d.raw), object}
	return wrapper
}
