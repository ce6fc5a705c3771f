package gpu

import (
	"image"

	"github.com/cogentcore/webgpu/wgpu"
)

// Commands records work for the GPU. Each command sees the results of the ones before it.
// The first failure stops the recording, and [Commands.Submit] returns it.
type Commands struct {
	device  *Device
	raw     *wgpu.CommandEncoder
	compute *wgpu.ComputePassEncoder // open for as long as dispatches follow each other
	groups  [4]*Bindings             // that it has bound
	err     error
}

// Begin starts a recording, which must end with [Commands.Submit].
func (d *Device) Begin() *Commands {
	c := &Commands{device: d}
	c.raw, c.err = d.raw.CreateCommandEncoder(nil)
	return c
}

// Fail makes err the recording's failure, unless it is nil or the recording has failed already.
func (c *Commands) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Submit sends the recording to the GPU and returns without waiting for it.
// A browser reports mistakes late, so there the error may stem from an earlier submission.
func (c *Commands) Submit() error {
	if c.raw == nil {
		return c.err
	}
	defer func() {
		c.raw.Release()
		c.raw = nil
	}()
	if !c.outsidePass() {
		return c.err
	}
	finished, err := c.raw.Finish(nil)
	if err != nil {
		return oneLine(err)
	}
	defer finished.Release()
	c.device.queue.Submit(finished)
	return c.device.failure()
}

// Flush submits what has been recorded and goes on recording, so that a buffer can be written in between.
func (c *Commands) Flush() {
	if c.Fail(c.Submit()); c.err == nil {
		c.raw, c.err = c.device.raw.CreateCommandEncoder(nil)
	}
}

// outsidePass ends any compute pass, and reports whether the recording is still sound.
func (c *Commands) outsidePass() bool {
	if c.compute != nil {
		c.Fail(endCompute(c.compute))
		c.compute.Release()
		c.compute = nil
	}
	return c.err == nil
}

// Clear zeroes a buffer.
func (c *Commands) Clear(b *Buffer) {
	if c.outsidePass() {
		c.Fail(clearBuffer(c.raw, b.raw, b.size))
	}
}

// Copy copies size bytes between two buffers. Offsets and size are multiples of 4.
func (c *Commands) Copy(to *Buffer, toOffset int, from *Buffer, fromOffset, size int) {
	if c.outsidePass() {
		c.Fail(oneLine(c.raw.CopyBufferToBuffer(from.raw, uint64(fromOffset), to.raw, uint64(toOffset), uint64(size))))
	}
}

// CopyTexture copies the largest mip of the first layer between two textures of one size and format.
func (c *Commands) CopyTexture(to, from *Texture) {
	if c.outsidePass() {
		c.Fail(oneLine(c.raw.CopyTextureToTexture(
			&wgpu.ImageCopyTexture{Texture: from.raw, Aspect: wgpu.TextureAspectAll},
			&wgpu.ImageCopyTexture{Texture: to.raw, Aspect: wgpu.TextureAspectAll},
			&wgpu.Extent3D{Width: uint32(from.spec.Width), Height: uint32(from.spec.Height), DepthOrArrayLayers: 1})))
	}
}

func (c *Commands) copyRows(to *Buffer, stride int, from *Texture, r image.Rectangle) {
	if c.outsidePass() {
		c.Fail(oneLine(c.raw.CopyTextureToBuffer(
			&wgpu.ImageCopyTexture{Texture: from.raw, Origin: wgpu.Origin3D{X: uint32(r.Min.X), Y: uint32(r.Min.Y)}, Aspect: wgpu.TextureAspectAll},
			&wgpu.ImageCopyBuffer{Buffer: to.raw, Layout: wgpu.TextureDataLayout{BytesPerRow: uint32(stride), RowsPerImage: uint32(r.Dy())}},
			&wgpu.Extent3D{Width: uint32(r.Dx()), Height: uint32(r.Dy()), DepthOrArrayLayers: 1})))
	}
}

// Dispatch runs a row of workgroups.
func (c *Commands) Dispatch(k *Kernel, workgroups int, groups ...*Bindings) {
	c.Dispatch2D(k, workgroups, 1, groups...)
}

// Dispatch2D runs a grid of workgroups.
func (c *Commands) Dispatch2D(k *Kernel, columns, rows int, groups ...*Bindings) {
	if columns > 0 && rows > 0 && c.useKernel(k, groups) {
		c.compute.DispatchWorkgroups(uint32(columns), uint32(rows), 1)
	}
}

// DispatchIndirect runs as many workgroups as three u32 at a byte offset of an [Indirect] buffer say.
func (c *Commands) DispatchIndirect(k *Kernel, counts *Buffer, offset int, groups ...*Bindings) {
	if c.useKernel(k, groups) {
		dispatchIndirect(c.compute, counts.raw, offset)
	}
}

func (c *Commands) useKernel(k *Kernel, groups []*Bindings) bool {
	if c.err != nil {
		return false
	}
	if c.compute == nil {
		c.compute, c.groups = c.raw.BeginComputePass(nil), [4]*Bindings{}
	}
	c.compute.SetPipeline(k.raw)
	for i, group := range groups {
		if c.groups[i] != group {
			c.compute.SetBindGroup(uint32(i), group.raw, nil)
			c.groups[i] = group
		}
	}
	return true
}
