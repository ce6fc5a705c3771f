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
type Forward struct {
	targets    pass.Scratch[image.Point, Image]
	groups     pass.Scratch[Inputs, forwardGroups]
	surfaces   pass.Shaders[forwardVariant]
	background pass.Shaders[backgroundPipeline]
}

type forwardGroups struct{ surfaces, background *bind.Group }

// Record shades the opaque surfaces and the background.
func (p *Forward) Record(c *pass.Context, in Inputs) Image {
	size := c.TargetSize()
	out := p.targets.Get(c, size, func(scope *gpu.Scope) *Image {
		return &Image{
			pass.NewTexture(scope, "radiance", size, radianceFormat, gpu.Attachment),
			pass.NewTexture(scope, "view depth", size, gpu.RGBA32U, gpu.Attachment),
		}
	})
	groups := p.groups.Get(c, in, func(scope *gpu.Scope) *forwardGroups {
		own := []bind.Set{c.FrameBindings(), {"triangle_info": gpu.Sampled(in.Visible.TriangleInfo)}}
		return &forwardGroups{
			bind.New(scope, slices.Concat(own, in.bindings(), in.lightingBindings())...),
			bind.New(scope, c.FrameBindings(), in.Environment.Bindings()),
		}
	})
	if groups == nil {
		return Image{}
	}
	c.Clear(out.Values)
	if in.InFront != nil {
		c.Commands.CopyTexture(out.Radiance, in.InFront)
	} else {
		c.Clear(out.Radiance)
	}

	// CullInShader only turns the rasteriser's culling off here: a back face is never at the nearest depth.
	v := forwardVariant{EvalMaterial: true, EvalTerrain: true, ParallaxDepth: c.Scene.Features().ParallaxDepth, CullInShader: c.Device().Info().Software}
	var water *pass.Pipeline
	if raster.HasWater(c) {
		waterVariant := v
		waterVariant.Water = true
		water = p.surfaces.Get(c, waterVariant, groups.surfaces)
	}
	attachments := gpu.PassSpec{Colors: c.Targets(out.Radiance, out.Values), Keep: true}
	if v.testsDepth() {
		attachments.Depth = in.Visible.HardwareDepth
	}
	raster.DrawScene(c, attachments, raster.AllTriangles(in.Triangles.Tessellator), raster.Features(v), p.surfaces.Get(c, v, groups.surfaces), water)

	attachments = gpu.PassSpec{Colors: c.Targets(out.Radiance), Depth: in.Visible.HardwareDepth, Keep: true}
	p.background.Get(c, backgroundPipeline{}, groups.background).DrawFullScreen(c, attachments, c.Size())
	c.Mark("shade")
	return *out
}

type forwardVariant raster.Features

// testsDepth is false where the depth buffer holds parallax hits. The shader then compares with the triangle's own depth.
func (v forwardVariant) testsDepth() bool { return !v.ParallaxDepth }

func (v forwardVariant) Shader() pass.Shader {
	s := raster.Features(v).Shader("render/shade/forward", gpu.PipelineSpec{
		Fragment: "fragment", Colors: []gpu.Format{radianceFormat, gpu.RGBA32U}, Blend: gpu.Under,
		Depth: v.testsDepth(), DepthEqual: v.testsDepth(), CullBack: !v.CullInShader,
	})
	s.Program = s.Program.With(shadow.Program()).With(environment.Program())
	return s
}

// backgroundPipeline draws where the depth is still the sky's.
type backgroundPipeline struct{}

func (backgroundPipeline) Shader() pass.Shader {
	return pass.Shader{Module: "render/shade/background", Program: environment.Program(), Pipeline: gpu.PipelineSpec{
		Fragment: "fragment", Colors: []gpu.Format{radianceFormat}, Blend: gpu.Under, Depth: true, DepthEqual: true,
	}}
}
