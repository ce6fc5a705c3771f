package shade

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/views"
)

// DataView is the pass that evaluates a view without light. It runs the G-buffer's kernel over the whole viewport,
// which then writes the view's values in place of the packed geometry.
type DataView struct {
	gBuffer pass.Scratch[image.Point, gBuffer]
	group   pass.Scratch[dataViewBindings, bind.Group]
	kernels pass.Shaders[resolveVariant]
}

type dataViewBindings struct {
	SurfaceInputs
	gBuffer *gBuffer
}

// Record evaluates the frame's view.
func (p *DataView) Record(c *pass.Context, in SurfaceInputs) Image {
	size := c.TargetSize()
	g := p.gBuffer.Get(c, size, func(scope *gpu.Scope) *gBuffer { return new(newGBuffer(scope, size, oneTexel)) })
	group := p.group.Get(c, dataViewBindings{in, g}, func(scope *gpu.Scope) *bind.Group {
		return g.resolveGroup(c, scope, &in, workListsSpec{size: oneTexel}.build(scope), newRoundNumber(scope, 0))
	})
	if group == nil {
		return Image{}
	}
	p.kernels.Get(c, resolveVariant{c.View().Kind == views.Position}, group).DispatchPixels(c, c.Size())
	c.Mark("shade")
	return Image{Values: g.geometry}
}
