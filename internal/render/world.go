package render

import (
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// world is a scene's content on the GPU. Each part is made again only when what it was made from changes.
type world struct {
	palette     owned[material.Palette]
	ground      owned[terrain.Source]
	tessellator owned[tess.Tessellator]
	budget      int

	// What the tessellator's buffers hold now.
	geometry Geometry
	layers   []terrain.Layer
}

// owned is a GPU object in a scope of its own.
type owned[T any] struct {
	scope *gpu.Scope
	value *T
}

// ensure makes the object if there is none.
func (o *owned[T]) ensure(device *gpu.Device, build func(*gpu.Scope) (*T, error)) (err error) {
	if o.value != nil {
		return nil
	}
	o.scope = device.NewScope()
	if o.value, err = build(o.scope); err != nil {
		o.release()
	}
	return err
}

func (o *owned[T]) release() {
	if o.scope != nil {
		o.scope.Release()
	}
	*o = owned[T]{}
}

// dropStale releases the parts that do not fit a frame, and reports which went.
func (w *world) dropStale(f *Frame, materials []material.Material) (ground, anything bool) {
	if ground = w.ground.value != nil && !w.ground.value.Holds(f.Terrain, f.Tessellation.Mode); ground {
		w.ground.release()
	}
	if w.palette.value != nil && !w.palette.value.Holds(materials) {
		w.palette.release()
	}
	if w.ground.value == nil || w.palette.value == nil || f.Tessellation.Budget > w.budget {
		w.tessellator.release()
		w.geometry = Geometry{}
	}
	return ground, w.tessellator.value == nil
}

// update makes what is missing, and sets the values that may change with every frame.
func (w *world) update(device *gpu.Device, f *Frame, materials []material.Material) error {
	err := w.palette.ensure(device, func(scope *gpu.Scope) (*material.Palette, error) {
		return material.NewPalette(scope, materials)
	})
	if err != nil {
		return err
	}
	err = w.ground.ensure(device, func(scope *gpu.Scope) (*terrain.Source, error) {
		return terrain.NewSource(scope, f.Terrain, f.Tessellation.Mode)
	})
	if err != nil {
		return err
	}
	err = w.tessellator.ensure(device, func(scope *gpu.Scope) (*tess.Tessellator, error) {
		w.budget = f.Tessellation.Budget
		return tess.New(scope, w.ground.value.Patches(w.palette.value), w.budget)
	})
	if err != nil {
		return err
	}
	if err := w.palette.value.Update(materials, f.Eye); err != nil {
		return err
	}
	return w.ground.value.Update(f.Terrain, w.palette.value, f.Eye)
}

// tessellate fills the tessellator's buffers, unless they hold this frame's triangles already.
func (w *world) tessellate(c *gpu.Commands, f *Frame) {
	if w.geometry != f.Geometry || !slices.Equal(w.layers, f.Terrain.Layers) {
		w.tessellator.value.Run(c, f.view(), f.Tessellation, f.Culling)
		w.geometry, w.layers = f.Geometry, slices.Clone(f.Terrain.Layers)
	}
}

// program returns the constants that shaders need to look at the world.
func (w *world) program() wgsl.Program {
	return w.ground.value.Program().With(w.palette.value.Program())
}

// groups puts a pass's own bind group ahead of the world's.
func (w *world) groups(own *gpu.Bindings) []*gpu.Bindings {
	return []*gpu.Bindings{own, w.ground.value.Bindings, w.palette.value.Bindings}
}

func (w *world) release() {
	w.tessellator.release()
	w.ground.release()
	w.palette.release()
}
