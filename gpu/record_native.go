//go:build !js

package gpu

// The calls that every frame makes. The binding's own allocate, for their wrappers and for a callback each.
// record_js.go has the browser's half.

/*
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// From webgpu.h. The binding links the library.
typedef struct { const void *next; void *view; uint32_t slice; void *resolve; uint32_t load, store; double clear[4]; } color_attachment;
typedef struct { void *view; uint32_t load, store; float clear; uint32_t read_only, stencil[4]; } depth_attachment;
typedef struct {
	const void *next, *label;
	size_t color_count;
	const color_attachment *colors;
	const depth_attachment *depth;
	const void *occlusion, *timestamps;
} render_pass;
typedef struct { const void *next; void *texture; uint32_t mip, origin[3], aspect; } texture_place;

void wgpuDevicePushErrorScope(void *device, uint32_t filter);
void wgpuDevicePopErrorScope(void *device, void (*callback)(uint32_t type, const char *message, void *out), void *out);
void *wgpuDeviceCreateCommandEncoder(void *device, const void *descriptor);
void *wgpuCommandEncoderFinish(void *encoder, const void *descriptor);
void *wgpuCommandEncoderBeginComputePass(void *encoder, const void *descriptor);
void *wgpuCommandEncoderBeginRenderPass(void *encoder, const render_pass *descriptor);
void wgpuCommandEncoderClearBuffer(void *encoder, void *buffer, uint64_t offset, uint64_t size);
void wgpuCommandEncoderCopyBufferToBuffer(void *encoder, void *from, uint64_t from_offset, void *to, uint64_t to_offset, uint64_t size);
void wgpuCommandEncoderCopyTextureToTexture(void *encoder, const texture_place *from, const texture_place *to, const uint32_t *size);
void wgpuCommandEncoderWriteTimestamp(void *encoder, void *queries, uint32_t index);
void wgpuCommandEncoderRelease(void *encoder);
void wgpuCommandBufferRelease(void *commands);
void wgpuComputePassEncoderEnd(void *pass);
void wgpuComputePassEncoderRelease(void *pass);
void wgpuRenderPassEncoderEnd(void *pass);
void wgpuRenderPassEncoderRelease(void *pass);
void wgpuQueueSubmit(void *queue, size_t count, void *const *commands);
void wgpuQueueWriteBuffer(void *queue, void *buffer, uint64_t offset, const void *data, size_t size);

static void keep_message(uint32_t type, const char *message, void *out) {
	if (type != 0) *(char **)out = strdup(message);
}

// Makes a call, and leaves in `message` the library's complaint, to be freed, or NULL.
#define CHECKED(call) \
	char *message = NULL; \
	wgpuDevicePushErrorScope(device, 0); \
	call; \
	wgpuDevicePopErrorScope(device, keep_message, &message)

static char *submit(void *device, void *queue, void *encoder) {
	CHECKED(void *commands = wgpuCommandEncoderFinish(encoder, NULL));
	if (!message) wgpuQueueSubmit(queue, 1, &commands);
	wgpuCommandBufferRelease(commands);
	return message;
}

static char *clear_buffer(void *device, void *encoder, void *buffer, uint64_t size) {
	CHECKED(wgpuCommandEncoderClearBuffer(encoder, buffer, 0, size));
	return message;
}

static char *copy_buffer(void *device, void *encoder, void *to, uint64_t to_offset, void *from, uint64_t from_offset, uint64_t size) {
	CHECKED(wgpuCommandEncoderCopyBufferToBuffer(encoder, from, from_offset, to, to_offset, size));
	return message;
}

static char *copy_texture(void *device, void *encoder, void *to, void *from, uint32_t width, uint32_t height) {
	texture_place places[] = {{.texture = from}, {.texture = to}};
	uint32_t size[] = {width, height, 1};
	CHECKED(wgpuCommandEncoderCopyTextureToTexture(encoder, &places[0], &places[1], size));
	return message;
}

static char *write_timestamp(void *device, void *encoder, void *queries, uint32_t index) {
	CHECKED(wgpuCommandEncoderWriteTimestamp(encoder, queries, index));
	return message;
}

static char *write_buffer(void *device, void *queue, void *buffer, uint64_t offset, const void *data, size_t size) {
	CHECKED(wgpuQueueWriteBuffer(queue, buffer, offset, data, size));
	return message;
}

static char *end_compute(void *device, void *pass) {
	CHECKED(wgpuComputePassEncoderEnd(pass));
	wgpuComputePassEncoderRelease(pass);
	return message;
}

static char *end_render(void *device, void *pass) {
	CHECKED(wgpuRenderPassEncoderEnd(pass));
	wgpuRenderPassEncoderRelease(pass);
	return message;
}

static void *begin_render(void *encoder, color_attachment *colors, size_t count, depth_attachment *depth) {
	render_pass pass = {.color_count = count, .colors = colors, .depth = depth->view ? depth : NULL};
	return wgpuCommandEncoderBeginRenderPass(encoder, &pass);
}

#cgo noescape begin_render
#cgo nocallback begin_render
#cgo noescape write_buffer
#cgo nocallback write_buffer
*/
import "C"

