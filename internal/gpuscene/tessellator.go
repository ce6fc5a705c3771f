package gpuscene

import (
	"github.com/scarp3d/scarp/gpu"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/tess"
)

// Tessellator is a tessellator whose source is a scene. It has its own vertex and index buffers, so an export
// or a bake leaves a frame's triangles alone.
type Tessellator struct {
	scene  *Scene
	slot   cache.Slot[tess.Tessellator]
	budget int // that it was built for
}

// NewTessellator returns a tessellator that holds no GPU memory until it is first bound. The scope owns it.
func (s *Scene) NewTessellator(scope *gpu.Scope) *Tessellator {
	t := &Tessellator{scene: s}
	t.slot.FreeWith(scope)
	return t
}

// Bind returns a tessellator for the scene's current placement. It is a new one, with empty buffers, if the scene's
// shape needs other shaders or more capacity.
func (t *Tessellator) Bind(settings *tess.Settings) (*tess.Tessellator, error) {
	source, allRoots := t.scene.source(settings.Mode)
	// There is capacity for the culled objects too, so that turning toward them allocates nothing.
	largest := source
	largest.Roots = max(source.Roots, min(allRoots, tess.MaxRoots))
	tessellator, err := t.slot.Get(t.scene.device,
		func(old *tess.Tessellator) bool { return settings.Budget <= t.budget && old.Rebind(largest) },
		func(scope *gpu.Scope) (*tess.Tessellator, error) {
			t.budget = settings.Budget
			return tess.New(scope, largest, t.budget)
		})
	if err != nil {
		return nil, err
	}
	if source.Roots != largest.Roots {
		tessellator.Rebind(source)
	}
	return tessellator, nil
}

// Source describes the placed scene to a tessellator.
func (s *Scene) Source(mode tess.Mode) tess.Source {
	source, _ := s.source(mode)
	return source
}

// source also counts the root patches that it would have with no object culled.
func (s *Scene) source(mode tess.Mode) (source tess.Source, allRoots int) {
	source = tess.Source{Program: s.shaders.tessellation, Groups: s.shaders.groups, Roots: gputerrain.Roots}
	allRoots = gputerrain.Roots
	if t := s.terrain.Value(); t != nil {
		source.Faces, source.Quads = t.Faces(), t.Faces()
	}
	if m := s.meshes.Value(); m != nil {
		source.Roots += m.Roots
		source.Faces += m.Faces
		source.Quads += m.Quads
		source.TwoSided = m.TwoSided
		allRoots += m.AllRoots
	}
	if mode != tess.ModeUniform { // only that mode needs capacity for every face
		source.Faces, source.Quads = 0, 0
	}
	return source, allRoots
}

// Triangles is the output of a tessellator, read back to the CPU.
type Triangles struct {
	Vertices []tess.Vertex
	Indices  []uint32
	// BudgetScale is the factor by which the budget raised the error: 1 if it was not reached.
	BudgetScale float64
}

// Read updates the scene for a request, which it marks as one for the whole. It tessellates all of that for a view,
// and waits for the triangles. They are wound as they were modelled, and only whole patches are culled.
func (t *Tessellator) Read(r *Request, view tess.View) (Triangles, error) {
	r.Whole = true
	if err := t.scene.Update(r); err != nil {
		return Triangles{}, err
	}
	if err := t.scene.Place(r, nil); err != nil {
		return Triangles{}, err
	}
	tessellator, err := t.Bind(&r.Tessellation)
	if err != nil {
		return Triangles{}, err
	}
	view.AsModelled, view.Tolerance = true, r.Tolerance
	c := t.scene.device.Begin()
	tessellator.Run(c, view, r.Tessellation, r.Culling)
	if err := c.Submit(); err != nil {
		return Triangles{}, err
	}
	stats, err := tessellator.Stats()
	if err != nil {
		return Triangles{}, err
	}
	vertices, indices, err := tessellator.Read()
	return Triangles{vertices, indices, stats.Scale}, err
}
