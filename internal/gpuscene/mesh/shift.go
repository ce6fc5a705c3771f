package gpumesh

import (
	"math"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// localShift returns what the shaders add to a mesh's positions to get its own space, where object-space projections,
// cube maps and users' functions lie. `from` is the point of that space that the positions are measured from.
//
// Along an axis on which the sum would be too coarse for the material, whole repeats are taken out of the shift.
func localShift(m *material.Material, from [3]float64) vec.V3 {
	const (
		period        = 64   // repeats after which hex tiling and detail maps are the same again
		mapSteps      = 4096 // to a repeat: about one for each texel of a large map
		functionSteps = 256  // to a wavelength. A function need not repeat, so its space stays for as long as it can.
		coarsest      = 0.01 // in the mesh's units, however large a repeat is
	)
	step := m.TileSize / mapSteps
	switch {
	case m.Function == nil && m.Textures != nil && m.Textures.HeightCube[0] != nil: // only the direction counts
		step = math.Inf(1)
	case m.Function != nil || m.Surface != nil:
		step = min(m.TileSize/functionSteps, coarsest)
	}
	for k, x := range from {
		if recentre.Step(x) > step {
			from[k] = math.Remainder(x, period*m.TileSize)
		}
	}
	return vec.V3{X: from[0], Y: from[1], Z: from[2]}
}

// variationAnchor returns the point of the world that a material's variation is measured from, on an instance at some place.
// Variation does not repeat, and from 0, 0, 0 it would be in blocks of half a metre on a model in survey coordinates.
func variationAnchor(place [3]float64) (anchor vec.V3) {
	const spacing = recentre.MillimetreRange
	along := func(x float64) float64 {
		if math.Abs(x) < recentre.Remote {
			return 0
		}
		return math.Round(x/spacing) * spacing
	}
	return vec.V3{X: along(place[0]), Y: along(place[1]), Z: along(place[2])}
}
