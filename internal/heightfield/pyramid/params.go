package pyramid

import (
	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/internal/heightfield"
)

// Metric is the measure of an edge's error.
type Metric int

// Metrics.
const (
	Distance   Metric = iota // the distance to the surface, at the percentile that tess.ModeError promises
	EdgeLength               // the edge's length, for tess.ModeEdge
	Vertical                 // the maximum difference in height, for a tolerance in metres
)

// Params is everything besides the samples that a pyramid is built from.
type Params struct {
	CellSize      [2]float64 // in metres, along x and z
	Scale, Offset float64    // from a sample's value to its height in the world, exaggeration included
	Interpolation heightfield.Interpolation
	Metric        Metric
}

// Metres returns the height in the world of a sample's value.
func (p *Params) Metres(value float32) float32 { return float32(float64(value)*p.Scale + p.Offset) }

// HeightBounds returns heights that a grid's interpolated surface stays within.
func (p *Params) HeightBounds(g *heightfield.Grid) (low, high float32) {
	const overshoot = 0.3 // Catmull-Rom's negative weights sum to at most 0.28 in two dimensions
	const rounding = 1e-6
	low, high = g.Range()
	a, b := p.Metres(low), p.Metres(high)
	margin := overshoot*math32.Abs(b-a) + rounding*max(math32.Abs(a), math32.Abs(b), 1)
	return min(a, b) - margin, max(a, b) + margin
}
