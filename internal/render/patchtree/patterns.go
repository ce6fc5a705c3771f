package patchtree

import (
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
)

// patternDicer is what uniform mode adds to a tessellator. That mode has no tree: package tess dices the faces in every run,
// and a kernel converts the result.
type patternDicer struct {
	tessellator pass.Scratch[struct{}, gpuscene.Tessellator]
	group       pass.Scratch[convertInputs, bind.Group]
	last        *tess.Tessellator
}

type convertInputs struct {
	groupInputs
	from *tess.Tessellator
}

func (p *patternDicer) keep(c *pass.Context) {
	p.tessellator.Keep(c)
	p.group.Keep(c)
}

func (t *Tessellator) recordPatterns(c *pass.Context, r *Request, source *tess.Source) {
	p, settings := &t.patterns, r.Settings
	// No partition more than doubles the factor, and a quad has two triangles to a cell. Powers of two keep the buffers from changing often.
	segments := 2*settings.Factor + 2
	most := 2 * segments * segments * float64(max(source.Faces, 1))
	settings.Budget = int(min(float64(settings.Budget), math.Exp2(math.Ceil(math.Log2(most)))))
	owner := p.tessellator.Get(c, struct{}{}, c.Scene.NewTessellator)
	if owner == nil {
		return
	}
	from, err := owner.Bind(&settings)
	c.Fail(err)
	if c.Failed() {
		return
	}
	const fromVertexBytes, fromTriangleBytes = 32, 12
	held := capacity{1, from.Vertices.Size() / fromVertexBytes, from.Indices.Size() / fromTriangleBytes}
	if !t.bind(c, r, bufferSpec{capacity: held, halves: 1}) {
		return
	}
	b, in := t.bound.buffers, convertInputs{t.bound.groupInputs, from}
	s := step{workgroups: b.Workgroups(c.Device())}
	group := p.group.Get(c, in, func(scope *gpu.Scope) *bind.Group {
		return bind.New(scope, in.bindings(s.uniform(scope)), bind.Set{
			"pattern_vertices": gpu.ReadOnly(from.Vertices), "pattern_indices": gpu.ReadOnly(from.Indices), "pattern_draw": gpu.ReadOnly(from.Draw),
		})
	})
	if group == nil {
		return
	}
	from.Run(&c.Commands, r.View, settings, r.Culling)
	t.kernels.Get(c, kernel{convertKernel, t.sizes}, group).Dispatch(c, s.workgroups, 1)
	c.Commands.Copy(b.state, 0, from.Scale(), 0, wordBytes)
	p.last = from
}
