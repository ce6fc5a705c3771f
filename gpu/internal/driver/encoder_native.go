//go:build cgo

package driver

// The commands of a frame call the library directly, because the binding allocates a wrapper and a callback for each.
// encoder_js.go has the same methods, for the browser.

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
typedef struct { const void *next; void *texture; uint32_t mip, origin[3], aspect; } image_copy_texture;

void wgpuDevicePushErrorScope(void *device, uint32_t filter);
void wgpuDevicePopErrorScope(void *device, void (*callback)(uint32_t type, const char *message, void *out), void *out);
void *wgpuDeviceCreateCommandEncoder(void *device, const void *descriptor);
void *wgpuCommandEncoderFinish(void *encoder, const void *descriptor);
void *wgpuCommandEncoderBeginComputePass(void *encoder, const void *descriptor);
void *wgpuCommandEncoderBeginRenderPass(void *encoder, const render_pass *descriptor);
void wgpuCommandEncoderClearBuffer(void *encoder, void *buffer, uint64_t offset, uint64_t size);
void wgpuCommandEncoderCopyBufferToBuffer(void *encoder, void *from, uint64_t from_offset, void *to, uint64_t to_offset, uint64_t size);
void wgpuCommandEncoderCopyTextureToTexture(void *encoder, const image_copy_texture *from, const image_copy_texture *to, const uint32_t *size);
void wgpuCommandEncoderWriteTimestamp(void *encoder, void *queries, uint32_t index);
void wgpuCommandEncoderResolveQuerySet(void *encoder, void *queries, uint32_t first, uint32_t count, void *to, uint64_t offset);
void wgpuCommandEncoderRelease(void *encoder);
void wgpuCommandBufferRelease(void *commands);
void wgpuComputePassEncoderEnd(void *pass);
void wgpuComputePassEncoderRelease(void *pass);
void wgpuRenderPassEncoderEnd(void *pass);
void wgpuRenderPassEncoderRelease(void *pass);
void wgpuQueueSubmit(void *queue, size_t count, void *const *commands);
void wgpuQueueWriteBuffer(void *queue, void *buffer, uint64_t offset, const void *data, size_t size);

static void store_message(uint32_t type, const char *message, void *out) {
	if (type != 0) *(char **)out = strdup(message);
}

// Makes a call inside a validation error scope. `message` is then NULL, or the error's text, which the caller frees.
#define CHECKED(call) \
	char *message = NULL; \
	wgpuDevicePushErrorScope(device, 0); \
	call; \
	wgpuDevicePopErrorScope(device, store_message, &message)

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
	image_copy_texture images[] = {{.texture = from}, {.texture = to}};
	uint32_t size[] = {width, height, 1};
	CHECKED(wgpuCommandEncoderCopyTextureToTexture(encoder, &images[0], &images[1], size));
	return message;
}

static char *write_timestamp(void *device, void *encoder, void *queries, uint32_t index) {
	CHECKED(wgpuCommandEncoderWriteTimestamp(encoder, queries, index));
	return message;
}

