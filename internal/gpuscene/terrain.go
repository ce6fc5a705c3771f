package gpuscene

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// Terrain returns the terrain on the GPU, or nil, and a number that changes whenever it is replaced.
func (s *Scene) Terrain() (t *terraingpu.Source, id int) { return s.terrain.Value(), s.terrain.ID() }

// updateTerrain uploads the terrain or its edits, and streams in the pages that the camera needs.
func (s *Scene) updateTerrain(r *Request) error {
	if r.Terrain == nil {
		s.terrain.Release()
		return nil
	}
	t, metric := r.terrainWithCacheSize(), r.terrainMetric()
	source, err := s.terrain.Get(s.device,
		func(source *terraingpu.Source) bool { return source.Holds(t, metric) },
		func(scope *gpu.Scope) (*terraingpu.Source, error) { return terraingpu.NewSource(scope, t, metric) })
	if err != nil {
		return err
	}
	if err := source.Update(t, s.materials.Value(), r.Camera.Eye); err != nil {
		return err
	}
	return source.Stream(r.TessView(), r.Tessellation, r.Culling, r.Still)
}

func (d *Detail) terrainMetric() terraingpu.Metric {
	switch {
	case d.Tolerance > 0:
		return terraingpu.Vertical
	case d.Tessellation.Mode == tess.ModeEdge:
		return terraingpu.EdgeLength
	}
	return terraingpu.Distance
}

// terrainWithCacheSize returns the terrain with a page cache that suits a large picture, unless it names its own size.
// There are only three sizes, since a change of size empties the cache and a window may be resized often.
func (r *Request) terrainWithCacheSize() *terrain.Terrain {
	const (
		defaultPixels  = 1920 * 1200 // what the default cache is enough for
		largestCacheMB = 390         // enough for 3840x2400
	)
	pixels := r.Camera.Width * r.Camera.Height
	if r.Terrain.CacheMB != 0 || pixels <= defaultPixels {
		return r.Terrain
	}
	t := *r.Terrain
	t.CacheMB = largestCacheMB
	if pixels <= 2*defaultPixels {
		t.CacheMB = 2 * terraingpu.DefaultCacheMB
	}
	return &t
}

// Loading returns how many pages of a streamed terrain the last update was still waiting for, and why one could not be read.
func (s *Scene) Loading() (pages int, err error) {
	if t := s.terrain.Value(); t != nil {
		return t.Loading()
	}
	return 0, nil
}
