package gpu

import (
	"errors"
	"fmt"
	"image"

	"github.com/cogentcore/webgpu/wgpu"
)

var errSubmitted = errors.New("the commands have been submitted already")

// Commands records work for the GPU. Each command sees the results of the ones before it.
// The first failure stops the recording, and [Commands.Submit] returns it.
type Commands struct {
	device               *Device
	raw                  wgpu.CommandEncoder
	compute              wgpu.ComputePassEncoder // open for as long as dispatches follow each other
	recording, computing bool                    // whether those two are open
	groups               [4]*Bindings            // that the pass has bound
	stepping             *Timer                  // the last that was marked, if it takes steps
	err                  error
}

// Begin starts a recording, which must end with [Commands.Submit].
func (d *Device) Begin() *Commands {
	c := d.begin() // this much is inlined, so a caller that copies the result allocates nothing
	return &c
}

func (d *Device) begin() Commands {
	c := Commands{device: d}
	c.start()
	return c
}

func (c *Commands) start() {
	c.err = c.beginEncoder()
	c.recording = c.err == nil
}

// Err returns the recording's failure so far, without ending it.
func (c *Commands) Err() error { return c.err }

// Fail makes err the recording's failure, unless it is nil or the recording has failed already.
func (c *Commands) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Submit sends the recording to the GPU and returns without waiting for it.
// A browser reports mistakes late, so there the error may stem from an earlier submission.
func (c *Commands) Submit() error {
	if !c.recording {
		return c.err
	}
	if c.outsidePass() {
		c.err = c.submitEncoder()
	}
	c.releaseEncoder()
	c.recording = false
	return c.err
}

// Flush submits what has been recorded and goes on recording, so that a buffer can be written in between.
func (c *Commands) Flush() {
	if c.Submit() == nil {
		c.start()
	}
}

// outsidePass ends any compute pass, and reports whether the recording is still sound.
func (c *Commands) outsidePass() bool {
	if c.computing {
		c.Fail(c.endCompute())
		c.computing = false
	}
	return c.sound()
}

func (c *Commands) sound() bool {
	if !c.recording {
		c.Fail(errSubmitted)
	}
	return c.err == nil
}

// Clear zeroes a buffer.
func (c *Commands) Clear(b *Buffer) {
	if c.outsidePass() {
		c.Fail(c.clearBuffer(b))
		c.step("clear")
	}
}

// Copy copies size bytes between two buffers. Offsets and size are multiples of 4.
func (c *Commands) Copy(to *Buffer, toOffset int, from *Buffer, fromOffset, size int) {
	if c.outsidePass() {
		c.Fail(c.copyBuffer(to, toOffset, from, fromOffset, size))
		c.step("copy")
	}
}

// CopyTexture copies the largest mip of the first layer between two textures of one size and format.
func (c *Commands) CopyTexture(to, from *Texture) {
	if c.outsidePass() {
		c.Fail(c.copyTexture(to, from))
		c.step("copy")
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
		c.step(k.entry)
	}
}

// DispatchIndirect runs as many workgroups as three u32 at a byte offset of an [Indirect] buffer say.
//
// On Direct3D 12 the builtin num_workgroups would read 0, so there a kernel that takes it is refused. Pass the count in a buffer.
func (c *Commands) DispatchIndirect(k *Kernel, counts *Buffer, offset int, groups ...*Bindings) {
	if c.sound() && k.counting && c.device.info.Backend == direct3D12 {
		c.Fail(fmt.Errorf("%s: num_workgroups is 0 in an indirect dispatch on Direct3D 12; pass the count in a buffer", k.entry))
	}
	if c.useKernel(k, groups) {
		dispatchIndirect(&c.compute, counts.raw, offset)
		c.step(k.entry)
	}
}

func (c *Commands) useKernel(k *Kernel, groups []*Bindings) bool {
	if !c.sound() {
		return false
	}
	if !c.computing {
		c.beginCompute()
		c.computing, c.groups = true, [4]*Bindings{}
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
