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

// Deferred is the pass that fills the G-buffer from a visibility buffer, and lights it.
// The two are separate kernels, so that the lighting's registers do not add to the material's.
type Deferred struct {
	overlay  pass.Uniform[overlayConstants]
	gBuffer  pass.Scratch[gBufferSpec, gBuffer]
	radiance pass.Scratch[image.Point, gpu.Texture]
	// A frame with blended surfaces runs the pass on them, and then on the opaque ones.
	blendedGroups, opaqueGroups deferredGroupCache

	resolving pass.Shaders[resolveVariant]
	lighting  pass.Shaders[lightingKernel]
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
	gBuffer        *gBuffer
	radiance       *gpu.Texture
	overlay        *gpu.Buffer
	withBackground bool
}

// deferredGroups has a group of each kind for each band.
type deferredGroups struct{ resolving, lighting []*bind.Group }

// Record shades the opaque surfaces and the background.
func (p *Deferred) Record(c *pass.Context, in Inputs) Image {
	out := p.record(c, &p.opaqueGroups, in, true)
	c.Mark("shade")
	return out
}

func (p *Deferred) record(c *pass.Context, cache *deferredGroupCache, in Inputs, withBackground bool) Image {
	spec := gBufferSpec{c.TargetSize(), c.KeepViewDepth}
	if in.InFront == nil {
		in.InFront = c.Placeholder(radianceFormat)
	}
	bound := deferredBindings{
		Inputs: in, withBackground: withBackground,
		gBuffer: p.gBuffer.Get(c, spec, spec.build),
		radiance: p.radiance.Get(c, spec.size, func(scope *gpu.Scope) *gpu.Texture {
			return pass.NewTexture(scope, "radiance", spec.size, radianceFormat, gpu.Writable)
		}),
		overlay: p.overlay.Write(c, "triangle overlay", overlayConstants{
			WireColor: vec.Of(c.WireColor).Float32(), WireThickness: float32(c.WireThickness), WireSmoothing: float32(c.WireSmoothing),
			Wireframe: pass.Flag(c.View().Wireframe), Patches: pass.Flag(c.View().Patches),
		}),
	}
	groups := cache.Get(c, bound, func(scope *gpu.Scope) *deferredGroups { return bound.groups(c, scope) })
	if groups == nil {
		return Image{}
	}
	for band, size := 0, c.Size(); size.Y > 0; band, size.Y = band+1, size.Y-bandRows {
		rows := image.Pt(size.X, min(size.Y, bandRows))
		p.resolving.Get(c, resolveVariant{}, groups.resolving[band]).DispatchPixels(c, rows)
		p.lighting.Get(c, lightingKernel{}, groups.lighting[band]).DispatchPixels(c, rows)
	}
	out := Image{Radiance: bound.radiance}
	if spec.wholeGeometry {
		out.Values = bound.gBuffer.geometry
	}
	return out
}

func (b *deferredBindings) groups(c *pass.Context, scope *gpu.Scope) *deferredGroups {
	g := &deferredGroups{resolving: b.gBuffer.resolveGroups(c, scope, &b.SurfaceInputs)}
	for band := range b.gBuffer.bands {
		g.lighting = append(g.lighting, bind.New(scope, append(b.lightingBindings(), c.FrameBindings(), bind.Set{
			"band":    bandBinding(scope, band, b.withBackground),
			"overlay": gpu.Constants(b.overlay), "triangle_info": gpu.Sampled(b.Visible.TriangleInfo),
			"gbuffer_geometry": gpu.Sampled(b.gBuffer.geometry), "gbuffer_material": gpu.Sampled(b.gBuffer.material),
			"in_front": gpu.Sampled(b.InFront), "radiance_out": gpu.Written(b.radiance),
		})...))
	}
	return g
}

type lightingKernel struct{}

func (lightingKernel) Shader() pass.Shader {
	return pass.Shader{Module: "render/shade/deferred_lighting", Kernel: "light_pixels", Program: shadow.Program().With(environment.Program())}
}
