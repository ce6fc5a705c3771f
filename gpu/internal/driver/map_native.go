//go:build cgo

package driver

/*
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// From webgpu.h. The binding links the library.
void wgpuBufferMapAsync(void *buffer, uint32_t mode, size_t offset, size_t size,
                        void (*callback)(uint32_t status, void *userdata), void *userdata);
void wgpuBufferUnmap(void *buffer);

// A status is one of these, or the library's result. It is atomic because a host program may poll its device,
// and so run the callback, on another thread. Of the callback and the owner, whichever finishes last frees it.
enum { map_pending = -1, map_abandoned = -2 };

static void store_status(uint32_t result, void *status) {
	if (__atomic_exchange_n((int64_t *)status, result, __ATOMIC_SEQ_CST) == map_abandoned) free(status);
}

static void abandon_status(int64_t *status) {
	if (__atomic_exchange_n(status, map_abandoned, __ATOMIC_SEQ_CST) != map_pending) free(status);
}

static void map_buffer(void *buffer, uint32_t mode, size_t size, int64_t *status) {
	__atomic_store_n(status, map_pending, __ATOMIC_SEQ_CST);
	wgpuBufferMapAsync(buffer, mode, 0, size, store_status, status);
}
*/
import "C"

import (
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// Mapping maps a [BufferMapRead] buffer, any number of times, without waiting or allocating.
//
// It replaces the binding's MapAsync, which gives C the address of a Go variable that the garbage collector may free.
type Mapping struct {
	device *Device
	buffer Buffer
	status *C.int64_t // in C memory
}

// NewMapping prepares to map a buffer. Release it before the buffer.
func (d *Device) NewMapping(b Buffer) Mapping {
	return Mapping{d, b, (*C.int64_t)(C.calloc(1, C.sizeof_int64_t))}
}

// Start asks for the buffer to be mapped when the work submitted so far has finished with it.
func (m Mapping) Start() {
	C.map_buffer(handle(m.buffer.raw), C.uint32_t(wgpu.MapModeRead), C.size_t(m.buffer.size), m.status)
}

func (m Mapping) loadStatus() int64 { return (*atomic.Int64)(unsafe.Pointer(m.status)).Load() }

func (m Mapping) isDone() bool {
	if m.loadStatus() == C.map_pending {
		poll(m.device)
	}
	return m.loadStatus() != C.map_pending
}

// Poll reports whether the request has ended. If it succeeded, the contents are valid until [Mapping.Unmap].
func (m Mapping) Poll() (contents []byte, done bool) {
	done = m.isDone()
	if done && wgpu.BufferMapAsyncStatus(m.loadStatus()) == wgpu.BufferMapAsyncStatusSuccess {
		contents = m.buffer.raw.GetMappedRange(0, uint(m.buffer.size))
	}
	return contents, done
}

// Unmap ends a mapping that succeeded.
func (m Mapping) Unmap() { C.wgpuBufferUnmap(handle(m.buffer.raw)) }

// Release frees the mapping, even if a request is pending.
func (m Mapping) Release() { C.abandon_status(m.status) }

func (d *Device) mapForReading(b Buffer) error {
	m := d.NewMapping(b)
	defer m.Release()
	m.Start()
	if err := d.waitUntil(m.isDone); err != nil {
		return err
	}
	if result := wgpu.BufferMapAsyncStatus(m.loadStatus()); result != wgpu.BufferMapAsyncStatusSuccess {
		return fmt.Errorf("mapping failed: %v", result)
	}
	return nil
}
