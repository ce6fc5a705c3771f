package shadow

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/patchtree"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// Lights is a frame's lights and their shadow maps, on the GPU.
type Lights struct {
	constants, table *gpu.Buffer
	pages            *gpu.Texture
}

// Bindings returns the resources of wgsl/render/shadow/lights.wgsl.
func (l Lights) Bindings() bind.Set { return bind.Set{"lighting": gpu.Constants(l.constants)} }

// ShadowBindings returns those of wgsl/render/shadow/lookup.wgsl besides.
func (l Lights) ShadowBindings() bind.Set {
	return bind.Set{"shadow_pages": gpu.Sampled(l.pages), "shadow_table": gpu.ReadOnly(l.table)}
}

// Pass draws shadow maps. It has a tessellator of its own, and so leaves the camera's triangles alone.
type Pass struct {
	plan    plan
	slabs   gpuscene.Slabs
	changes gpuscene.Changes
	cache   pageCache
	runs    []run // of this frame

	// exact is the last frame that had to be independent of earlier ones, unless a moving frame has followed it.
	exact       pass.Result[exactInputs]
	generations int

	constants  pass.Uniform[lightingConstants]
	pool       pass.Scratch[poolSize, pool]
	noPool     pass.Resource[struct{}, pool] // for a frame without shadows
	casters    patchtree.Tessellator
	feedback   feedback
	rasteriser rasteriser

	planes  []vec.Plane
	volumes [][]vec.Plane
	// These are fields to keep a run from allocating.
	casterPlanes [outlineSides][4]float32
	request      patchtree.Request
}

// exactInputs is what such a frame's pages depend on, besides their own light. Tiles and samples of a still share them.
type exactInputs struct {
	detail   gpuscene.Detail
	revision gpuscene.Revision
	bounds   gpuscene.Bounds
	side     int
	budget   clipmapBudget
	water    terrain.Water // it receives shadows, though it casts none
	jump     bool          // its casters may have overflowed their buffers
}

// Plan decides which pages the frame draws. A data view has no lights.
func (p *Pass) Plan(c *pass.Context, sun light.Light, bounds gpuscene.Bounds) error {
	p.runs = p.runs[:0]
	if !c.Lit() {
		return nil
	}
	p.plan.isSoftware = c.Device().Info().Software
	p.slabs.Use(c.Scene, &c.Request)
	if err := p.plan.update(c.Frame, sun, bounds, &p.slabs); err != nil || !p.plan.castsShadows() {
		if held := p.pool.Held(); held != nil {
			held.contents = pass.Result[poolInputs]{} // the cache does not follow the lights through this frame
		}
		return err
	}
	size := p.plan.poolSize(p.pool.Inputs())
	pool := p.pool.Get(c, size, func(scope *gpu.Scope) *pool { return newPool(scope, size) })
	if pool == nil {
		return c.Commands.Err()
	}
	p.dropStalePages(c, pool)
	p.feedback.apply(c, &p.casters, &p.plan, &p.cache)
	p.runs = p.plan.appendRuns(p.runs, &p.cache, p.generation(c))
	return nil
}

// dropStalePages drops those in which the scene has changed since the last lit frame.
func (p *Pass) dropStalePages(c *pass.Context, pool *pool) {
	wanted := poolInputs{c.Scene.Revision(), c.Tessellation, c.Camera.Orthographic()}
	wanted.tessellation.ErrorPx, wanted.tessellation.EdgePx = 0, 0
	held, ok := pool.contents.Inputs(c)
	moved, faded, known := p.changes.Since(held.revision, c.Scene, &c.Request)
	before, now := held.revision.Wind(), wanted.revision.Wind()
	held.revision = wanted.revision
	if !ok || !known || held != wanted {
		p.cache.reset(pool.size)
		moved, faded, pool.uploaded = nil, nil, pool.uploaded[:0]
	}
	for _, box := range moved {
		p.cache.invalidate(&p.plan, box)
	}
	if before != now {
		p.cache.followWind(&p.plan, c.Scene.SwayReach(), before, now)
	}
	p.cache.followFades(&p.plan, faded)
	pool.contents.Set(c, wanted)
}

