package app

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/terrain"
)

// Ground is what a camera stays above. The zero value is open space, as around a model.
type Ground struct {
	Height    func(x, z float64) float64 // in metres
	Clearance float64                    // minimum distance from the eye to the ground, in metres
}

// GroundOf returns a terrain's surface, with enough clearance for the relief of its materials.
// Without a terrain it returns open space.
func GroundOf(t *terrain.Terrain) Ground {
	if t == nil {
		return Ground{}
	}
	const headroom = 0.25 // metres; at most one cell, for a miniature terrain
	var relief float64
	for _, m := range t.Materials() {
		relief = max(relief, m.Relief*(1-m.Midlevel))
	}
	low, _ := t.Altitudes()
	height := func(x, z float64) float64 {
		if y := t.HeightAt(x, z); !math.IsNaN(y) {
			return y
		}
		return low // the data has a hole here
	}
	return Ground{Height: height, Clearance: relief + min(headroom, t.CellSize[0], t.CellSize[1])}
}

// clearance returns Clearance, or more if that is needed to keep the ground beyond the renderer's near plane.
func (g Ground) clearance() float64 {
	if g.Height == nil {
		return 1e-6 // in open space, the near plane moves closer as the target does
	}
	return max(g.Clearance, 0.02)
}

// altitude returns a point's height above the ground, which scales the camera's movement. It is never 0, so that a camera cannot get stuck.
func (g Ground) altitude(p scarp.Vec3) float64 { return max(p.Y-g.Height(p.X, p.Z), g.clearance()) }

// clampAbove raises a point, if need be, until it has the clearance. That is measured along the normal, so a slope needs more height.
func (g Ground) clampAbove(p scarp.Vec3) scarp.Vec3 {
	if g.Height == nil {
		return p
	}
	c := g.clearance()
	east := (g.Height(p.X+c, p.Z) - g.Height(p.X-c, p.Z)) / 2
	south := (g.Height(p.X, p.Z+c) - g.Height(p.X, p.Z-c)) / 2
	p.Y = max(p.Y, g.Height(p.X, p.Z)+scarp.Vec3{X: east, Y: c, Z: south}.Len())
	return p
}

// raycast returns the distance to the ground, from a point above it along a unit direction.
// It marches in geometrically growing steps, and then bisects the last step.
func (g Ground) raycast(from, direction scarp.Vec3, maxDistance float64) (distance float64, ok bool) {
	const growth = 1.01 // a step is about ten pixels' worth of ground, at any distance
	isUnderground := func(t float64) bool {
		p := from.Add(direction.Scale(t))
		return p.Y < g.Height(p.X, p.Z)
	}
	near, far := 0.0, g.clearance()
	for ; !isUnderground(far); near, far = far, far*growth {
		if far > maxDistance || math.IsInf(far, 0) {
			return 0, false
		}
	}
	const bisections = 30 // to a billionth of the step
	for range bisections {
		if middle := (near + far) / 2; isUnderground(middle) {
			far = middle
		} else {
			near = middle
		}
	}
	return far, true
}
