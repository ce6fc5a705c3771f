package shade

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/shadow"
	"github.com/scarp3d/scarp/internal/vec"
)

// Deferred is the pass that shades a visibility buffer in compute. It sorts the tiles, fills in the background, and lights what
// the layer cache has. The remaining pixels are resolved into the G-buffer, and lit from that.
// Those two are separate kernels, so that the lighting's registers do not add to the material's.
type Deferred struct {
	overlay  pass.Uniform[overlayConstants]
	lists    pass.Scratch[workListsSpec, workLists]
	gBuffer  pass.Scratch[int, gBuffer] // by its number of batches
	radiance pass.Scratch[image.Point, gpu.Texture]
	values   pass.Scratch[image.Point, gpu.Texture]
	// A frame with blended surfaces runs the pass on them, and then on the opaque ones.
	blendedGroups, opaqueGroups deferredGroupCache

	classifying pass.Shaders[classifyVariant]
	cached      pass.Shaders[cachedVariant]
	resolving   pass.Shaders[resolveVariant]
	lighting    pass.Shaders[lightingKernel]
}

// overlayConstants is TriangleOverlay in wgsl/render/shade/deferred_lighting.wgsl.
type overlayConstants struct {
	WireColor                    [3]float32
	WireThickness, WireSmoothing float32
	Wireframe, Patches           uint32
	Unused                       uint32
}

type deferredGroupCache = pass.Scratch[deferredBindings, deferredGroups]

type deferredBindings struct {
	Inputs
	lists            *workLists
	gBuffer          *gBuffer
	radiance, values *gpu.Texture
	overlay          *gpu.Buffer
	withBackground   bool
}

type deferredGroups struct {
	classifying, background, cached *bind.Group
	resolving, lighting             []*bind.Group // for each round
}

// Record shades the opaque surfaces and the background.
func (p *Deferred) Record(c *pass.Context, in Inputs) Image {
	out := p.record(c, &p.opaqueGroups, in, true)
	c.Mark("shade")
	return out
}

// Resolved waits for the GPU, and returns about how many pixels had their materials evaluated the last time.
func (p *Deferred) Resolved() (pixels int, err error) { return p.lists.Held().batched() }

func (p *Deferred) record(c *pass.Context, cache *deferredGroupCache, in Inputs, withBackground bool) Image {
	bound := p.bindings(c, in, withBackground)
	groups := cache.Get(c, bound, func(scope *gpu.Scope) *deferredGroups { return bound.groups(c, scope) })
	if groups == nil {
		return Image{}
	}
	lists := bound.lists
	lists.emptyTileLists(c)
	lists.emptyBatchList(c)
	p.classifying.Get(c, classifyVariant{hasTerrainAndMeshes(c)}, groups.classifying).DispatchPixels(c, pass.PixelWorkgroups(c.Size()))
	p.lighting.Get(c, lightingKernel{"render/shade/background_tiles", "shade_background", false}, groups.background).
		DispatchIndirect(c, lists.tiles, backgroundTiles*listHeadBytes)
	if in.Layers.inUse {
		p.cached.Get(c, cachedVariant{true, hasTerrainAndMeshes(c)}, groups.cached).DispatchIndirect(c, lists.tiles, cachedTiles*listHeadBytes)
	}
	for round := range lists.rounds(c.Size()) {
		p.resolving.Get(c, resolveVariant{}, groups.resolving[round]).DispatchIndirect(c, lists.batches, round*listHeadBytes)
		p.lighting.Get(c, lightingKernel{"render/shade/deferred_lighting", "light_pixels", c.Scene.Translucent()}, groups.lighting[round]).
			DispatchIndirect(c, lists.batches, round*listHeadBytes)
	}
	out := Image{Radiance: bound.radiance}
	if c.KeepViewDepth {
		out.Values = bound.values
	}
	return out
}

