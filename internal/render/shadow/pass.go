package shadow

import (
	"image"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/raster"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// Lights is a frame's lights and their shadow maps, on the GPU.
type Lights struct {
	constants, budgetScales *gpu.Buffer
	atlas                   *gpu.Texture
}

// Bindings returns the resources of wgsl/render/shadow/lights.wgsl.
func (l Lights) Bindings() bind.Set { return bind.Set{"lighting": gpu.Constants(l.constants)} }

// ShadowBindings returns those of wgsl/render/shadow/lookup.wgsl besides.
func (l Lights) ShadowBindings() bind.Set {
	return bind.Set{"shadow_maps": gpu.Sampled(l.atlas), "caster_budget_scales": gpu.Constants(l.budgetScales)}
}

// Pass draws shadow maps. It has a tessellator and a rasteriser of its own, and so leaves the camera's triangles alone.
type Pass struct {
	constants  pass.Uniform[lightingConstants]
	fixed      pass.Resource[struct{}, fixedResources]
	atlas      pass.Scratch[atlasSize, atlas]
	casters    pass.Scratch[struct{}, gpuscene.Tessellator]
	rasteriser raster.Rasteriser
	pipelines  pass.Shaders[casterVariant]
}

// fixedResources is the small things that never change.
type fixedResources struct {
	budgetScales *gpu.Buffer  // a vec4f for each light
	noAtlas      *gpu.Texture // one texel, for a frame without shadows
	// A light's views are staged together, and copied one at a time into the uniform that the shaders read.
	stagedViews, view *gpu.Buffer
	group             *bind.Group
}

const viewBytes = int(unsafe.Sizeof(pass.FrameConstants{}))

func newFixedResources(scope *gpu.Scope) *fixedResources {
	f := &fixedResources{
		budgetScales: scope.Buffer("casters' budget scales", 16*lightSlots, gpu.Uniform),
		noAtlas:      newAtlas(scope, atlasSize{1, 1}).depth,
		stagedViews:  scope.Buffer("shadow views", maxMaps*viewBytes, gpu.Storage),
		view:         scope.Buffer("shadow view", viewBytes, gpu.Uniform),
	}
	f.group = bind.New(scope, bind.Set{"frame": gpu.Constants(f.view)})
	return f
}

// Record draws the plan's stale maps, and uploads its lights.
func (p *Pass) Record(c *pass.Context, plan *Plan) Lights {
	fixed := p.fixed.Get(c, struct{}{}, newFixedResources)
	if fixed == nil {
		return Lights{}
	}
	out := Lights{budgetScales: fixed.budgetScales, atlas: fixed.noAtlas}
	if plan.layers > 0 {
		out.atlas = p.drawMaps(c, plan, fixed)
	} else if c.SunShadows || slices.ContainsFunc(c.Lights, func(l light.Light) bool { return l.Shadows }) {
		// Nothing needs a map in this view, but turning the camera may change that.
		p.atlas.Keep(c)
		p.casters.Keep(c)
		p.rasteriser.Keep(c)
	}
	out.constants = p.constants.Write(c, "lighting", plan.constants(c.Frame))
	if c.Lit() {
		c.Mark("shadows")
	}
	return out
}

func (p *Pass) drawMaps(c *pass.Context, plan *Plan, fixed *fixedResources) *gpu.Texture {
	size := atlasSize{plan.side, plan.layers}
	if held := p.atlas.Inputs(); held.side == size.side { // the number of cascades varies as the camera moves
		size.layers = max(size.layers, held.layers)
	}
	a := p.atlas.Get(c, size, func(scope *gpu.Scope) *atlas { return newAtlas(scope, size) })
	casters := p.casters.Get(c, struct{}{}, c.Scene.NewTessellator)
	if casters == nil {
		return nil
	}
	tessellator, err := casters.Bind(&c.Tessellation)
	c.Fail(err)
	options := raster.Options{Bin: true, TwoSided: true, Compute: raster.CanCompute(c, image.Pt(size.side, size.side))}
	if !p.rasteriser.Begin(c, raster.Resources{Frame: fixed.view, Tessellator: tessellator, Depth: a.depth}, options) {
		return nil
	}

	a.reuse(c, plan)
	for i := range plan.lights {
		l := &plan.lights[i]
		if len(l.stale) == 0 {
			continue
		}
		tessellateCasters(c, tessellator, l, i)
		c.Commands.Copy(fixed.budgetScales, 16*i, tessellator.Scale(), 0, 4)
		for _, j := range l.stale {
			p.drawMap(c, fixed, &l.maps[j], j, options.Compute)
		}
		// The next light overwrites the tessellator's view and the staged views.
		// After the last, this lets the GPU start while the rest of the frame is recorded.
		c.Commands.Flush()
	}
	return a.depth
}

// tessellateCasters runs once for all of a light's maps. The level of detail is the camera's, so that a surface
// matches its own shadow map, and the culling is the light's.
func tessellateCasters(c *pass.Context, t *tess.Tessellator, l *plannedLight, lightNumber int) {
	view := c.TessView()
	view.EitherSide, view.Memory, view.Volume = true, c.TessellatorMemory(lightNumber), make([][4]float32, 0, 6)
	for _, plane := range l.casters {
		view.Volume = append(view.Volume, plane.Float32())
	}
	t.Run(&c.Commands, view, c.Tessellation, tess.Culling{Frustum: true})
}

// drawMap rasterises the casters into a light's map of some number.
func (p *Pass) drawMap(c *pass.Context, fixed *fixedResources, m *shadowMap, number int, compute bool) {
	view := pass.FrameConstants{
		ClipFromEye: vec.MatrixOfRows(m.projection(c.Camera.Eye)), Eye: c.Camera.Eye.Float32(),
		Size: [2]float32{float32(m.texels), float32(m.texels)},
	}
	c.Fail(fixed.stagedViews.Write(number*viewBytes, gpu.BytesOf(&view)))
	c.Commands.Copy(fixed.view, 0, fixed.stagedViews, number*viewBytes, viewBytes)

	r := &p.rasteriser
	large := r.CullAndBin(c, raster.FirstPhase)
	v := casterVariant{EvalMaterial: c.Scene.Features().Alpha}
	pipeline := p.pipelines.Get(c, v, fixed.group)
	var tiles raster.TileClear
	if compute {
		tiles = r.TileClear(c)
	}
	c.Commands.Render(gpu.PassSpec{Depth: r.HardwareDepth(), Keep: compute}, func(draws gpu.Pass) {
		if compute {
			tiles.Draw(draws)
		}
		pipeline.Use(draws)
		draws.Viewport(image.Rect(0, 0, m.texels, m.texels))
		large.Draw(draws, raster.Features(v))
	})
	r.Merge(c, m.layer, m.area())
}

// casterVariant has a fragment shader only where alpha must be tested.
type casterVariant raster.Features

func (v casterVariant) Shader() pass.Shader {
	spec := gpu.PipelineSpec{Depth: true}
	if v.EvalMaterial {
		spec.Fragment = "fragment"
	}
	return raster.Features(v).Shader("render/shadow/caster", spec)
}
