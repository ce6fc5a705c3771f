package visibility

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/hiz"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/patchtree"
	"github.com/scarp3d/scarp/internal/vec"
)

// Triangles is the camera's triangles. With occlusion culling, [Opaque] completes them.
type Triangles struct {
	listed      patchtree.Triangles
	tessellator *patchtree.Tessellator
	hiZ         hiz.Pyramids
	budgetScale *gpu.Buffer
}

// Bindings returns the resources of wgsl/render/visibility/budget_scale.wgsl.
func (t Triangles) Bindings() bind.Set { return bind.Set{"budget_scale": gpu.Constants(t.budgetScale)} }

// Tessellation is the pass that tessellates the scene for the camera.
type Tessellation struct {
	tessellator patchtree.Tessellator
	hiZ         pass.Scratch[image.Point, hiz.Pyramids]
	budgetScale pass.Resource[struct{}, gpu.Buffer]
	last        Triangles
}

// Record tessellates, unless the buffers already hold this frame's triangles.
func (p *Tessellation) Record(c *pass.Context) Triangles {
	p.last = Triangles{}
	size := c.TargetSize()
	pyramids := p.hiZ.Get(c, size, func(scope *gpu.Scope) *hiz.Pyramids { return hiz.New(scope, size) })
	scale := p.budgetScale.Get(c, struct{}{}, func(scope *gpu.Scope) *gpu.Buffer { return scope.Buffer("budget scale", 16, gpu.Uniform) })
	if c.Failed() {
		return Triangles{}
	}
	camera := c.Camera
	request := patchtree.Request{Settings: c.Tessellation, Culling: c.Culling, Continues: true, Tags: c.View().Patches}
	if sharesTriangles(c) {
		camera.Jitter, request.Culling.Triangles = [2]float64{}, false
	}
	request.View, request.Toward = camera.TessView(), [4]float32{3: 1}
	if camera.Orthographic() {
		request.Toward = vec.Plane{Normal: camera.Forward.Scale(-1)}.Float32()
	}
	if cullsByOcclusion(c) {
		request.HiZ = *pyramids
	}
	listed := p.tessellator.Run(c, &request)
	if !c.Failed() {
		p.last = Triangles{listed, &p.tessellator, *pyramids, scale}
	}
	c.Mark("tessellate")
	return p.last
}

// sharesTriangles reports whether the frame is one of several samples of a still. Those are tessellated once,
// and the rasteriser does the culling that depends on the jitter.
func sharesTriangles(c *pass.Context) bool { return c.Still && c.Samples > 1 }

// cullsByOcclusion is false for stills, which do not use the previous frame's depth, and where the depth buffer is not the triangles'.
func cullsByOcclusion(c *pass.Context) bool {
	return c.Culling.Occlusion && !c.Still && !opaqueVariant(c).writesTriangleInfo()
}

// Last returns the tessellator and the triangles of the last frame, or nil if that failed.
func (p *Tessellation) Last() (*patchtree.Tessellator, patchtree.Triangles) {
	return p.last.tessellator, p.last.listed
}