// bindings makes or finds the pass's resources. They are valid unless the frame has failed.
func (p *Deferred) bindings(c *pass.Context, in Inputs, withBackground bool) deferredBindings {
	size, valuesSize := c.TargetSize(), oneTexel
	if c.KeepViewDepth {
		valuesSize = size
	}
	if in.InFront == nil {
		in.InFront = c.Placeholder(radianceFormat)
	}
	spec := workListsSpec{size: size, withStrays: in.Layers.inUse || p.lists.Inputs().withStrays && c.Terrain != nil}
	b := deferredBindings{
		Inputs: in, withBackground: withBackground, lists: p.lists.Get(c, spec, spec.build),
		radiance: p.radiance.Get(c, size, func(scope *gpu.Scope) *gpu.Texture {
			return pass.NewTexture(scope, "radiance", size, radianceFormat, gpu.Writable)
		}),
		values: p.values.Get(c, valuesSize, func(scope *gpu.Scope) *gpu.Texture {
			return pass.NewTexture(scope, "view depth", valuesSize, gpu.RGBA32U, gpu.Writable)
		}),
		overlay: p.overlay.Write(c, "triangle overlay", overlayConstants{
			WireColor: vec.Of(c.WireColor).Float32(), WireThickness: float32(c.WireThickness), WireSmoothing: float32(c.WireSmoothing),
			Wireframe: pass.Flag(c.View().Wireframe), Patches: pass.Flag(c.View().Patches),
		}),
	}
	if b.lists != nil {
		batches := b.lists.roundBatches
		b.gBuffer = p.gBuffer.Get(c, batches, func(scope *gpu.Scope) *gBuffer {
			texels := image.Pt(listRow*tilePixels, batches/listRow)
			return new(newGBuffer(scope, texels, texels))
		})
	}
	return b
}

func (b *deferredBindings) groups(c *pass.Context, scope *gpu.Scope) *deferredGroups {
	group := func(sets ...bind.Set) *bind.Group {
		return bind.New(scope, append(sets, c.FrameBindings(), b.Visible.Bindings())...)
	}
	output := bind.Set{"in_front": gpu.Sampled(b.InFront), "radiance_out": gpu.Written(b.radiance), "values_out": gpu.Written(b.values)}
	tiles := bind.Set{"tile_lists": gpu.ReadOnly(b.lists.tiles)}
	g := &deferredGroups{
		classifying: group(bind.Set{
			"tile_lists": gpu.ReadWrite(b.lists.tiles), "batches": gpu.ReadWrite(b.lists.batches), "layer_cache": gpu.ReadOnly(b.Layers.table),
		}),
		background: group(output, tiles, b.Environment.Bindings(), bind.Set{"with_background": bind.Words(scope, "with background", pass.Flag(b.withBackground))}),
		cached: group(append(b.lightingBindings(), output, tiles, bind.Set{
			"batches": gpu.ReadWrite(b.lists.batches), "layer_cache": gpu.ReadWrite(b.Layers.table), "sky_visibility": gpu.Sampled(b.SkyVisibility),
		})...),
	}
	for round := range b.lists.rounds(c.TargetSize()) {
		number := newRoundNumber(scope, round)
		g.resolving = append(g.resolving, b.gBuffer.resolveGroup(c, scope, &b.SurfaceInputs, b.lists, number))
		g.lighting = append(g.lighting, group(append(b.lightingBindings(), output, bind.Set{
			"round": gpu.ReadOnly(number), "batches": gpu.ReadOnly(b.lists.batches), "overlay": gpu.Constants(b.overlay),
			"gbuffer_geometry": gpu.Sampled(b.gBuffer.geometry), "gbuffer_material": gpu.Sampled(b.gBuffer.material),
		})...))
	}
	return g
}

// lightingKernel is a kernel that reads the lights and the environment, but not the scene.
type lightingKernel struct {
	module, kernel string
	translucency   bool
}

func (k lightingKernel) Shader() pass.Shader {
	flags := map[string]any{"TRANSLUCENCY": k.translucency}
	return pass.Shader{Module: k.module, Kernel: k.kernel, Program: shadow.Program().With(environment.Program()).With(tileProgram(flags))}
}
