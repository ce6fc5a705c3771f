package render

import (
	"image"
	"math"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

const frameBytes = int(unsafe.Sizeof(frameConstants{}))

// shadowMaps is the layers of depth that lamps see, and what they were drawn for.
type shadowMaps struct {
	side    int
	texture *gpu.Texture
	layers  []*gpu.Texture
	scratch canvas      // for the hardware's part of one map
	views   *gpu.Buffer // the constants of each map

	drawn []drawnMap // in the order of the plan's maps
}

// drawnMap is a map, and the world and the camera that its casters were tessellated for.
type drawnMap struct {
	shadowMap
	version  int
	geometry Geometry
}

func newShadowMaps(scope *gpu.Scope, p *lampPlan) (*shadowMaps, error) {
	s := &shadowMaps{side: p.side, views: scope.Buffer("shadow maps' views", maxShadowMaps*frameBytes, gpu.Storage)}
	if p.layers == 0 {
		s.side = 1
	}
	s.scratch = newCanvas(scope, "one shadow map", image.Pt(s.side, s.side))
	s.texture = scope.Texture(gpu.TextureSpec{Label: "shadow maps", Width: s.side, Height: s.side, Layers: max(p.layers, 1), Format: gpu.R32U, Usage: gpu.Writable})
	for i := range p.layers {
		s.layers = append(s.layers, scope.Layer(s.texture, i))
	}
	return s, scope.Err()
}

func (s *shadowMaps) fit(p *lampPlan) bool {
	return p.layers == 0 || (p.layers <= len(s.layers) && p.side == s.side)
}

// serves reports whether a map that was drawn can stand for one that is wanted. In a moving picture, a cascade does
// while the camera has gone so small a part of its width that the level of detail is much the same, and has
// turned less than the caster volume allows for.
func (d *drawnMap) serves(wanted *drawnMap, still bool) bool {
	if *d == *wanted || still || d.perspective {
		return *d == *wanted
	}
	was, is := &d.geometry, &wanted.geometry
	moved := *d
	moved.origin, moved.geometry.Eye, moved.geometry.DetailEye, moved.geometry.Forward = wanted.origin, is.Eye, is.DetailEye, is.Forward
	return moved == *wanted && d.origin.Sub(wanted.origin).Len() < 0.02*d.spread &&
		max(was.Eye.Sub(is.Eye).Len(), was.DetailEye.Sub(is.DetailEye).Len()) < 0.004*d.spread &&
		was.Forward.Dot(is.Forward) > math.Cos(vec.Radians(0.02*is.FOV))
}

// reuse puts into a plan the maps that need no drawing, and marks the others as due.
func (s *shadowMaps) reuse(p *lampPlan, f *Frame, version int) {
	next := 0
	for i := range p.lamps {
		lamp := &p.lamps[i]
		for j, m := range lamp.maps {
			if next == len(s.drawn) {
				s.drawn = append(s.drawn, drawnMap{})
			}
			if wanted := (drawnMap{m, version, f.whole()}); !s.drawn[next].serves(&wanted, f.Still) {
				s.drawn[next], lamp.due = wanted, append(lamp.due, j)
			}
			lamp.maps[j] = s.drawn[next].shadowMap
			next++
		}
	}
	if next > 0 {
		s.drawn = s.drawn[:next] // the others' cells may be drawn over
	}
}

// drawShadows draws the maps that are due. A lamp's casters are tessellated once, with the camera's
// level of detail, and then sifted for each of its maps. That leaves the camera's triangles to be made again.
func (r *Renderer) drawShadows(c *gpu.Commands, f *Frame) {
	for i, lamp := range r.plan.lamps {
		if len(lamp.due) == 0 {
			continue
		}
		view := f.TessView()
		view.EitherSide, view.Memory, view.Volume = true, f.memory(1+i), make([][4]float32, 0, 6)
		for _, p := range lamp.volume {
			view.Volume = append(view.Volume, p.float32())
		}
		r.world.geometry = Geometry{}
		r.world.tessellator.value.Run(c, view, f.Tessellation, tess.Culling{Frustum: true})
		r.noteScale(c, 1+i)

		s := r.shadows.value
		pixels := r.computedPixels(f, image.Pt(s.side, s.side))
		for _, j := range lamp.due {
			m := &lamp.maps[j]
			constants := frameConstants{
				ClipFromEye: clipMatrix(m.rows(f.Eye)), Eye: f.Eye.Float32(), EitherSide: 1, SmallPx: r.smallPx(pixels),
				FillWorkgroups: uint32(fillWorkgroups(pixels)),
				Size:           [2]float32{float32(m.texels), float32(m.texels)}, FirstTexel: [2]uint32{uint32(m.corner.X), uint32(m.corner.Y)},
			}
			c.Fail(s.views.Write(j*frameBytes, gpu.BytesOf(&constants)))
			c.Copy(r.casterConstants, 0, s.views, j*frameBytes, frameBytes)
			r.drawMap(c, m, pixels)
		}
		c.Flush() // the next run writes over this one's view
	}
}

func (r *Renderer) drawMap(c *gpu.Commands, m *shadowMap, pixels int) {
	spec := gpu.PipelineSpec{Attributes: vertexAttributes, Depth: true}
	var flags variant
	if r.world.content.seeThrough {
		flags, spec.Fragment = inspects, "fragment"
	}
	b, size := r.bindings.value, image.Pt(m.texels, m.texels)
	large := r.sift(c, firstPhase, pixels, b.siftingCasters)
	pipeline := r.pipeline(c, "render/caster", flags, spec, b.casting)
	scratch := r.shadows.value.scratch
	wiper := r.wiper(c, scratch)
	c.Render(gpu.PassSpec{Depth: scratch.depth, Keep: pixels > 0}, func(pass gpu.Pass) {
		if pixels > 0 {
			scratch.wipe(pass, wiper)
		}
		pass.Use(pipeline, r.groupsFor(flags, b.casting)...)
		pass.Viewport(image.Rectangle{Max: size})
		r.drawTriangles(pass, flags, large)
	})
	r.merge(c, size, b.mergingMaps[m.layer])
}

// noteScale keeps the last run's budget scale, as wgsl/render/scales.wgsl reads it.
func (r *Renderer) noteScale(c *gpu.Commands, index int) {
	c.Copy(r.scales, 16*index, r.world.tessellator.value.Scale(), 0, 4)
}