import (
	"errors"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// handle returns the C object of one of the binding's wrappers, which keep it in their last word.
func handle[T any](wrapper *T) unsafe.Pointer { return *handlePlace(wrapper) }

func handlePlace[T any](wrapper *T) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(wrapper), unsafe.Sizeof(*wrapper)-unsafe.Sizeof(uintptr(0))))
}

// wrap returns a wrapper of two words, which holds no reference to its device and so is not for its own Release.
func wrap[T wgpu.CommandEncoder | wgpu.ComputePassEncoder | wgpu.RenderPassEncoder](d *Device, object unsafe.Pointer) (wrapper T) {
	*(*[2]unsafe.Pointer)(unsafe.Pointer(&wrapper)) = [2]unsafe.Pointer{handle(d.raw), object}
	return wrapper
}

func complaint(message *C.char) error {
	if message == nil {
		return nil
	}
	defer C.free(unsafe.Pointer(message))
	return oneLine(errors.New(C.GoString(message)))
}

func (d *Device) writeBuffer(b *wgpu.Buffer, offset int, data []byte) error {
	return complaint(C.write_buffer(handle(d.raw), handle(d.queue), handle(b), C.uint64_t(offset), unsafe.Pointer(&data[0]), C.size_t(len(data))))
}

func (c *Commands) beginEncoder() error {
	c.raw = wrap[wgpu.CommandEncoder](c.device, C.wgpuDeviceCreateCommandEncoder(handle(c.device.raw), nil))
	return nil
}

func (c *Commands) submitEncoder() error {
	d := c.device
	if err := d.waitForRoom(); err != nil {
		return err
	}
	if err := complaint(C.submit(handle(d.raw), handle(d.queue), handle(&c.raw))); err != nil {
		return err
	}
	d.noteSubmission()
	return nil
}

func (c *Commands) releaseEncoder() { C.wgpuCommandEncoderRelease(handle(&c.raw)) }

func (c *Commands) clearBuffer(b *Buffer) error {
	return complaint(C.clear_buffer(handle(c.device.raw), handle(&c.raw), handle(b.raw), C.uint64_t(b.size)))
}

func (c *Commands) copyBuffer(to *Buffer, toOffset int, from *Buffer, fromOffset, size int) error {
	return complaint(C.copy_buffer(handle(c.device.raw), handle(&c.raw), handle(to.raw), C.uint64_t(toOffset), handle(from.raw), C.uint64_t(fromOffset), C.uint64_t(size)))
}

func (c *Commands) copyTexture(to, from *Texture) error {
	return complaint(C.copy_texture(handle(c.device.raw), handle(&c.raw), handle(to.raw), handle(from.raw), C.uint32_t(from.spec.Width), C.uint32_t(from.spec.Height)))
}

func (c *Commands) writeTimestamp(q querySet, index int) error {
	return complaint(C.write_timestamp(handle(c.device.raw), handle(&c.raw), handle(q), C.uint32_t(index)))
}

func (c *Commands) beginCompute() {
	c.compute = wrap[wgpu.ComputePassEncoder](c.device, C.wgpuCommandEncoderBeginComputePass(handle(&c.raw), nil))
}

func (c *Commands) endCompute() error {
	return complaint(C.end_compute(handle(c.device.raw), handle(&c.compute)))
}

func (c *Commands) beginRender(a *attachments) wgpu.RenderPassEncoder {
	const store, noSlice = C.uint32_t(wgpu.StoreOpStore), 1<<32 - 1
	var colors [maxColors]C.color_attachment
	for i, view := range a.colors[:a.count] {
		colors[i] = C.color_attachment{view: handle(view), slice: noSlice, load: C.uint32_t(a.loadColors), store: store}
	}
	depth := C.depth_attachment{load: C.uint32_t(a.loadDepth), store: store, clear: C.float(a.clearDepth)}
	if a.depth != nil {
		depth.view = handle(a.depth)
	}
	return wrap[wgpu.RenderPassEncoder](c.device, C.begin_render(handle(&c.raw), &colors[0], C.size_t(a.count), &depth)) //nolint:gocritic // it sees what cgo writes
}

func (c *Commands) endRender(p *wgpu.RenderPassEncoder) error {
	return complaint(C.end_render(handle(c.device.raw), handle(p)))
}