// generation returns the frame's pageCache.generation.
func (p *Pass) generation(c *pass.Context) int {
	if c.KeepsShadows() {
		p.exact = pass.Result[exactInputs]{}
		return 0
	}
	inputs := exactInputs{detail: c.Detail, revision: c.Scene.Revision(), bounds: p.plan.bounds, side: p.plan.side, budget: p.plan.budget}
	inputs.detail.Camera, inputs.jump = c.Camera.Whole(), c.Jump
	if c.Terrain != nil {
		inputs.water = c.Terrain.Overlay.Water
	}
	if p.exact.Stale(c, inputs) {
		p.generations++
		p.exact.Set(c, inputs)
	}
	return p.generations
}

// Volumes returns where objects matter: the frustum, and each light's caster volume. It returns nil for everywhere.
func (p *Pass) Volumes(f *pass.Frame) [][]vec.Plane {
	if !f.Culling.Frustum {
		return nil
	}
	if p.planes == nil {
		p.planes = make([]vec.Plane, 0, (1+lightSlots)*outlineSides)
	}
	wider := withJitter(f.Camera)
	frustum := wider.FrustumSides()
	p.planes = append(p.planes[:0], frustum[:]...)
	p.volumes = append(p.volumes[:0], p.planes)
	for i := 0; i < len(p.plan.lights) && f.Lit(); i++ {
		if l, first := &p.plan.lights[i], len(p.planes); l.neededPages > 0 && len(l.casters) > 0 {
			p.planes = l.appendVolume(p.planes, f.Camera.Eye)
			p.volumes = append(p.volumes, p.planes[first:])
		}
	}
	return p.volumes
}

// Record uploads the planned lights, and draws their missing pages.
func (p *Pass) Record(c *pass.Context) Lights {
	var constants lightingConstants
	if c.Lit() {
		constants = p.plan.constants()
	}
	lighting := p.constants.Write(c, "lighting", constants)
	from := p.noPool.Get(c, struct{}{}, func(scope *gpu.Scope) *pool { return newPool(scope, poolSize{}) })
	if from == nil {
		return Lights{}
	}
	if c.Lit() && p.plan.castsShadows() {
		from = p.pool.Held()
		c.Fail(from.upload(&p.cache))
		p.casters.Keep(c)
		p.rasteriser.keep(c)
		for i := range p.runs {
			if i > 0 { // a run overwrites the uniforms of the last
				c.Commands.Flush()
			}
			p.draw(c, &p.runs[i], lighting, from)
		}
		p.feedback.audit.Request(c)
	}
	if c.Lit() {
		c.Mark("shadows")
	}
	return Lights{lighting, from.table, from.pages}
}

// draw tessellates the casters of a run, and rasterises them.
func (p *Pass) draw(c *pass.Context, r *run, lighting *gpu.Buffer, to *pool) {
	view := c.TessView()
	view.EitherSide, view.Volume = true, p.casterPlanes[:0]
	for _, plane := range r.appendVolume(make([]vec.Plane, 0, outlineSides), c.Camera.Eye) {
		view.Volume = append(view.Volume, plane.Float32())
	}
	// Casters near the eye need no more detail than the nearest surface that their shadows fall on.
	// Those of the two finest levels are alike, since a low sun would show the difference where they meet.
	if r.maps&0b11 == 0 {
		view.Near = max(view.Near, r.finest().nearest)
	}
	p.request.View, p.request.Settings, p.request.Culling = view, c.Tessellation, tess.Culling{Frustum: true}
	p.request.Toward = vec.Plane{Normal: r.light.Position.Sub(c.Camera.Eye), Offset: 1}.Float32()
	if r.light.IsDirectional() {
		p.request.Toward = vec.Plane{Normal: r.light.Axis.Scale(-1)}.Float32()
	}
	r.setMask(&p.request.Mask, c.Camera.Eye)
	t := p.casters.Run(c, &p.request)
	if c.Failed() {
		return
	}
	p.casters.Report(c)
	p.feedback.note(c, &p.casters, r, p.cache.frame)
	p.rasteriser.draw(c, t, r, p.cache.drawn, batchConstants{Eye: c.Camera.Eye.Float32(), Error: float32(p.plan.detail.error)}, lighting, to)
}
