package generate

import "sync"

// MountainsExtent is the side of the square that Mountains covers, in metres.
const MountainsExtent = 8192

// The landscape's camera, in metres and degrees, and its sun, in degrees.
var (
	MountainsEye          = [3]float64{-1500, 1250, 3000}
	MountainsTarget       = [3]float64{450, 880, -900}
	MountainsFOV          = 38.0
	MountainsSunAzimuth   = 138.0
	MountainsSunElevation = 26.0
)

const mountainsSeed random = 7

const mountainsRelief = 1950 // metres from the lowest ground to the highest summit

// erosionLevel is the erosion done at one grid resolution. In a few steps, streams carve features only a few cells wide,
// so each size of valley is cut on its own grid, from coarse to fine.
type erosionLevel struct {
	samples    int     // along a side of the grid
	roughness  float32 // metres, for addRoughness
	gullyDepth float32 // metres, for cutGullies
	retreat    float32 // metres, for retreatSlopes
	steps      int     // of stream-power erosion
	rate       float32 // erodibility: cells that a slope retreats in a step, per square root of the cells drained
}

var (
	valleys = erosionLevel{samples: 129, roughness: 40, gullyDepth: 170, retreat: 0, steps: 16, rate: 0.05}
	ravines = erosionLevel{samples: 257, roughness: 26, gullyDepth: 85, retreat: 18, steps: 14, rate: 0.05}
	gullies = erosionLevel{samples: 513, roughness: 12, gullyDepth: 30, retreat: 14, steps: 5, rate: 0.055}
	runnels = erosionLevel{samples: 1025, roughness: 2.5, gullyDepth: 7, retreat: 8, steps: 2, rate: 0.03}
)

func (s erosionLevel) seed() random { return mountainsSeed.fork(s.samples) }

// upsample brings a coarser field to the level's resolution, and hides the artifacts of interpolation.
func (s erosionLevel) upsample(field heightField) heightField {
	field = field.resampled(s.samples)
	domainWarp(field, s.seed().fork(3))
	retreatSlopes(field, s.retreat)
	return field
}

// erode adds the level's detail, and then erodes it.
func (s erosionLevel) erode(field heightField) {
	addRoughness(field, s.roughness, s.seed().fork(0))
	cutGullies(field, s.gullyDepth, s.seed().fork(1))
	erodeByStreams(field, s.steps, s.rate, s.seed().fork(2))
}

// coarseField is the range before its two finest levels. It must not be changed.
var coarseField = sync.OnceValue(func() heightField {
	field := baseShape(valleys.samples, mountainsSeed)
	field = valleys.upsample(field)
	valleys.erode(field)

	field = ravines.upsample(field)
	ravines.erode(field)
	carveRivers(field, ravines.seed().fork(4))
	return field
})

// CoarseMountains is [Mountains] at an early stage, which takes a sixth of the time and which that then carries on from.
func CoarseMountains() (size int, heights []float32) {
	field := coarseField().clone()
	stretchToRelief(field.heights, mountainsRelief)
	return field.size, field.heights
}

// Mountains returns an eroded alpine range as size x size row-major heights in metres, over a
// square of MountainsExtent. Every size samples the same range, whose finest detail is that of
// size 1025.
func Mountains(size int) []float32 {
	field := gullies.upsample(coarseField())
	gullies.erode(field)

	field = runnels.upsample(field)
	addRidgedNoise(field, runnels.seed().fork(4))
	runnels.erode(field)
	addStrata(field, runnels.seed().fork(5))
	addTalus(field)
	removeSpikes(field)
	stretchToRelief(field.heights, mountainsRelief)
	return field.resampled(size).heights
}
