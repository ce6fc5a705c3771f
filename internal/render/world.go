package render

import (
	"fmt"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/tess"
)

// world is a scene's content on the GPU. Each part is made again only when what it was made from changes.
type world struct {
	device      *gpu.Device
	nothing     *gpu.Bindings // in place of a missing terrain's
	palette     owned[gpumaterial.Palette]
	ground      owned[terraingpu.Source]
	meshes      owned[gpumesh.Source]
	tessellator owned[tess.Tessellator]
	baked       owned[baked]
	shared      []*gpu.Bindings // the bind groups of those, from 1 on
	budget      int
	bounds      instanceBounds
	programs    programs
	loaded      *gpumesh.Source // that has the content's meshes

	// The instances that can show or cast a shadow into view, and their places in the frame's objects.
	placed  []gpumesh.Instance
	objects []int

	content content
	version int // it rises whenever the surfaces change
	// What the tessellator's buffers were filled for, or zero if they are out of date.
	geometry Geometry
}

// changed marks all that was drawn of the world as out of date.
func (w *world) changed() { w.geometry, w.version = Geometry{}, w.version+1 }

// update brings the materials and the terrain in line with a frame. Then place the objects.
func (w *world) update(f *Frame) error {
	same, moved := w.content.follow(f)
	if !same || moved {
		w.changed()
	}
	if !same {
		now := contentOf(f)
		if len(now.orders) > maxOrders {
			return fmt.Errorf("blended materials have %d different orders, and %d is the most", len(now.orders), maxOrders)
		}
		w.content, w.loaded, w.bounds.meshes = now, nil, w.bounds.meshes.keptFor(now.instances)
	}
	return w.follow(f, w.updatePalette, w.updateGround)
}

// place gives the tessellator the objects that reach into any of some volumes, or all if there are none.
func (w *world) place(f *Frame, volumes [][]plane) error {
	before := len(w.objects)
	w.placed, w.objects = w.placed[:0], w.objects[:0]
	for i := range w.content.instances {
		if len(volumes) > 0 && !slices.ContainsFunc(volumes, func(v []plane) bool { return w.bounds.boxes[i].reaches(v, f.Eye) }) {
			continue
		}
		if next := len(w.objects); next >= before || w.objects[:before][next] != i {
			w.geometry = Geometry{} // the roots are numbered anew
		}
		w.placed, w.objects = append(w.placed, w.content.instances[i]), append(w.objects, i)
	}
	return w.follow(f, w.updateMeshes, w.updateLightmap, w.updateTessellator)
}

func (w *world) follow(f *Frame, steps ...func(*Frame) error) error {
	for _, step := range steps {
		if err := step(f); err != nil {
			w.changed()
			return err
		}
	}
	return nil
}

func (w *world) updatePalette(f *Frame) error {
	if w.palette.value != nil && !w.palette.value.Holds(w.content.materials) {
		w.palette.release()
	}
	err := w.palette.ensure(w.device, func(scope *gpu.Scope) (*gpumaterial.Palette, error) {
		return gpumaterial.New(scope, w.content.materials)
	})
	if err != nil {
		return err
	}
	return w.palette.value.Update(w.content.materials, f.Eye)
}

// updateMeshes keeps the source once there has been an object, so that removing the last compiles nothing.
func (w *world) updateMeshes(f *Frame) error {
	if w.meshes.value != nil && w.meshes.value.Smoothing() != f.Tessellation.Smoothing {
		w.meshes.release()
		w.changed()
	}
	if w.meshes.value == nil && len(f.Objects) == 0 && f.Terrain != nil {
		return nil
	}
	err := w.meshes.ensure(w.device, func(scope *gpu.Scope) (*gpumesh.Source, error) {
		return gpumesh.NewSource(scope, f.Tessellation.Smoothing), nil
	})
	if err != nil {
		return err
	}
	if w.loaded != w.meshes.value {
		if err := w.meshes.value.Load(w.content.instances, w.palette.value); err != nil {
			return err
		}
		w.loaded = w.meshes.value
	}
	return w.meshes.value.Place(w.placed, w.palette.value, f.Eye)
}

func (w *world) updateLightmap(f *Frame) error {
	err := w.baked.renew(w.device, func(b *baked) bool { return b.holds(f.Lightmap, len(f.Objects)) },
		func(scope *gpu.Scope) (*baked, error) { return newBaked(scope, f.Lightmap, len(f.Objects)) })
	if err != nil {
		return err
	}
	return w.baked.value.update(f.Terrain, w.placed, w.meshes.value)
}

func (w *world) updateTessellator(f *Frame) error {
	w.gatherGroups()
	w.updatePrograms()
	source := tess.Source{Program: w.programs.source, Groups: w.shared, Roots: terraingpu.Roots}
	if w.ground.value != nil {
		source.Faces = w.ground.value.Faces()
		source.Quads = source.Faces
	}
	if m := w.meshes.value; m != nil {
		source.Roots, source.Faces, source.Quads, source.TwoSided = source.Roots+m.Roots, source.Faces+m.Faces, source.Quads+m.Quads, m.TwoSided
	}
	if f.Tessellation.Mode != tess.ModeUniform { // no other mode needs room for every face
		source.Faces, source.Quads = 0, 0
	}
	// It has room for the objects that are out of view too, so that turning toward them compiles nothing.
	roomy := source
	if m := w.meshes.value; m != nil {
		roomy.Roots = max(source.Roots, min(terraingpu.Roots+m.AllRoots, tess.MaxRoots))
	}
	err := w.tessellator.renew(w.device, func(t *tess.Tessellator) bool { return f.Tessellation.Budget <= w.budget && t.Rebind(roomy) },
		func(scope *gpu.Scope) (*tess.Tessellator, error) {
			w.budget = f.Tessellation.Budget
			w.changed()
			return tess.New(scope, roomy, w.budget)
		})
	if err == nil {
		w.tessellator.value.Rebind(source)
	}
	return err
}

// groups puts a pass's own bind group ahead of the world's.
func (w *world) groups(own *gpu.Bindings) []*gpu.Bindings {
	return append([]*gpu.Bindings{own}, w.shared...)
}

func (w *world) gatherGroups() {
	w.shared = append(w.shared[:0], w.nothing, w.palette.value.Bindings)
	if w.ground.value != nil {
		w.shared[0] = w.ground.value.Bindings
	}
	if w.meshes.value != nil {
		w.shared = append(w.shared, w.meshes.value.Bindings)
	}
}

func (w *world) release() {
	w.tessellator.release()
	w.baked.release()
	w.meshes.release()
	w.ground.release()
	w.palette.release()
}
