package gpu

import (
	"errors"
	"image"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

var errSubmitted = errors.New("the commands have been submitted already")

// Commands records work for the GPU. Each command sees the results of all earlier commands.
// The first failure stops the recording, and [Commands.Submit] returns it.
type Commands struct {
	device *Device
	err    error

	encoder   driver.Encoder
	recording bool // the encoder is open

	computePass   driver.ComputePass // consecutive dispatches share one
	inComputePass bool
	boundGroups   [driver.MaxBindGroups]*Bindings // in the compute pass, to skip binding them again

	stepTimer *Timer       // the last timer with Steps that was marked, or nil
	readbacks *stagingSlot // a list of those to map after the submission
}

// Begin starts a recording, which must end with [Commands.Submit].
func (d *Device) Begin() *Commands {
	c := d.begin() // Begin is small enough to be inlined, so a caller that copies the result allocates nothing
	return &c
}

func (d *Device) begin() Commands {
	c := Commands{device: d}
	c.openEncoder()
	return c
}

func (c *Commands) openEncoder() {
	c.encoder, c.err = c.device.raw.NewEncoder()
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
// A browser reports errors late, so there the error may come from an earlier submission.
func (c *Commands) Submit() error {
	if !c.recording {
		return c.err
	}
	if c.prepareEncoder() {
		c.err = c.encoder.Submit()
	}
	c.encoder.Release()
	c.recording = false
	c.startReadbacks()
	return c.err
}

// Flush submits what has been recorded and continues recording, so that a buffer can be written in between.
func (c *Commands) Flush() {
	if c.Submit() == nil {
		c.openEncoder()
	}
}

// prepareEncoder ends any open compute pass, and reports whether a command can be recorded on the encoder.
func (c *Commands) prepareEncoder() bool {
	if c.inComputePass {
		c.Fail(c.computePass.End())
		c.inComputePass = false
	}
	return c.canRecord()
}

// canRecord reports whether the recording has not failed and is not being dropped. It fails a recording that was already submitted.
func (c *Commands) canRecord() bool {
	if !c.recording {
		c.Fail(errSubmitted)
	}
	return c.err == nil && !c.device.precompiling
}

// Clear zeroes a buffer.
func (c *Commands) Clear(b *Buffer) {
	if c.prepareEncoder() {
		c.Fail(c.encoder.ClearBuffer(b.raw))
		c.markStep("clear")
	}
}

// Copy copies size bytes between two buffers. Offsets and size are multiples of 4.
func (c *Commands) Copy(to *Buffer, toOffset int, from *Buffer, fromOffset, size int) {
	if c.prepareEncoder() {
		c.Fail(c.encoder.CopyBuffer(to.raw, toOffset, from.raw, fromOffset, size))
		c.markStep("copy")
	}
}

// CopyTexture copies the largest mip of the first layer between two textures of one size and format.
func (c *Commands) CopyTexture(to, from *Texture) {
	if c.prepareEncoder() {
		c.Fail(c.encoder.CopyTexture(to.raw, from.raw, from.spec.Width, from.spec.Height))
		c.markStep("copy")
	}
}

func (c *Commands) copyTextureToBuffer(to *Buffer, stride int, from *Texture, r image.Rectangle) {
	if c.prepareEncoder() {
		c.Fail(c.encoder.CopyTextureToBuffer(to.raw, stride, from.raw, r))
	}
}

// Dispatch runs a row of workgroups.
func (c *Commands) Dispatch(k *Kernel, workgroups int, groups ...*Bindings) {
	c.Dispatch2D(k, workgroups, 1, groups...)
}

// Dispatch2D runs a grid of workgroups.
func (c *Commands) Dispatch2D(k *Kernel, columns, rows int, groups ...*Bindings) {
	if columns > 0 && rows > 0 && c.prepareDispatch(k, groups) {
		c.computePass.Dispatch(columns, rows)
		c.markStep(k.entry)
	}
}

// DispatchIndirect takes the workgroup counts from three u32 at a byte offset of an [Indirect] buffer.
//
// On Direct3D 12 the builtin num_workgroups would read 0, so there a kernel that takes it is refused. Pass the count in a buffer.
func (c *Commands) DispatchIndirect(k *Kernel, counts *Buffer, offset int, groups ...*Bindings) {
	if c.prepareDispatch(k, groups) {
		c.Fail(k.raw.CheckIndirect(c.device.info.Backend))
	}
	if c.canRecord() {
		c.computePass.DispatchIndirect(counts.raw, offset)
		c.markStep(k.entry)
	}
}

// prepareDispatch opens a compute pass if none is open, and binds a kernel and its groups. It reports whether the dispatch can be recorded.
func (c *Commands) prepareDispatch(k *Kernel, groups []*Bindings) bool {
	if !c.canRecord() {
		return false
	}
	if !c.inComputePass {
		c.computePass, c.inComputePass = c.encoder.BeginCompute(), true
		clear(c.boundGroups[:])
	}
	c.computePass.SetPipeline(k.raw)
	for i, group := range groups {
		if c.boundGroups[i] != group {
			c.computePass.SetBindGroup(i, group.raw)
			c.boundGroups[i] = group
		}
	}
	return true
}
