package render

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/tess"
)

var (
	vertexAttributes = tess.VertexAttributes()
	layerFormats     = []gpu.Format{gpu.RGBA32F, gpu.RG32U} // of points and marks
)

// tessellate fills the tessellator's buffers, unless they hold this frame's triangles already.
func (r *Renderer) tessellate(c *gpu.Commands, f *Frame) {
	if w := &r.world; w.geometry != f.Geometry {
		view := f.windowView()
		view.Memory = f.memory(0)
		w.tessellator.value.Run(c, view, f.Tessellation, f.Culling)
		w.geometry = f.Geometry
		r.noteScale(c, 0)
	}
}

// geometryVariant returns the least that the geometry pass of a frame needs.
func (r *Renderer) geometryVariant(f *Frame) variant {
	content := &r.world.content
	return marked.when(f.showsTriangles()) | inspects.when(content.seeThrough) |
		(inspects | deep).when(content.deep) | onTerrain.when(content.deepTerrain)
}

// drawOpaque fills the opaque layer, and the depths that later passes read. See wgsl/render/sift.wgsl.
func (r *Renderer) drawOpaque(c *gpu.Commands, f *Frame) {
	flags, l, b := r.geometryVariant(f), r.targets.value.opaque, r.bindings.value
	first := r.offered()
	if r.sifting != (sifting{}) {
		first = r.sift(c, firstPhase, r.sifting.pixels, b.sifting[firstPhase])
	}
	r.drawGeometry(c, f, flags, l, b.opaque.drawing, first)
	if r.sifting.occludes {
		r.merge(c, f.window().Size(), b.merging[thisFrame])
		if second := r.sift(c, secondPhase, r.sifting.pixels, b.sifting[secondPhase]); r.sifting.pixels == 0 {
			r.drawGeometry(c, f, flags, l, b.opaque.drawing, second)
		}
	}
	if r.sifting.pixels > 0 {
		r.sift(c, notingPhase, r.sifting.pixels, b.sifting[notingPhase])
	}
	r.merge(c, f.window().Size(), b.merging[lastFrame])
}

// drawGeometry fills a layer with the nearest triangles that a variant keeps, or adds those of a later phase.
func (r *Renderer) drawGeometry(c *gpu.Commands, f *Frame, flags variant, l layer, own *gpu.Bindings, what triangles) {
	spec := gpu.PipelineSpec{Fragment: "fragment", Colors: layerFormats[:1], Depth: true}
	// No point is read where nothing was drawn, so only marks need clearing.
	targets := gpu.PassSpec{Colors: r.onto(l.points), Depth: l.depth, Keep: what.late(), KeepColors: !flags.has(marked | deep | peels)}
	if flags.has(marked | deep | peels) {
		spec.Colors, targets.Colors = layerFormats, r.onto(l.points, l.marks)
	} else if r.sifting.pixels > 0 {
		canvas := r.targets.value.canvas
		wiper := r.wiper(c, canvas)
		c.Render(gpu.PassSpec{Depth: canvas.depth, Keep: true}, func(pass gpu.Pass) { canvas.wipe(pass, wiper) })
		targets.Keep = true
	}
	// Mesa's software rasteriser judges a sliver's side before rounding or after, by the company that it is drawn in.
	// That is left to chance, so its own culling would make a pixel on an outline differ from run to run.
	r.drawScene(c, f, "render/geometry", flags|cullsLate.when(r.device.Info().Software), spec, targets, own, what)
}

// drawScene is a pass over the camera's triangles, and over the water unless it peels.
func (r *Renderer) drawScene(c *gpu.Commands, f *Frame, module string, flags variant, spec gpu.PipelineSpec, targets gpu.PassSpec, own *gpu.Bindings, what triangles) {
	var sea *gpu.Pipeline
	if f.Terrain != nil && f.Terrain.Overlay.Water.Shown && !flags.has(peels) && !what.late() {
		sea = r.pipeline(c, module, flags|water, spec, own)
	}
	if spec.CullBack = !flags.has(cullsLate); !flags.has(marked) {
		spec.Attributes = vertexAttributes
	}
	pipeline := r.pipeline(c, module, flags, spec, own)
	c.Render(targets, func(pass gpu.Pass) {
		pass.Use(pipeline, r.groupsFor(flags, own)...)
		r.drawTriangles(pass, flags, what)
		if sea != nil {
			const corners = 12 // in wgsl/gpuscene/terrain/water.wgsl
			pass.Use(sea, r.groupsFor(flags|water, own)...)
			pass.Draw(corners)
		}
	})
}

func (r *Renderer) drawTriangles(pass gpu.Pass, flags variant, what triangles) {
	if flags.has(marked) {
		pass.DrawIndirect(what.draw, what.offset) // the indexed arguments, read as plain ones, draw each index in turn
	} else {
		pass.DrawIndexedIndirect(r.world.tessellator.value.Vertices, what.indices, what.draw, what.offset)
	}
}
