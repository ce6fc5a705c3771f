package gpuscene

import (
	"github.com/scarp3d/scarp/gpu"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/heightfield/pyramid"
	"github.com/scarp3d/scarp/tess"
)

// Terrain returns the terrain on the GPU, or nil, and a number that changes whenever it is replaced.
func (s *Scene) Terrain() (t *gputerrain.Terrain, id int) { return s.terrain.Value(), s.terrain.ID() }

// updateTerrain uploads the terrain or its edits, and streams in the pages that the camera needs.
func (s *Scene) updateTerrain(r *Request) error {
	if r.Terrain == nil {
		s.terrain.Release()
		return nil
	}
	options := gputerrain.Options{Metric: r.terrainMetric(), Pixels: r.Camera.Output.X * r.Camera.Output.Y}
	t, err := s.terrain.Get(s.device,
		func(t *gputerrain.Terrain) bool { return t.IsValidFor(r.Terrain, options) },
		func(scope *gpu.Scope) (*gputerrain.Terrain, error) { return gputerrain.New(scope, r.Terrain, options) })
	if err != nil {
		return err
	}
	if err := t.Update(r.Terrain, s.materials.Value(), r.Camera.Eye); err != nil {
		return err
	}
	pace := gputerrain.Stepwise
	if r.Still {
		pace = gputerrain.Waiting
	} else if r.InFlight {
		pace = gputerrain.LookingAhead
	}
	return t.Stream(r.TessView(), r.Tessellation, r.Culling, pace)
}

func (d *Detail) terrainMetric() pyramid.Metric {
	switch {
	case d.Tolerance > 0:
		return pyramid.Vertical
	case d.Tessellation.Mode == tess.ModeEdge:
		return pyramid.EdgeLength
	}
	return pyramid.Distance
}

// Loading returns how many pages of a streamed terrain or of clusters the last update was still waiting for, and why one could not be read.
func (s *Scene) Loading() (pages int, err error) {
	if t := s.terrain.Value(); t != nil {
		pages, err = t.Loading()
	}
	if pool := s.clusters.pool.Value(); pool != nil {
		pages += pool.State().Pending
	}
	return pages, err
}
