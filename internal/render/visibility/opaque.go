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
	group        pass.Scratch[Triangles, bind.Group]
	pipelines    pass.Shaders[variant]
}

// Record rasterises the camera's triangles.
func (p *Opaque) Record(c *pass.Context, in Triangles) Buffer {
	v := opaqueVariant(c)
	options := rasterOptions(c, v)
	out, ok := p.output(c, v)
	group := p.group.Get(c, in, func(scope *gpu.Scope) *bind.Group {
		return bind.New(scope, c.FrameBindings(), in.Bindings(), raster.VertexBindings(in.Tessellator))
	})
	r := &p.rasteriser
	if !ok || !r.Begin(c, raster.Resources{Frame: c.FrameUniform(), Tessellator: in.Tessellator, Depth: out.Depth, Points: out.Points}, options) {
		return Buffer{}
	}
	out.HardwareDepth = r.HardwareDepth()

	triangles := raster.AllTriangles(in.Tessellator)
	if options.Bin {
		triangles = r.CullAndBin(c, raster.FirstPhase)
	}
	if options.Compute {
		tiles := r.TileClear(c)
		c.Commands.Render(gpu.PassSpec{Depth: out.HardwareDepth, Keep: true}, tiles.Draw)
	}
	p.draw(c, v, group, out, triangles, options.Compute, raster.HasWater(c))
	if options.OcclusionCulling {
		r.BuildFirstPhaseHiZ(c)
		triangles = r.CullAndBin(c, raster.SecondPhase)
		if !options.Compute { // otherwise the first phase gave the hardware all of its triangles
			p.draw(c, v, group, out, triangles, true, false)
		}
	}
	if options.Compute {
		r.CullAndBin(c, raster.VisibilityPhase)
	}
	r.Merge(c, 0, image.Rectangle{Max: c.Size()})
	c.Mark("geometry")
	return out
}

// Occluded waits for the GPU, and returns how many triangles occlusion culling left out of the last frame.
func (p *Opaque) Occluded() (int, error) { return p.rasteriser.Occluded() }

// opaqueVariant returns the cheapest shader that the frame allows.
func opaqueVariant(c *pass.Context) variant {
	scene := c.Scene.Features()
	return variant{Features: raster.Features{
		EvalMaterial: scene.Alpha || scene.ParallaxDepth, EvalTerrain: scene.TerrainParallaxDepth, ParallaxDepth: scene.ParallaxDepth,
		Barycentrics: c.View().ShowsTriangles(), CullInShader: c.Device().Info().Software,
	}}
}

func rasterOptions(c *pass.Context, v variant) (o raster.Options) {
	if v.writesTriangleInfo() { // only a fragment shader can
		return o
	}
	o.OcclusionCulling = c.Culling.Occlusion && !c.Still // stills do not reuse the previous frame's depth
	// Forward shading draws the triangles again with an equal depth test, so it needs the hardware's own depths.
	o.Compute = raster.CanCompute(c, c.TargetSize()) && (!c.Forward || !c.Lit())
	o.Bin = o.OcclusionCulling || o.Compute
	return o
}

func (p *Opaque) output(c *pass.Context, v variant) (out Buffer, ok bool) {
	size := c.TargetSize()
	targets := p.targets.Get(c, size, func(scope *gpu.Scope) *Buffer {
		return &Buffer{
			Points: pass.NewTexture(scope, "visibility buffer", size, pointsFormat, gpu.Attachment|gpu.Writable),
			Depth:  pass.NewTexture(scope, "depth", size, gpu.R32U, gpu.Writable),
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

// draw has the hardware draw some triangles. Points are not read where nothing was drawn, so they need no clear.
func (p *Opaque) draw(c *pass.Context, v variant, group *bind.Group, out Buffer, triangles raster.Triangles, keepDepth, withWater bool) {
	attachments := gpu.PassSpec{Colors: c.Targets(out.Points), Depth: out.HardwareDepth, Keep: keepDepth, KeepColors: true}
	if v.writesTriangleInfo() {
		attachments.Colors, attachments.KeepColors = c.Targets(out.Points, out.TriangleInfo), false
	}
	var water *pass.Pipeline
	if withWater {
		waterVariant := v
		waterVariant.Water = true
		water = p.pipelines.Get(c, waterVariant, group)
	}
	raster.DrawScene(c, attachments, triangles, v.Features, p.pipelines.Get(c, v, group), water)
}
