package shade

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/views"
)

// DataView is the pass that evaluates a view without light. It runs the G-buffer's kernel, which then writes
// the view's values in place of the packed geometry.
type DataView struct {
	gBuffer pass.Scratch[gBufferSpec, gBuffer]
	groups  pass.Scratch[dataViewBindings, []*bind.Group]
	kernels pass.Shaders[resolveVariant]
}

type dataViewBindings struct {
	SurfaceInputs
	gBuffer *gBuffer
}

// Record evaluates the frame's view.
func (p *DataView) Record(c *pass.Context, in SurfaceInputs) Image {
	spec := gBufferSpec{c.TargetSize(), true}
	g := p.gBuffer.Get(c, spec, spec.build)
	groups := p.groups.Get(c, dataViewBindings{in, g}, func(scope *gpu.Scope) *[]*bind.Group { return new(g.resolveGroups(c, scope, &in)) })
	if groups == nil {
		return Image{}
	}
	for _, group := range *groups {
		p.kernels.Get(c, resolveVariant{c.View().Kind == views.Position}, group).DispatchPixels(c, spec.band())
	}
	c.Mark("shade")
	return Image{Values: g.geometry}
}
