package driver

// encoder_native.go has the same methods, for the native library.

import (
	"image"

	"github.com/cogentcore/webgpu/wgpu"
)

// NewEncoder starts a recording.
func (d *Device) NewEncoder() (Encoder, error) {
	raw, err := d.raw.CreateCommandEncoder(nil)
	if err != nil {
		return Encoder{}, err
	}
	return Encoder{d, *raw}, nil
}

// Submit queues the recording, and returns any error that the browser has reported so far. It does not wait.
func (e *Encoder) Submit() error {
	commands, err := e.raw.Finish(nil)
	if err != nil {
		return err
	}
	e.device.queue.Submit(commands)
	e.device.cycleErrorScope()
	return e.device.takeError()
}

// Release does nothing: JavaScript's garbage collector frees the encoder.
func (e *Encoder) Release() {}

// ClearBuffer zeroes a buffer.
func (e *Encoder) ClearBuffer(b Buffer) error {
	object(&e.raw).Call("clearBuffer", object(b.raw), 0, b.size)
	return nil
}

// CopyBuffer copies size bytes between two buffers.
func (e *Encoder) CopyBuffer(to Buffer, toOffset int, from Buffer, fromOffset, size int) error {
	return e.raw.CopyBufferToBuffer(from.raw, uint64(fromOffset), to.raw, uint64(toOffset), uint64(size))
}

// CopyTexture copies texels of the first mip and layer between two textures.
func (e *Encoder) CopyTexture(to, from Texture, width, height int) error {
	return e.raw.CopyTextureToTexture(
		&wgpu.ImageCopyTexture{Texture: from.raw, Aspect: wgpu.TextureAspectAll},
		&wgpu.ImageCopyTexture{Texture: to.raw, Aspect: wgpu.TextureAspectAll},
		&wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: 1})
}

// WriteTimestamp records an empty pass, because browsers take timestamps only at the start or end of a pass.
func (e *Encoder) WriteTimestamp(q QuerySet, index int) error {
	writes := map[string]any{"querySet": q.raw, "endOfPassWriteIndex": index}
	object(&e.raw).Call("beginComputePass", map[string]any{"timestampWrites": writes}).Call("end")
	return nil
}

// ResolveQueries copies the first count timestamps to a [BufferQueryResolve] buffer, as 64-bit integers.
func (e *Encoder) ResolveQueries(to Buffer, q QuerySet, count int) error {
	object(&e.raw).Call("resolveQuerySet", q.raw, 0, count, object(to.raw), 0)
	return nil
}

// BeginCompute opens a compute pass.
func (e *Encoder) BeginCompute() ComputePass {
	return ComputePass{e.device, *e.raw.BeginComputePass(nil)}
}

// DispatchIndirect takes the workgroup counts from a byte offset of a buffer.
func (p *ComputePass) DispatchIndirect(args Buffer, offset int) {
	object(&p.raw).Call("dispatchWorkgroupsIndirect", object(args.raw), offset)
}

// End closes the pass.
func (p *ComputePass) End() error {
	p.raw.End()
	return nil
}

// BeginRender opens a render pass.
func (e *Encoder) BeginRender(desc *RenderPassDesc) RenderPass {
	var raw wgpu.RenderPassDescriptor
	for _, view := range desc.Colors[:desc.ColorCount] {
		raw.ColorAttachments = append(raw.ColorAttachments,
			wgpu.RenderPassColorAttachment{View: view.raw, LoadOp: loadOp(desc.LoadColors), StoreOp: wgpu.StoreOpStore})
	}
	if desc.Depth.raw != nil {
		raw.DepthStencilAttachment = &wgpu.RenderPassDepthStencilAttachment{
			View: desc.Depth.raw, DepthLoadOp: loadOp(desc.LoadDepth), DepthStoreOp: wgpu.StoreOpStore, DepthClearValue: desc.ClearDepth,
		}
	}
	return RenderPass{e.device, *e.raw.BeginRenderPass(&raw)}
}

// SetViewport maps clip space to a rectangle of pixels, with depths from 0 to 1.
func (p *RenderPass) SetViewport(r image.Rectangle) {
	object(&p.raw).Call("setViewport", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), 0, 1)
}

// SetScissor confines drawing to a rectangle of pixels.
func (p *RenderPass) SetScissor(r image.Rectangle) {
	object(&p.raw).Call("setScissorRect", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}

// DrawIndirect draws without indices, with the arguments at a byte offset of a buffer.
func (p *RenderPass) DrawIndirect(args Buffer, offset int) {
	object(&p.raw).Call("drawIndirect", object(args.raw), offset)
}

// DrawIndexedIndirect draws with indices, with the arguments at a byte offset of a buffer.
func (p *RenderPass) DrawIndexedIndirect(args Buffer, offset int) {
	object(&p.raw).Call("drawIndexedIndirect", object(args.raw), offset)
}

// End closes the pass.
func (p *RenderPass) End() error {
	p.raw.End()
	return nil
}
