package render

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// updateGround brings the terrain on the GPU in line with a frame.
func (w *world) updateGround(f *Frame) error {
	metric := terraingpu.Distance
	if f.Tolerance > 0 {
		metric = terraingpu.Vertical
	} else if f.Tessellation.Mode == tess.ModeEdge {
		metric = terraingpu.EdgeLength
	}
	t := f.sizedTerrain()
	if w.ground.value != nil && (t == nil || !w.ground.value.Holds(t, metric)) {
		w.ground.release()
		w.changed()
	}
	if t == nil {
		return nil
	}
	err := w.ground.ensure(w.device, func(scope *gpu.Scope) (*terraingpu.Source, error) {
		return terraingpu.NewSource(scope, t, metric)
	})
	if err != nil {
		return err
	}
	ground := w.ground.value
	before := ground.Version()
	if err = ground.Update(t, w.palette.value, f.Eye); err == nil {
		err = ground.Stream(f.TessView(), f.Tessellation, f.Culling, f.Still)
	}
	if ground.Version() != before {
		w.changed()
	}
	return err
}

// sizedTerrain returns the frame's terrain, with a cache that suits a large picture unless it asks for one.
// The sizes are few, so that resizing a window seldom empties it.
func (f *Frame) sizedTerrain() *terrain.Terrain {
	const usual, largest = 1920 * 1200, 390
	if f.Terrain == nil || f.Terrain.CacheMB != 0 || f.Width*f.Height <= usual {
		return f.Terrain
	}
	t := *f.Terrain
	if t.CacheMB = largest; f.Width*f.Height <= 2*usual {
		t.CacheMB = 2 * terraingpu.DefaultCacheMB
	}
	return &t
}

// Loading is [terraingpu.Surface.Loading] for the last frame.
func (r *Renderer) Loading() (pages int, err error) {
	if r.world.ground.value == nil {
		return 0, nil
	}
	return r.world.ground.value.Loading()
}
