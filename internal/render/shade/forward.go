package shade

import (
	"image"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/raster"
	"github.com/scarp3d/scarp/internal/render/shadow"
)

// Forward is the pass that draws the triangles again, with the visibility pass as its depth prepass, and shades them in a fragment shader.
// The fragment shader reads the layer cache. Kernels fill that beforehand, from the prepass.
type Forward struct {
	radiance   pass.Scratch[image.Point, gpu.Texture]
	values     pass.Scratch[image.Point, gpu.Texture]
	groups     pass.Scratch[Inputs, forwardGroups]
	surfaces   pass.Shaders[forwardVariant]
	background pass.Shaders[backgroundPipeline]
	filler     cacheFiller
}

type forwardGroups struct{ surfaces, background *bind.Group }

// Record shades the opaque surfaces and the background.
func (p *Forward) Record(c *pass.Context, in Inputs) Image {
	out := p.output(c)
	groups := p.groups.Get(c, in, func(scope *gpu.Scope) *forwardGroups {
		own := []bind.Set{c.FrameBindings(), in.Visible.Buffers.Triangles.DataBindings(), {"layer_cache": gpu.ReadOnly(in.Layers.table)}}
		if c.Scene.Features().ParallaxDepth { // in which case the texture is not a placeholder
			own = append(own, bind.Set{"triangle_info": gpu.Sampled(in.Visible.TriangleInfo)})
		}
		return &forwardGroups{
			bind.New(scope, slices.Concat(own, in.bindings(), in.lightingBindings())...),
			bind.New(scope, c.FrameBindings(), in.Environment.Bindings()),
		}
	})
	if groups == nil {
		return Image{}
	}
	if in.Layers.inUse {
		p.filler.record(c, in.SurfaceInputs)
	}
	if out.Values != nil {
		c.Clear(out.Values)
	}
	if in.InFront != nil {
		c.Commands.CopyTexture(out.Radiance, in.InFront)
	} else {
		c.Clear(out.Radiance)
	}

	// CullInShader only turns the rasteriser's culling off here: a back face is never at the nearest depth.
	v := forwardVariant{keepsViewDepth: c.KeepViewDepth, Features: raster.Features{
		EvalMaterial: true, EvalTerrain: true, ParallaxDepth: c.Scene.Features().ParallaxDepth, CullInShader: c.Device().Info().Software,
	}}
	var water *pass.Pipeline
	if raster.HasWater(c) {
		waterVariant := v
		waterVariant.Water = true
		water = p.surfaces.Get(c, waterVariant, groups.surfaces)
	}
	attachments := gpu.PassSpec{Colors: c.Targets(out.Radiance), Keep: true}
	if v.keepsViewDepth {
		attachments.Colors = c.Targets(out.Radiance, out.Values)
	}
	if v.testsDepth() {
		attachments.Depth = in.Visible.HardwareDepth
	}
	raster.DrawScene(c, attachments, in.Visible.Draws(), v.Features, p.surfaces.Get(c, v, groups.surfaces), water)

	attachments = gpu.PassSpec{Colors: c.Targets(out.Radiance), Depth: in.Visible.HardwareDepth, Keep: true}
	p.background.Get(c, backgroundPipeline{}, groups.background).DrawFullScreen(c, attachments, c.Size())
	c.Mark("shade")
	return out
}

// Resolved waits for the GPU, and returns about how many pixels were evaluated for the layer cache the last time.
func (p *Forward) Resolved() (pixels int, err error) { return p.filler.lists.Held().batched() }

func (p *Forward) output(c *pass.Context) (out Image) {
	size := c.TargetSize()
	out.Radiance = p.radiance.Get(c, size, func(scope *gpu.Scope) *gpu.Texture {
		return pass.NewTexture(scope, "radiance", size, radianceFormat, gpu.Attachment)
	})
	if c.KeepViewDepth {
		out.Values = p.values.Get(c, size, func(scope *gpu.Scope) *gpu.Texture {
			return pass.NewTexture(scope, "view depth", size, gpu.RGBA32U, gpu.Attachment)
		})
	}
	return out
}

type forwardVariant struct {
	raster.Features
	keepsViewDepth bool
}

// testsDepth is false where the depth buffer holds parallax hits. The shader then compares with the triangle's own depth.
func (v forwardVariant) testsDepth() bool { return !v.ParallaxDepth }

func (v forwardVariant) Shader() pass.Shader {
	colors := []gpu.Format{radianceFormat}
	if v.keepsViewDepth {
		colors = append(colors, gpu.RGBA32U)
	}
	s := v.Features.Shader("render/shade/forward", gpu.PipelineSpec{
		Fragment: "fragment", Colors: colors, Blend: gpu.Under,
		Depth: v.testsDepth(), DepthEqual: v.testsDepth(), CullBack: !v.CullInShader,
	})
	s.Program = s.Program.With(shadow.Program()).With(environment.Program()).With(tileProgram(map[string]any{"KEEPS_VIEW_DEPTH": v.keepsViewDepth}))
	return s
}

// backgroundPipeline draws where the depth is still the sky's.
type backgroundPipeline struct{}

func (backgroundPipeline) Shader() pass.Shader {
	return pass.Shader{Module: "render/shade/background", Program: environment.Program(), Pipeline: gpu.PipelineSpec{
		Fragment: "fragment", Colors: []gpu.Format{radianceFormat}, Blend: gpu.Under, Depth: true, DepthEqual: true,
	}}
}
