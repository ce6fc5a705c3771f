package shade

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/visibility"
)

// Transparency is the pass that shades blended surfaces layer by layer, and accumulates them front to back.
type Transparency struct {
	peeler      visibility.Peeler
	accumulated pass.Scratch[image.Point, gpu.Texture]
}

// Record returns the accumulated radiance, or nil if the scene has no blended surfaces. The inputs are those of
// the opaque surfaces. It shades each layer with a deferred pass, whose G-buffer and radiance it overwrites.
func (p *Transparency) Record(c *pass.Context, in Inputs, deferred *Deferred) *gpu.Texture {
	if len(c.Scene.Features().BlendOrders) == 0 {
		return nil
	}
	size := c.TargetSize()
	accumulated := p.accumulated.Get(c, size, func(scope *gpu.Scope) *gpu.Texture {
		return pass.NewTexture(scope, "transparency accumulation", size, radianceFormat, gpu.Attachment)
	})
	if accumulated == nil {
		return nil
	}
	c.Clear(accumulated)
	p.peeler.Record(c, visibility.PeelInputs{Triangles: in.Triangles, Opaque: in.Visible}, func(layer visibility.Buffer) {
		in.Visible, in.InFront = layer, accumulated
		// A kernel cannot read the storage texture that it writes, hence the copy.
		c.Commands.CopyTexture(accumulated, deferred.record(c, &deferred.blendedGroups, in, false).Radiance)
	})
	c.Mark("blend")
	return accumulated
}
