package visibility

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/raster"
)

// Opaque is the pass that rasterises opaque and cut-out surfaces into the visibility buffer.
type Opaque struct {
	rasteriser   raster.Rasteriser
	targets      pass.Scratch[image.Point, Buffer]
	triangleInfo pass.Scratch[image.Point, gpu.Texture]
	group        pass.Scratch[drawInputs, bind.Group]
	pipelines    pass.Shaders[variant]
}

// drawInputs is what the hardware's bind group holds.
type drawInputs struct {
	triangles Triangles
	buffers   raster.DrawBuffers
}

// Record rasterises the camera's triangles.
func (p *Opaque) Record(c *pass.Context, in Triangles) Buffer {
	v := opaqueVariant(c)
	out, ok := p.output(c, v)
	if !ok {
		return Buffer{}
	}
	r, tessellator, options := &p.rasteriser, in.tessellator, rasterOptions(c, v)
	options.DrawsTwice = options.OcclusionCulling && (!options.Compute || options.Alpha || tessellator.DicesLate())
	if !r.Begin(c, raster.Resources{Triangles: in.listed, HiZ: in.hiZ, Depth: out.Depth, Visibility: out.numbers}, options) {
		return Buffer{}
	}
	out.HardwareDepth, out.Buffers, out.rasteriser = r.HardwareDepth(), r.Draws().DrawBuffers, r
	group := p.group.Get(c, drawInputs{in, out.Buffers}, func(scope *gpu.Scope) *bind.Group {
		return bind.New(scope, c.FrameBindings(), in.Bindings(), out.Buffers.Bindings())
	})
	if group == nil {
		return Buffer{}
	}

	r.CullAndBin(c, raster.FirstPhase)
	if options.Compute {
		r.ClearTiles(c)
	}
	// Water is drawn with the first phase, so that it hides what is under it, and again if that phase may have been discarded.
	p.draw(c, v, group, out, r.Draws().OfPhase(raster.FirstPhase), options.Compute, raster.HasWater(c))
	if options.OcclusionCulling {
		r.BuildFirstPhaseHiZ(c)
		if tessellator.DicesLate() {
			c.Mark("geometry")
		}
		mayRestart := tessellator.RunSecondPhase(c) && tessellator.DicesLate()
		if mayRestart {
			c.Mark("tessellate")
			r.DiscardVoidFirstPhase(c)
		}
		r.CullAndBin(c, raster.SecondPhase)
		if mayRestart {
			r.ClearVoidTiles(c)
		}
		if options.DrawsTwice {
			p.draw(c, v, group, out, r.Draws().OfPhase(raster.SecondPhase), true, mayRestart && raster.HasWater(c))
		}
	}
	if options.Compute {
		r.CullAndBin(c, raster.VisibilityPhase)
	}
	r.Merge(c)
	in.listed.CopyScale(&c.Commands, in.budgetScale, 0)
	tessellator.Report(c)
	c.Mark("geometry")
	return out
}

// Occluded waits for the GPU, and returns how many triangles occlusion culling left out of the last frame.
func (p *Opaque) Occluded() (int, error) { return p.rasteriser.Occluded() }

// opaqueVariant returns the cheapest shader that can draw all of the frame's triangles.
func opaqueVariant(c *pass.Context) variant {
	scene := c.Scene.Features()
	return variant{findsHits: scene.OtherAlpha || scene.ParallaxDepth, Features: raster.Features{
		TestsAlpha:   scene.Alpha,
		EvalMaterial: scene.Alpha || scene.ParallaxDepth, EvalTerrain: scene.TerrainParallaxDepth, ParallaxDepth: scene.ParallaxDepth,
		Barycentrics: c.View().ShowsTriangles(), CullInShader: c.Device().Info().Software,
	}}
}

func rasterOptions(c *pass.Context, v variant) raster.Options {
	// Only a fragment shader can write the triangle info. Forward shading draws the triangles again with an equal depth test,
	// so it needs the hardware's own depths.
	canCompute := !v.writesTriangleInfo() && raster.CanCompute(c.TargetSize()) && (!c.Forward || !c.Lit())
	compute := canCompute && c.ComputeRaster
	return raster.Options{
		Compute: compute, MayCompute: compute || canCompute && c.ChooseRaster, OcclusionCulling: cullsByOcclusion(c), Sorted: !compute && !v.Barycentrics,
		CountMissed: sharesTriangles(c) && c.Culling.Triangles, Alpha: c.Scene.Features().Alpha, PlainCutouts: c.Scene.Features().PlainCutouts,
	}
}

func (p *Opaque) output(c *pass.Context, v variant) (out Buffer, ok bool) {
	size := c.TargetSize()
	targets := p.targets.Get(c, size, func(scope *gpu.Scope) *Buffer {
		return &Buffer{
			numbers: pass.NewTexture(scope, "visibility buffer", size, numbersFormat, gpu.Attachment|gpu.Writable),
			Depth:   pass.NewTexture(scope, "depth", size, gpu.R32U, gpu.Writable),
		}
	})
	if targets == nil {
		return out, false
	}
	out = *targets
	out.TriangleInfo = c.Placeholder(triangleInfoFormat)
	if v.writesTriangleInfo() {
		out.TriangleInfo = p.triangleInfo.Get(c, size, func(scope *gpu.Scope) *gpu.Texture {
			return pass.NewTexture(scope, "triangle info", size, triangleInfoFormat, gpu.Attachment)
		})
	}
	return out, !c.Failed()
}

// draw has the hardware draw some triangles. Numbers are not read where nothing was drawn, so they need no clear.
func (p *Opaque) draw(c *pass.Context, v variant, group *bind.Group, out Buffer, triangles raster.Draws, keepDepth, withWater bool) {
	attachments := gpu.PassSpec{Colors: c.Targets(out.numbers), Depth: out.HardwareDepth, Keep: keepDepth, KeepColors: true}
	if v.writesTriangleInfo() {
		attachments.Colors, attachments.KeepColors = c.Targets(out.numbers, out.TriangleInfo), false
	}
	// The triangles without alpha need no material, and no test that could discard a fragment.
	first, rest := v, triangles
	if v.TestsAlpha && !v.writesTriangleInfo() {
		first.EvalMaterial, first.TestsAlpha, first.findsHits = false, false, false
		triangles, rest = triangles.WithoutAlpha(), triangles.WithAlpha()
	}
	var water *pass.Pipeline
	if withWater {
		waterVariant := first
		waterVariant.Water = true
		water = p.pipelines.Get(c, waterVariant, group)
	}
	raster.DrawScene(c, attachments, triangles, first.Features, p.pipelines.Get(c, first, group), water)
	if first != v {
		attachments.Keep = true
		raster.DrawScene(c, attachments, rest, v.Features, p.pipelines.Get(c, v, group), nil)
	}
}
