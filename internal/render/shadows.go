package render

import (
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/tess"
)

// shadowMaps is the layers of depth that lamps see, and what they were drawn for.
type shadowMaps struct {
	texture *gpu.Texture
	layers  []*gpu.Texture

	version  int // of the world
	geometry Geometry
	lamps    []plannedLamp
}

func newShadowMaps(scope *gpu.Scope, p *lampPlan) (*shadowMaps, error) {
	spec := gpu.TextureSpec{Label: "shadow maps", Width: p.side, Height: p.side, Layers: p.layers, Format: gpu.Depth32F, Usage: gpu.Attachment}
	if p.layers == 0 {
		spec.Width, spec.Height, spec.Layers = 1, 1, 1
	}
	s := &shadowMaps{texture: scope.Texture(spec)}
	for i := range p.layers {
		s.layers = append(s.layers, scope.Part(s.texture, 0, i))
	}
	return s, scope.Err()
}

func (s *shadowMaps) fit(p *lampPlan) bool {
	side, _ := s.texture.Size()
	return p.layers == 0 || (p.layers <= len(s.layers) && p.side == side)
}

// drawShadows draws the maps that are out of date. A lamp's casters are tessellated once, with the camera's
// level of detail, and then culled for each of its maps. That leaves the camera's triangles to be made again.
func (r *Renderer) drawShadows(c *gpu.Commands, f *Frame) {
	s, tessellator := r.shadows.value, r.world.tessellator.value
	if s.version != r.world.version || s.geometry != f.whole() {
		s.version, s.geometry, s.lamps = r.world.version, f.whole(), nil
	}
	// Maps that share a layer are cleared together, so all are drawn or none.
	if slices.EqualFunc(s.lamps, r.plan.lamps, func(a, b plannedLamp) bool { return slices.Equal(a.maps, b.maps) }) {
		return
	}
	s.lamps = r.plan.lamps
	for i, lamp := range s.lamps {
		view := f.TessView()
		view.EitherSide, view.Volume = true, nil
		for _, p := range lamp.volume {
			view.Volume = append(view.Volume, p.float32())
		}
		for j, m := range lamp.maps {
			view.Clip, view.Width, view.Height = clipMatrix(m.rows(f.Eye)), m.texels, m.texels
			if j == 0 {
				r.world.geometry = Geometry{}
				tessellator.Run(c, view, f.Tessellation, tess.Culling{Frustum: true, Triangles: true})
				r.noteScale(c, 1+i)
			} else {
				tessellator.Cull(c, view, tess.Culling{Triangles: true})
			}
			r.drawMap(c, f, &m, view.Clip)
			c.Flush()
		}
	}
}

func (r *Renderer) drawMap(c *gpu.Commands, f *Frame, m *shadowMap, clip [16]float32) {
	constants := frameConstants{ClipFromEye: clip, Eye: f.Eye.Float32()}
	c.Fail(r.casterConstants.Write(0, gpu.BytesOf(&constants)))
	spec := gpu.PipelineSpec{Attributes: tess.VertexAttributes(), Depth: true}
	var flags variant
	if r.world.content.seeThrough {
		flags, spec.Fragment = inspects, "fragment"
	}
	groups := r.groupsFor(flags, r.bindings.value.casting)
	pipeline := r.pipeline(c, "render/caster", flags, spec, groups)
	c.Render(gpu.PassSpec{Depth: r.shadows.value.layers[m.layer], Keep: m.corner.X+m.corner.Y > 0}, func(pass gpu.Pass) {
		pass.Use(pipeline, groups...)
		pass.Viewport(m.cell())
		r.drawTriangles(pass, flags)
	})
}

// noteScale keeps the last run's budget scale, as wgsl/render/scales.wgsl reads it.
func (r *Renderer) noteScale(c *gpu.Commands, index int) {
	c.Copy(r.scales, 16*index, r.world.tessellator.value.Scale(), 0, 4)
}
