//go:build cgo || js

package driver

import (
	"image"

	"github.com/cogentcore/webgpu/wgpu"
)

// Encoder records the commands of one submission. While a pass is open, only the pass's methods may be called.
//
// Natively, a method returns its own validation error, and the methods that a frame uses allocate nothing.
// A browser validates later, so there the error comes from a later [Encoder.Submit], [Device.Wait] or [Device.Map].
type Encoder struct {
	device *Device
	raw    wgpu.CommandEncoder
}

// CopyTextureToBuffer copies a rectangle of the first mip and layer to the start of a buffer, with rows stride bytes apart.
func (e *Encoder) CopyTextureToBuffer(to Buffer, stride int, from Texture, r image.Rectangle) error {
	return oneLine(e.raw.CopyTextureToBuffer(
		&wgpu.ImageCopyTexture{Texture: from.raw, Origin: wgpu.Origin3D{X: uint32(r.Min.X), Y: uint32(r.Min.Y)}, Aspect: wgpu.TextureAspectAll},
		&wgpu.ImageCopyBuffer{Buffer: to.raw, Layout: wgpu.TextureDataLayout{BytesPerRow: uint32(stride), RowsPerImage: uint32(r.Dy())}},
		&wgpu.Extent3D{Width: uint32(r.Dx()), Height: uint32(r.Dy()), DepthOrArrayLayers: 1}))
}

// ComputePass records dispatches. Their errors come from [ComputePass.End].
type ComputePass struct {
	device *Device
	raw    wgpu.ComputePassEncoder
}

// SetPipeline sets the pipeline of the dispatches that follow.
func (p *ComputePass) SetPipeline(pipeline *ComputePipeline) { p.raw.SetPipeline(pipeline.raw) }

// SetBindGroup binds a group as @group(index).
func (p *ComputePass) SetBindGroup(index int, group BindGroup) {
	p.raw.SetBindGroup(uint32(index), group.raw, nil)
}

// Dispatch runs a grid of workgroups.
func (p *ComputePass) Dispatch(columns, rows int) {
	p.raw.DispatchWorkgroups(uint32(columns), uint32(rows), 1)
}

// RenderPass records draws. Their errors come from [RenderPass.End].
type RenderPass struct {
	device *Device
	raw    wgpu.RenderPassEncoder
}

// SetPipeline sets the pipeline of the draws that follow.
func (p *RenderPass) SetPipeline(pipeline RenderPipeline) { p.raw.SetPipeline(pipeline.raw) }

// SetBindGroup binds a group as @group(index).
func (p *RenderPass) SetBindGroup(index int, group BindGroup) {
	p.raw.SetBindGroup(uint32(index), group.raw, nil)
}

// SetGeometry binds a vertex buffer and a buffer of 32-bit indices.
func (p *RenderPass) SetGeometry(vertices, indices Buffer) {
	p.raw.SetVertexBuffer(0, vertices.raw, 0, uint64(vertices.size))
	p.raw.SetIndexBuffer(indices.raw, wgpu.IndexFormatUint32, 0, uint64(indices.size))
}

// Draw draws one instance without indices.
func (p *RenderPass) Draw(vertices int) { p.raw.Draw(uint32(vertices), 1, 0, 0) }

func loadOp(load bool) wgpu.LoadOp {
	if load {
		return wgpu.LoadOpLoad
	}
	return wgpu.LoadOpClear
}
