package post

import (
	"cmp"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/wgsl"
)

// Display is the pass that copies the tone-mapped colours to the user's target. A kernel cannot write to a window, so it is a draw,
// or a copy where the target is a texture like the picture, which costs half as much on a GPU with few raster units.
type Display struct {
	groups    [2]pass.Scratch[DisplayInputs, bind.Group] // since a moving view alternates between two pictures
	latest    int
	pipelines pass.Shaders[displayVariant]
}

// DisplayInputs is what the pass reads.
type DisplayInputs struct {
	Color  *gpu.Texture // from ToneMap
	Values *gpu.Texture // of a shade.Image, for its view depth; needed only with Target.Depth
}

// Target is where a frame goes.
type Target struct {
	Color gpu.Target // nil to stop before tone mapping
	// Depth, if not nil, is a host program's depth buffer. It is tested and written, so pixels that hold something nearer are kept.
	Depth *gpu.Texture
}

// Record draws on a target.
func (p *Display) Record(c *pass.Context, in DisplayInputs, to Target) {
	if to.Depth == nil && !c.Failed() && in.Color.CanCopyTo(to.Color) {
		c.Commands.CopyTexture(to.Color.(*gpu.Texture), in.Color)
		c.Mark("display")
		return
	}
	v := displayVariant{format: to.Color.Format(), depth: to.Depth != nil, blend: to.Depth != nil && c.Transparent}
	in.Values = cmp.Or(in.Values, c.Placeholder(gpu.RGBA32U))
	if p.groups[p.latest].Inputs() != in {
		p.latest = 1 - p.latest
	}
	group := p.groups[p.latest].Get(c, in, func(scope *gpu.Scope) *bind.Group {
		return bind.New(scope, c.FrameBindings(), bind.Set{"color_in": gpu.Sampled(in.Color), "view_values": gpu.Sampled(in.Values)})
	})
	p.pipelines.Get(c, v, group).DrawFullScreen(c, gpu.PassSpec{Colors: c.Targets(to.Color), Depth: to.Depth, Keep: v.depth}, c.TargetSize())
	c.Mark("display")
}

type displayVariant struct {
	format       gpu.Format
	depth, blend bool
}

func (v displayVariant) Shader() pass.Shader {
	// Ties pass, so that the sky, at depth 0, shows where the host has drawn nothing.
	spec := gpu.PipelineSpec{Fragment: "fragment", Colors: []gpu.Format{v.format}, Depth: v.depth, DepthTies: true}
	if v.blend {
		spec.Blend = gpu.Over
	}
	constants := map[string]any{"WRITES_DEPTH": v.depth, "SRGB_TARGET": v.format.IsSRGB()}
	return pass.Shader{Module: "render/post/display", Program: wgsl.Program{Constants: constants}, Pipeline: spec}
}
