package render

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// updateGround brings the terrain on the GPU in line with a frame.
func (w *world) updateGround(f *Frame) error {
	metric := terrain.Distance
	if f.Tolerance > 0 {
		metric = terrain.Vertical
	} else if f.Tessellation.Mode == tess.ModeEdge {
		metric = terrain.EdgeLength
	}
	if w.ground.value != nil && (f.Terrain == nil || !w.ground.value.Holds(f.Terrain, metric)) {
		w.ground.release()
		w.changed()
	}
	if f.Terrain == nil {
		return nil
	}
	err := w.ground.ensure(w.device, func(scope *gpu.Scope) (*terrain.Source, error) {
		return terrain.NewSource(scope, f.Terrain, metric)
	})
	if err != nil {
		return err
	}
	return w.ground.value.Update(f.Terrain, w.palette.value, f.Eye)
}
