package gpu

import (
	"fmt"
	"image"

	"github.com/cogentcore/webgpu/wgpu"
)

// Target is something to draw on: an [Attachment] texture or a [Surface].
type Target interface {
	Size() (width, height int)
	Format() Format
	view() (*wgpu.TextureView, error)
}

// PassSpec describes a render pass. Its attachments start at zero, which in depth is infinitely far.
type PassSpec struct {
	Colors     []Target
	Depth      *Texture // or nil
	Keep       bool     // the attachments start with what they hold instead
	KeepColors bool     // or just the colours do
	ClearDepth float32  // what the depth starts at, if not 0
}

// maxColors is the most colour attachments of a pass, by WebGPU's default limits.
const maxColors = 8

// attachments is a [PassSpec] as the library takes it.
type attachments struct {
	colors                [maxColors]*wgpu.TextureView
	count                 int
	depth                 *wgpu.TextureView
	loadColors, loadDepth wgpu.LoadOp
	clearDepth            float32
}

// Pass records draws.
type Pass struct{ raw wgpu.RenderPassEncoder }

// Render records a render pass with the draws that draw makes.
func (c *Commands) Render(spec PassSpec, draw func(Pass)) {
	if len(spec.Colors) > maxColors {
		c.Fail(fmt.Errorf("a pass has %d colour attachments, and %d is the most", len(spec.Colors), maxColors))
	}
	a := attachments{count: len(spec.Colors), loadColors: wgpu.LoadOpClear, loadDepth: wgpu.LoadOpClear, clearDepth: spec.ClearDepth}
	for i := 0; i < a.count && c.err == nil; i++ {
		a.colors[i], c.err = spec.Colors[i].view()
	}
	if !c.outsidePass() {
		return
	}
	if spec.Keep {
		a.loadDepth = wgpu.LoadOpLoad
	}
	if spec.Keep || spec.KeepColors {
		a.loadColors = wgpu.LoadOpLoad
	}
	if spec.Depth != nil {
		a.depth = spec.Depth.whole
	}
	pass := c.beginRender(&a)
	draw(Pass{pass})
	c.Fail(c.endRender(&pass))
	c.step("draw")
}

// Use sets the pipeline and its bind groups for the draws that follow.
func (p Pass) Use(pipeline *Pipeline, groups ...*Bindings) {
	p.raw.SetPipeline(pipeline.raw)
	for i, group := range groups {
		p.raw.SetBindGroup(uint32(i), group.raw, nil)
	}
}

// Viewport maps clip space to a rectangle of the attachments.
func (p Pass) Viewport(r image.Rectangle) { setViewport(&p.raw, r) }

// Scissor confines drawing to a rectangle of the attachments.
func (p Pass) Scissor(r image.Rectangle) { setScissor(&p.raw, r) }

// Draw draws with no vertex buffer.
func (p Pass) Draw(vertices int) { p.raw.Draw(uint32(vertices), 1, 0, 0) }

// DrawIndirect draws with no vertex buffer, as four u32 at a byte offset of an [Indirect] buffer say.
func (p Pass) DrawIndirect(args *Buffer, offset int) { drawIndirect(&p.raw, args.raw, offset) }

// DrawIndexedIndirect draws 32-bit indices, as five u32 at a byte offset of an [Indirect] buffer say.
func (p Pass) DrawIndexedIndirect(vertices, indices, args *Buffer, offset int) {
	p.raw.SetVertexBuffer(0, vertices.raw, 0, uint64(vertices.size))
	p.raw.SetIndexBuffer(indices.raw, wgpu.IndexFormatUint32, 0, uint64(indices.size))
	drawIndexedIndirect(&p.raw, args.raw, offset)
}
