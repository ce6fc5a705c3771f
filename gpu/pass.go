package gpu

import (
	"fmt"
	"image"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

// Target is something to draw on: an [Attachment] texture or a [Surface].
type Target interface {
	Size() (width, height int)
	Format() Format
	attachmentView() (driver.TextureView, error)
}

// PassSpec describes a render pass. By default its attachments are cleared to zero, which in reversed depth is infinitely far.
type PassSpec struct {
	Colors     []Target
	Depth      *Texture // or nil
	Keep       bool     // load all attachments instead of clearing them
	KeepColors bool     // load the colour attachments, and clear the depth
	ClearDepth float32  // the value that depth is cleared to
}

// Pass records draws.
type Pass struct{ raw driver.RenderPass }

// Render records a render pass with the draws that draw makes.
func (c *Commands) Render(spec PassSpec, draw func(Pass)) {
	if len(spec.Colors) > driver.MaxColorAttachments {
		c.Fail(fmt.Errorf("a pass has %d colour attachments, and %d is the most", len(spec.Colors), driver.MaxColorAttachments))
	}
	desc := driver.RenderPassDesc{
		ColorCount: len(spec.Colors), LoadColors: spec.Keep || spec.KeepColors, LoadDepth: spec.Keep, ClearDepth: spec.ClearDepth,
	}
	for i := 0; i < desc.ColorCount && c.err == nil; i++ {
		desc.Colors[i], c.err = spec.Colors[i].attachmentView()
	}
	if !c.prepareEncoder() {
		return
	}
	if spec.Depth != nil {
		desc.Depth = spec.Depth.view
	}
	pass := c.encoder.BeginRender(&desc)
	draw(Pass{pass})
	c.Fail(pass.End())
	c.markStep("draw")
}

// Use sets the pipeline and its bind groups for the draws that follow.
func (p Pass) Use(pipeline *Pipeline, groups ...*Bindings) {
	p.raw.SetPipeline(pipeline.raw)
	for i, group := range groups {
		p.raw.SetBindGroup(i, group.raw)
	}
}

// Viewport maps clip space to a rectangle of the attachments.
func (p Pass) Viewport(r image.Rectangle) { p.raw.SetViewport(r) }

// Scissor confines drawing to a rectangle of the attachments.
func (p Pass) Scissor(r image.Rectangle) { p.raw.SetScissor(r) }

// Draw draws with no vertex buffer.
func (p Pass) Draw(vertices int) { p.raw.Draw(vertices) }

// DrawIndirect draws with no vertex buffer. Its arguments are four u32 at a byte offset of an [Indirect] buffer.
func (p Pass) DrawIndirect(args *Buffer, offset int) { p.raw.DrawIndirect(args.raw, offset) }

// DrawIndexedIndirect draws with 32-bit indices. Its arguments are five u32 at a byte offset of an [Indirect] buffer.
func (p Pass) DrawIndexedIndirect(vertices, indices, args *Buffer, offset int) {
	p.raw.SetGeometry(vertices.raw, indices.raw)
	p.raw.DrawIndexedIndirect(args.raw, offset)
}
