package render

import "github.com/scarp3d/scarp/gpu"

// The lit picture is built from front to back, each part going under those before it:
// the blended layers, the opaque surfaces, and the backdrop.

const seeing = inspects | onTerrain

var forwardFormats = []gpu.Format{gpu.RGBA16F, gpu.RGBA32U} // of the picture and the shapes

// shade turns the opaque layer into the view's values.
func (r *Renderer) shade(c *gpu.Commands, f *Frame) {
	t, b := r.targets.value, r.bindings.value
	if !f.Lit() {
		r.shadeDeferred(c, f, b.opaque)
		c.Mark(r.Timer, "shade")
		return
	}
	if f.OcclusionStrength > 0 {
		r.dispatch(c, "render/occlusion", "gather", 0, b.gathering, t.occlusion)
		r.dispatch(c, "render/occlusion", "smooth_out", 0, b.smoothing, t.occlusion)
		c.Mark(r.Timer, "occlusion")
	}
	if t.spec.layered {
		r.shadeBlended(c, f)
		c.Mark(r.Timer, "blend")
	}
	if f.ForwardPath && !f.showsTriangles() {
		r.shadeForward(c, f)
	} else {
		r.shadeDeferred(c, f, b.opaque)
	}
	c.Mark(r.Timer, "shade")
}

// shadeDeferred resolves a layer, and lights it if the view is lit.
func (r *Renderer) shadeDeferred(c *gpu.Commands, f *Frame, l layerBindings) {
	band := r.targets.value.paints
	for i := range l.resolving {
		r.dispatch(c, "render/resolve", "resolve", seeing|positions.when(f.showsPositions()), l.resolving[i], band)
		if f.Lit() {
			r.dispatch(c, "render/deferred", "light_pixels", 0, l.lighting[i], band)
		}
	}
}

func (r *Renderer) empty(c *gpu.Commands, t *gpu.Texture) {
	c.Render(gpu.PassSpec{Colors: r.onto(t)}, func(gpu.Pass) {})
}

// cover is a pass of one triangle over all of its targets.
func (r *Renderer) cover(c *gpu.Commands, module string, flags variant, spec gpu.PipelineSpec, targets gpu.PassSpec, own *gpu.Bindings) {
	r.formats = append(r.formats[:0], targets.Colors[0].Format())
	spec.Fragment, spec.Colors, spec.Depth = "fragment", r.formats, targets.Depth != nil
	pipeline := r.pipeline(c, module, flags, spec, own)
	c.Render(targets, func(pass gpu.Pass) {
		pass.Use(pipeline, own)
		pass.Draw(3)
	})
}

func (r *Renderer) shadeForward(c *gpu.Commands, f *Frame) {
	t, flags := r.targets.value, seeing|deep.when(r.world.content.deep)
	spec := gpu.PipelineSpec{Fragment: "fragment", Colors: forwardFormats, Blend: gpu.Under}
	targets := gpu.PassSpec{Keep: true}
	flags |= cullsLate.when(r.device.Info().Software) // a back face is never the nearest
	if !flags.has(deep) {
		spec.Depth, spec.DepthEqual, targets.Depth = true, true, t.opaque.depth
	}
	if r.empty(c, t.shapes); !t.spec.layered {
		r.empty(c, t.picture)
	}
	targets.Colors = r.onto(t.picture, t.shapes)
	r.drawScene(c, f, "render/forward", flags, spec, targets, r.bindings.value.forward, r.offered())
	r.cover(c, "render/backdrop", 0, gpu.PipelineSpec{Blend: gpu.Under, DepthEqual: true},
		gpu.PassSpec{Colors: r.onto(t.picture), Depth: t.opaque.depth, Keep: true}, r.bindings.value.backdrop)
}

// shadeBlended peels the blended surfaces, nearest first, so that they are in order at every pixel, even within one mesh.
func (r *Renderer) shadeBlended(c *gpu.Commands, f *Frame) {
	t, b, tessellator := r.targets.value, r.bindings.value, r.world.tessellator.value
	view := f.windowView()
	view.MarkedOnly = true
	c.Flush()
	tessellator.Cull(c, view, f.Culling)
	c.Render(gpu.PassSpec{Depth: t.peeled[1].depth, ClearDepth: 1}, func(gpu.Pass) {})
	r.empty(c, t.veil)
	for i := range f.BlendLayers {
		r.drawGeometry(c, f, inspects|peels|marked.when(f.showsTriangles()), t.peeled[i%2], b.peeled[i%2].drawing, r.offered())
		r.shadeDeferred(c, f, b.peeled[i%2])
		c.CopyTexture(t.veil, t.picture)
	}
	c.Flush()
	tessellator.Cull(c, f.windowView(), f.Culling)
}

// display shows the view on a target. Given a depth texture, it leaves the pixels that hold something nearer.
func (r *Renderer) display(c *gpu.Commands, f *Frame, target gpu.Target, depth *gpu.Texture) {
	b := r.bindings.value
	r.dispatch(c, "render/develop", "develop", lit.when(f.Lit()), b.developing, r.targets.value.depths)
	spec, flags := gpu.PipelineSpec{DepthTies: true}, over.when(depth != nil) // the sky, at depth 0, must show where nothing was drawn
	if depth != nil && f.Transparent {
		spec.Blend, flags = gpu.Over, flags|transparent
	}
	r.cover(c, "render/display", flags, spec, gpu.PassSpec{Colors: r.onto(target), Depth: depth, Keep: depth != nil}, b.display)
	c.Mark(r.Timer, "display")
}
