package gpu

// The calls that every frame makes. record_native.go has the other half.

import "github.com/cogentcore/webgpu/wgpu"

func (d *Device) writeBuffer(b *wgpu.Buffer, offset int, data []byte) error {
	object(d.queue).Call("writeBuffer", object(b), offset, toJS(data))
	return nil
}

func (c *Commands) beginEncoder() error {
	raw, err := c.device.raw.CreateCommandEncoder(nil)
	if err == nil {
		c.raw = *raw
	}
	return err
}

func (c *Commands) submitEncoder() error {
	finished, err := c.raw.Finish(nil)
	if err != nil {
		return err
	}
	c.device.queue.Submit(finished)
	return c.device.failure()
}

func (c *Commands) releaseEncoder() {}

func (c *Commands) clearBuffer(b *Buffer) error {
	object(&c.raw).Call("clearBuffer", object(b.raw), 0, b.size)
	return nil
}

func (c *Commands) copyBuffer(to *Buffer, toOffset int, from *Buffer, fromOffset, size int) error {
	return c.raw.CopyBufferToBuffer(from.raw, uint64(fromOffset), to.raw, uint64(toOffset), uint64(size))
}

func (c *Commands) copyTexture(to, from *Texture) error {
	return c.raw.CopyTextureToTexture(
		&wgpu.ImageCopyTexture{Texture: from.raw, Aspect: wgpu.TextureAspectAll},
		&wgpu.ImageCopyTexture{Texture: to.raw, Aspect: wgpu.TextureAspectAll},
		&wgpu.Extent3D{Width: uint32(from.spec.Width), Height: uint32(from.spec.Height), DepthOrArrayLayers: 1})
}

// writeTimestamp records an empty pass, since browsers take timestamps only at the ends of one.
func (c *Commands) writeTimestamp(q querySet, index int) error {
	writes := map[string]any{"querySet": q.Value, "endOfPassWriteIndex": index}
	object(&c.raw).Call("beginComputePass", map[string]any{"timestampWrites": writes}).Call("end")
	return nil
}

func (c *Commands) beginCompute() { c.compute = *c.raw.BeginComputePass(nil) }

func (c *Commands) endCompute() error {
	c.compute.End()
	return nil
}

func (c *Commands) beginRender(a *attachments) wgpu.RenderPassEncoder {
	var desc wgpu.RenderPassDescriptor
	for _, view := range a.colors[:a.count] {
		desc.ColorAttachments = append(desc.ColorAttachments, wgpu.RenderPassColorAttachment{View: view, LoadOp: a.loadColors, StoreOp: wgpu.StoreOpStore})
	}
	if a.depth != nil {
		desc.DepthStencilAttachment = &wgpu.RenderPassDepthStencilAttachment{
			View: a.depth, DepthLoadOp: a.loadDepth, DepthStoreOp: wgpu.StoreOpStore, DepthClearValue: a.clearDepth,
		}
	}
	return *c.raw.BeginRenderPass(&desc)
}

func (c *Commands) endRender(p *wgpu.RenderPassEncoder) error {
	p.End()
	return nil
}
