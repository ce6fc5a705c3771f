package shade

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
)

// cacheFiller inserts the texels that a visibility buffer needs and the layer cache lacks, and shades nothing.
// A fragment shader could not do so well, since one miss would hold up all the fragments that run with it.
type cacheFiller struct {
	lists     pass.Scratch[workListsSpec, workLists]
	groups    pass.Scratch[fillerBindings, fillerGroups]
	probing   pass.Shaders[cachedVariant]
	resolving pass.Shaders[resolveVariant]
}

type fillerBindings struct {
	SurfaceInputs
	lists *workLists
}

type fillerGroups struct{ probing, resolving *bind.Group }

func (p *cacheFiller) record(c *pass.Context, in SurfaceInputs) {
	spec := workListsSpec{size: c.TargetSize(), withStrays: true, oneRound: true}
	lists := p.lists.Get(c, spec, spec.build)
	groups := p.groups.Get(c, fillerBindings{in, lists}, func(scope *gpu.Scope) *fillerGroups {
		return &fillerGroups{
			bind.New(scope, c.FrameBindings(), in.Visible.Bindings(), bind.Set{"batches": gpu.ReadWrite(lists.batches), "layer_cache": gpu.ReadWrite(in.Layers.table)}),
			newGBuffer(scope, oneTexel, oneTexel).resolveGroup(c, scope, &in, lists, newRoundNumber(scope, 0)),
		}
	})
	if groups == nil {
		return
	}
	lists.emptyBatchList(c)
	p.probing.Get(c, cachedVariant{false, hasTerrainAndMeshes(c)}, groups.probing).DispatchPixels(c, c.Size())
	p.resolving.Get(c, resolveVariant{}, groups.resolving).DispatchIndirect(c, lists.batches, 0)
}
