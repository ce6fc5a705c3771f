//go:build !js

package main

import (
	_ "embed"
	"slices"

	"github.com/cogentcore/webgpu/wgpu"
)

//go:embed gem.wgsl
var drawSource string

// host plays the part of a program that has its own renderer, written against the WebGPU binding.
type host struct {
	device       *wgpu.Device
	queue        *wgpu.Queue
	color, depth *wgpu.Texture
	pass         wgpu.RenderPassDescriptor
	pipeline     *wgpu.RenderPipeline
	constants    *wgpu.Buffer
	group        *wgpu.BindGroup
	owned        []interface{ Release() }
}

// newHost returns a host that must be released, even after an error.
func newHost(device *wgpu.Device, width, height int) (h *host, err error) {
	h = &host{device: device}
	h.queue = h.device.GetQueue()
	h.owned = append(h.owned, h.queue)

	var colorView, depthView *wgpu.TextureView
	h.color, colorView, err = h.attachment(wgpu.TextureFormatRGBA8Unorm, width, height)
	if err != nil {
		return h, err
	}
	h.depth, depthView, err = h.attachment(wgpu.TextureFormatDepth32Float, width, height)
	if err != nil {
		return h, err
	}
	h.pass = wgpu.RenderPassDescriptor{
		ColorAttachments: []wgpu.RenderPassColorAttachment{{View: colorView, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore, ClearValue: wgpu.Color{A: 1}}},
		// Depth is reversed, so 0 is infinitely far.
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: depthView, DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpStore},
	}
	if err := h.makePipeline(); err != nil {
		return h, err
	}
	return h, h.makeConstants()
}

func (h *host) attachment(format wgpu.TextureFormat, width, height int) (*wgpu.Texture, *wgpu.TextureView, error) {
	texture, err := h.device.CreateTexture(&wgpu.TextureDescriptor{
		Usage: wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageCopySrc, Format: format, Dimension: wgpu.TextureDimension2D,
		Size: wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: 1}, MipLevelCount: 1, SampleCount: 1,
	})
	if err != nil {
		return nil, nil, err
	}
	h.owned = append(h.owned, texture)
	view, err := texture.CreateView(nil)
	if err == nil {
		h.owned = append(h.owned, view)
	}
	return texture, view, err
}

func (h *host) makePipeline() error {
	shader, err := h.device.CreateShaderModule(&wgpu.ShaderModuleDescriptor{WGSLDescriptor: &wgpu.ShaderModuleWGSLDescriptor{Code: drawSource}})
	if err != nil {
		return err
	}
	defer shader.Release()
	noStencil := wgpu.StencilFaceState{Compare: wgpu.CompareFunctionAlways}
	h.pipeline, err = h.device.CreateRenderPipeline(&wgpu.RenderPipelineDescriptor{
		Vertex:      wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
		Primitive:   wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList, FrontFace: wgpu.FrontFaceCCW, CullMode: wgpu.CullModeBack},
		Multisample: wgpu.MultisampleState{Count: 1, Mask: ^uint32(0)},
		DepthStencil: &wgpu.DepthStencilState{
			Format: wgpu.TextureFormatDepth32Float, DepthWriteEnabled: true, DepthCompare: wgpu.CompareFunctionGreater,
			StencilFront: noStencil, StencilBack: noStencil,
		},
		Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{
			{Format: wgpu.TextureFormatRGBA8Unorm, WriteMask: wgpu.ColorWriteMaskAll},
		}},
	})
	if err == nil {
		h.owned = append(h.owned, h.pipeline)
	}
	return err
}

func (h *host) makeConstants() (err error) {
	const size = (16 + 4) * 4 // a matrix and a vector
	h.constants, err = h.device.CreateBuffer(&wgpu.BufferDescriptor{Size: size, Usage: wgpu.BufferUsageUniform | wgpu.BufferUsageCopyDst})
	if err != nil {
		return err
	}
	layout := h.pipeline.GetBindGroupLayout(0)
	h.owned = append(h.owned, h.constants, layout)
	h.group, err = h.device.CreateBindGroup(&wgpu.BindGroupDescriptor{Layout: layout, Entries: []wgpu.BindGroupEntry{{Buffer: h.constants, Size: size}}})
	if err == nil {
		h.owned = append(h.owned, h.group)
	}
	return err
}

// drawGem clears the attachments and draws a gem, whose centre is measured from the eye.
func (h *host) drawGem(clipFromEye [16]float32, centre [3]float32, radius float32) error {
	if err := h.queue.WriteBuffer(h.constants, 0, wgpu.ToBytes(append(clipFromEye[:], centre[0], centre[1], centre[2], radius))); err != nil {
		return err
	}
	encoder, err := h.device.CreateCommandEncoder(nil)
	if err != nil {
		return err
	}
	defer encoder.Release()
	pass := encoder.BeginRenderPass(&h.pass)
	pass.SetPipeline(h.pipeline)
	pass.SetBindGroup(0, h.group, nil)
	pass.Draw(8*3, 1, 0, 0)
	err = pass.End()
	pass.Release()
	if err != nil {
		return err
	}
	commands, err := encoder.Finish(nil)
	if err != nil {
		return err
	}
	defer commands.Release()
	h.queue.Submit(commands)
	return nil
}

func (h *host) release() {
	for _, object := range slices.Backward(h.owned) {
		object.Release()
	}
}
