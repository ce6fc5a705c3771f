package gpumesh

import (
	"math"

	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// objectOffset returns what the shaders add to a mesh's stored positions to get the object space of projections, cube maps and
// users' functions. The pivot is the point of that space that the positions are measured from.
//
// Along an axis on which the sum would be too imprecise for the material, it removes whole periods of the tiling.
func objectOffset(m *material.Material, pivot [3]float64) vec.V3 {
	const (
		stepsPerRepeat = 4096 // about one for each texel of a large map
		// A function need not be periodic, so moving its space can change it. It is allowed coarser steps before that happens.
		stepsPerWavelength = 256
		maxFunctionStep    = 0.01 // in the mesh's units, however long the wavelength is
	)
	maxStep := m.TileSize / stepsPerRepeat
	switch {
	case m.Function == nil && hasCubeMap(m): // only the direction matters
		maxStep = math.Inf(1)
	case m.Function != nil || m.Surface != nil:
		maxStep = min(m.TileSize/stepsPerWavelength, maxFunctionStep)
	}
	for k, x := range pivot {
		if recentre.Step(x) > maxStep {
			pivot[k] = math.Remainder(x, gpumaterial.TilingPeriod*m.TileSize)
		}
	}
	return vec.Of(pivot)
}

// variationOrigin returns the point of the world that macro variation is measured from, for an instance at some position.
// Variation is not periodic. Measured from the world's origin, it would have steps of half a metre in survey coordinates.
func variationOrigin(position vec.V3) vec.V3 {
	const spacing = recentre.MillimetreRange
	snap := func(x float64) float64 {
		if math.Abs(x) < recentre.Remote {
			return 0
		}
		return math.Round(x/spacing) * spacing
	}
	return vec.V3{X: snap(position.X), Y: snap(position.Y), Z: snap(position.Z)}
}
