//go:build cgo

package driver

/*
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// From webgpu.h. The binding links the library.
void wgpuBufferMapAsync(void *buffer, uint32_t mode, size_t offset, size_t size,
                        void (*callback)(uint32_t status, void *userdata), void *userdata);

static void store_status(uint32_t status, void *out) { *(int64_t *)out = status; }

static void map_buffer(void *buffer, uint32_t mode, size_t size, int64_t *status) {
	wgpuBufferMapAsync(buffer, mode, 0, size, store_status, status);
}
*/
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// mapForReading replaces the binding's MapAsync, which gives C the address
// of a Go variable that the garbage collector may free. Here the status lives in C memory.
func (d *Device) mapForReading(b Buffer) error {
	const pending = -1
	status := (*C.int64_t)(C.malloc(C.sizeof_int64_t))
	*status = pending
	C.map_buffer(handle(b.raw), C.uint32_t(wgpu.MapModeRead), C.size_t(b.size), status)
	mapped := func() bool {
		poll(d)
		return *status != pending
	}
	if err := d.waitUntil(mapped); err != nil {
		return err // the status is not freed, because the callback may still run
	}
	defer C.free(unsafe.Pointer(status))
	if result := wgpu.BufferMapAsyncStatus(*status); result != wgpu.BufferMapAsyncStatusSuccess {
		return fmt.Errorf("mapping failed: %v", result)
	}
	return nil
}