static char *resolve_queries(void *device, void *encoder, void *to, void *queries, uint32_t count) {
	CHECKED(wgpuCommandEncoderResolveQuerySet(encoder, queries, 0, count, to, 0));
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
	"image"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// errorFromC converts and frees the message of a CHECKED call.
func errorFromC(message *C.char) error {
	if message == nil {
		return nil
	}
	defer C.free(unsafe.Pointer(message))
	return oneLine(errors.New(C.GoString(message)))
}

// WriteBuffer copies data, which is not empty, to a byte offset before the next submission.
func (d *Device) WriteBuffer(b Buffer, offset int, data []byte) error {
	return errorFromC(C.write_buffer(handle(d.raw), handle(d.queue), handle(b.raw), C.uint64_t(offset), unsafe.Pointer(&data[0]), C.size_t(len(data))))
}

// NewEncoder starts a recording.
func (d *Device) NewEncoder() (Encoder, error) {
	return Encoder{d, wrap[wgpu.CommandEncoder](d, C.wgpuDeviceCreateCommandEncoder(handle(d.raw), nil))}, nil
}

// Submit queues the recording. It waits only if the queue is full. Release the encoder afterwards.
func (e *Encoder) Submit() error {
	d := e.device
	if err := d.waitForQueueSpace(); err != nil {
		return err
	}
	if err := errorFromC(C.submit(handle(d.raw), handle(d.queue), handle(&e.raw))); err != nil {
		return err
	}
	d.trackSubmission()
	return nil
}

// Release frees the encoder, whether or not it was submitted.
func (e *Encoder) Release() { C.wgpuCommandEncoderRelease(handle(&e.raw)) }

// ClearBuffer zeroes a buffer.
func (e *Encoder) ClearBuffer(b Buffer) error {
	return errorFromC(C.clear_buffer(handle(e.device.raw), handle(&e.raw), handle(b.raw), C.uint64_t(b.size)))
}

// CopyBuffer copies size bytes between two buffers.
func (e *Encoder) CopyBuffer(to Buffer, toOffset int, from Buffer, fromOffset, size int) error {
	return errorFromC(C.copy_buffer(handle(e.device.raw), handle(&e.raw), handle(to.raw), C.uint64_t(toOffset), handle(from.raw), C.uint64_t(fromOffset), C.uint64_t(size)))
}

// CopyTexture copies texels of the first mip and layer between two textures.
func (e *Encoder) CopyTexture(to, from Texture, width, height int) error {
	return errorFromC(C.copy_texture(handle(e.device.raw), handle(&e.raw), handle(to.raw), handle(from.raw), C.uint32_t(width), C.uint32_t(height)))
}

// WriteTimestamp stores the GPU's clock in an element of a query set.
func (e *Encoder) WriteTimestamp(q QuerySet, index int) error {
	return errorFromC(C.write_timestamp(handle(e.device.raw), handle(&e.raw), handle(q.raw), C.uint32_t(index)))
}

// ResolveQueries copies the first count timestamps to a [BufferQueryResolve] buffer, as 64-bit integers.
func (e *Encoder) ResolveQueries(to Buffer, q QuerySet, count int) error {
	return errorFromC(C.resolve_queries(handle(e.device.raw), handle(&e.raw), handle(to.raw), handle(q.raw), C.uint32_t(count)))
}

// BeginCompute opens a compute pass.
func (e *Encoder) BeginCompute() ComputePass {
	return ComputePass{e.device, wrap[wgpu.ComputePassEncoder](e.device, C.wgpuCommandEncoderBeginComputePass(handle(&e.raw), nil))}
}

// DispatchIndirect takes the workgroup counts from a byte offset of a buffer. See [ComputePipeline.CheckIndirect].
func (p *ComputePass) DispatchIndirect(args Buffer, offset int) {
	p.raw.DispatchWorkgroupsIndirect(args.raw, uint64(offset))
}

// End closes and frees the pass.
func (p *ComputePass) End() error {
	return errorFromC(C.end_compute(handle(p.device.raw), handle(&p.raw)))
}

// BeginRender opens a render pass.
func (e *Encoder) BeginRender(desc *RenderPassDesc) RenderPass {
	const (
		store   = C.uint32_t(wgpu.StoreOpStore)
		noSlice = 1<<32 - 1 // WGPU_DEPTH_SLICE_UNDEFINED
	)
	var colors [MaxColorAttachments]C.color_attachment
	for i, view := range desc.Colors[:desc.ColorCount] {
		colors[i] = C.color_attachment{view: handle(view.raw), slice: noSlice, load: C.uint32_t(loadOp(desc.LoadColors)), store: store}
	}
	depth := C.depth_attachment{load: C.uint32_t(loadOp(desc.LoadDepth)), store: store, clear: C.float(desc.ClearDepth)}
	if desc.Depth.raw != nil {
		depth.view = handle(desc.Depth.raw)
	}
	pass := C.begin_render(handle(&e.raw), &colors[0], C.size_t(desc.ColorCount), &depth) //nolint:gocritic // a false report on the code that cgo generates
	return RenderPass{e.device, wrap[wgpu.RenderPassEncoder](e.device, pass)}
}

// SetViewport maps clip space to a rectangle of pixels, with depths from 0 to 1.
func (p *RenderPass) SetViewport(r image.Rectangle) {
	p.raw.SetViewport(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), 0, 1)
}

// SetScissor confines drawing to a rectangle of pixels.
func (p *RenderPass) SetScissor(r image.Rectangle) {
	p.raw.SetScissorRect(uint32(r.Min.X), uint32(r.Min.Y), uint32(r.Dx()), uint32(r.Dy()))
}

// DrawIndirect draws without indices, with the arguments at a byte offset of a buffer.
func (p *RenderPass) DrawIndirect(args Buffer, offset int) {
	p.raw.DrawIndirect(args.raw, uint64(offset))
}

// DrawIndexedIndirect draws with indices, with the arguments at a byte offset of a buffer.
func (p *RenderPass) DrawIndexedIndirect(args Buffer, offset int) {
	p.raw.DrawIndexedIndirect(args.raw, uint64(offset))
}

// End closes and frees the pass.
func (p *RenderPass) End() error {
	return errorFromC(C.end_render(handle(p.device.raw), handle(&p.raw)))
}
