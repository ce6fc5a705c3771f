package visibility

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
)

// Triangles is the camera's triangles.
type Triangles struct {
	Tessellator *tess.Tessellator
	budgetScale *gpu.Buffer
}

// Bindings returns the resources of wgsl/render/visibility/budget_scale.wgsl.
func (t Triangles) Bindings() bind.Set { return bind.Set{"budget_scale": gpu.Constants(t.budgetScale)} }

// Tessellation is the pass that tessellates the scene for the camera.
type Tessellation struct {
	state  pass.Resource[struct{}, tessellationState]
	result pass.Result[tessellationInputs]
	last   *tess.Tessellator
}

type tessellationState struct {
	tessellator *gpuscene.Tessellator
	budgetScale *gpu.Buffer
}

// tessellationInputs is what the triangles depend on.
type tessellationInputs struct {
	output    Triangles
	revision  gpuscene.Revision
	placement int
	detail    gpuscene.Detail
}

// Record tessellates, unless the buffers already hold this frame's triangles.
func (p *Tessellation) Record(c *pass.Context) Triangles {
	p.last = nil
	state := p.state.Get(c, struct{}{}, func(scope *gpu.Scope) *tessellationState {
		return &tessellationState{c.Scene.NewTessellator(scope), scope.Buffer("budget scale", 16, gpu.Uniform)}
	})
	if state == nil {
		return Triangles{}
	}
	tessellator, err := state.tessellator.Bind(&c.Tessellation)
	if err != nil {
		c.Fail(err)
		return Triangles{}
	}
	out := Triangles{tessellator, state.budgetScale}
	if inputs := (tessellationInputs{out, c.Scene.Revision(), c.Scene.Placement(), c.Detail}); p.result.Stale(c, inputs) {
		view := c.Camera.TessView()
		view.Memory = c.TessellatorMemory(0)
		tessellator.Run(&c.Commands, view, c.Tessellation, c.Culling)
		c.Commands.Copy(out.budgetScale, 0, tessellator.Scale(), 0, 4)
		p.result.Set(c, inputs)
	}
	p.last = tessellator
	c.Mark("tessellate")
	return out
}

// Tessellator returns the tessellator that the pass last used, or nil if it failed.
func (p *Tessellation) Tessellator() *tess.Tessellator { return p.last }
