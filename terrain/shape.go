package terrain

import (
	"cmp"

	"github.com/scarp3d/scarp/internal/terraingpu"
)

// leastCacheMB leaves some room beside the base level.
const leastCacheMB = 16

// shape is all that a source is built from.
type shape struct {
	grid          *Grid
	cell          [2]float64
	scale, offset float64
	interpolation Interpolation
	metric        terraingpu.Metric
	holes         bool
	cacheMB       float64 // or 0, if the whole grid is on the GPU
}

func shapeOf(t *Terrain, metric terraingpu.Metric) shape {
	s := shape{t.Grid, t.CellSize, t.HeightScale * t.exaggeration(), t.metres(0), t.Interpolation, metric, t.Grid.holes, 0}
	if t.Grid.Paged() && metric != terraingpu.Vertical {
		s.cacheMB = max(cmp.Or(t.CacheMB, terraingpu.DefaultCacheMB), leastCacheMB)
	}
	return s
}

func (s *shape) metres(value float32) float32 { return float32(float64(value)*s.scale + s.offset) }

// heightsOf returns the heights that the surface of a grid stays within, overshoot included.
func (s *shape) heightsOf(g *Grid) (low, high float32) {
	const overshoot = 0.3 // Catmull-Rom's negative weights sum to at most 0.28 in two dimensions
	a, b := s.metres(g.low), s.metres(g.high)
	margin := overshoot*abs(b-a) + 1e-6*max(abs(a), abs(b), 1)
	return min(a, b) - margin, max(a, b) + margin
}
