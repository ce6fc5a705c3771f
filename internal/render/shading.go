package render

import "github.com/scarp3d/scarp/gpu"

// The lit picture is built from front to back, each part going under those before it:
// the blended layers, the opaque surfaces, and the backdrop.

const seeing = inspects | onTerrain

// shade turns the opaque layer into the view's values.
func (r *Renderer) shade(c *gpu.Commands, f *Frame) {
	t, b := r.targets.value, r.bindings.value
	if !f.Lit() {
		r.dispatch(c, "render/resolve", "resolve", seeing|positions.when(f.showsPositions()), b.opaque.resolving, t.shapes)
		c.Mark(r.Timer, "surface")
		return
	}
	if f.OcclusionStrength > 0 {
		r.dispatch(c, "render/occlusion", "gather", 0, b.gathering, t.occlusion)
		r.dispatch(c, "render/occlusion", "smooth_out", 0, b.smoothing, t.occlusion)
		c.Mark(r.Timer, "occlusion")
	}
	c.Render(gpu.PassSpec{Colors: []gpu.Target{t.picture}}, func(gpu.Pass) {})
	if t.spec.layered {
		r.shadeBlended(c, f)
		c.Mark(r.Timer, "blend")
	}
	if f.ForwardPath && !f.showsTriangles() {
		r.shadeForward(c, f)
	} else {
		r.dispatch(c, "render/resolve", "resolve", seeing, b.opaque.resolving, t.shapes)
		c.Mark(r.Timer, "surface")
		r.cover(c, "render/deferred", b.opaque.lighting, nil)
	}
	if !f.Transparent {
		r.cover(c, "render/backdrop", b.backdrop, t.opaque.depth)
	}
	c.Mark(r.Timer, "light")
}

// cover puts one triangle's colours under the picture: everywhere, or given a depth buffer, where that shows the sky.
func (r *Renderer) cover(c *gpu.Commands, module string, own *gpu.Bindings, depth *gpu.Texture) {
	spec := gpu.PipelineSpec{Fragment: "fragment", Colors: []gpu.Format{gpu.RGBA16F}, Blend: gpu.Under, Depth: depth != nil, DepthEqual: true}
	pipeline := r.pipeline(c, module, 0, spec, []*gpu.Bindings{own})
	c.Render(gpu.PassSpec{Colors: []gpu.Target{r.targets.value.picture}, Depth: depth, Keep: true}, func(pass gpu.Pass) {
		pass.Use(pipeline, own)
		pass.Draw(3)
	})
}

func (r *Renderer) shadeForward(c *gpu.Commands, f *Frame) {
	t, flags := r.targets.value, seeing|deep.when(r.world.content.deep)
	spec := gpu.PipelineSpec{Fragment: "fragment", Colors: []gpu.Format{gpu.RGBA16F, gpu.RGBA32U}, Blend: gpu.Under}
	targets := gpu.PassSpec{Colors: []gpu.Target{t.picture, t.shapes}, Keep: true}
	flags |= cullsLate.when(r.device.Info().Software) // a back face is never the nearest
	if !flags.has(deep) {
		spec.Depth, spec.DepthEqual, targets.Depth = true, true, t.opaque.depth
	}
	c.Render(gpu.PassSpec{Colors: []gpu.Target{t.shapes}}, func(gpu.Pass) {})
	r.drawScene(c, f, "render/forward", flags, spec, targets, r.bindings.value.forward)
}

// shadeBlended peels the blended surfaces, nearest first, so that they are in order at every pixel, even within one mesh.
func (r *Renderer) shadeBlended(c *gpu.Commands, f *Frame) {
	t, b, tessellator := r.targets.value, r.bindings.value, r.world.tessellator.value
	view := f.windowView()
	view.MarkedOnly = true
	c.Flush()
	tessellator.Cull(c, view, f.Culling)
	c.Render(gpu.PassSpec{Depth: t.peeled[1].depth, ClearDepth: 1}, func(gpu.Pass) {})
	for i := range f.BlendLayers {
		r.drawGeometry(c, f, inspects|peels|marked.when(f.showsTriangles()), t.peeled[i%2], b.peeled[i%2].drawing)
		r.dispatch(c, "render/resolve", "resolve", seeing, b.peeled[i%2].resolving, t.shapes)
		r.cover(c, "render/deferred", b.peeled[i%2].lighting, nil)
	}
	c.Flush()
	tessellator.Cull(c, f.windowView(), f.Culling)
}

// display shows the view on a target. Given a depth texture, it leaves the pixels that hold something nearer.
func (r *Renderer) display(c *gpu.Commands, f *Frame, target gpu.Target, depth *gpu.Texture) {
	flags := lit.when(f.Lit()) | over.when(depth != nil) | transparent.when(f.Transparent)
	spec := gpu.PipelineSpec{
		Fragment: "fragment", Colors: []gpu.Format{target.Format()},
		Depth: depth != nil, DepthTies: true, // the sky, at depth 0, must show where nothing was drawn
	}
	if depth != nil && f.Transparent {
		spec.Blend = gpu.Over
	}
	own := r.bindings.value.display
	pipeline := r.pipeline(c, "render/display", flags, spec, []*gpu.Bindings{own})
	c.Render(gpu.PassSpec{Colors: []gpu.Target{target}, Depth: depth, Keep: depth != nil}, func(pass gpu.Pass) {
		pass.Use(pipeline, own)
		pass.Draw(3)
	})
	c.Mark(r.Timer, "display")
}
