package generate

// MountainsExtent is the side of the square that Mountains covers, in metres.
const MountainsExtent = 8192

const mountainsSeed random = 7

const (
	mountainsRelief = 1950 // metres from the lowest ground to the highest summit
)

// stage is the weathering done at one resolution. Streams carve features only a few cells wide
// in a few steps, so each size of valley is cut on the grid that suits it.
type stage struct {
	samples    int
	roughness  float32 // metres
	gullyDepth float32 // metres
	retreat    float32 // metres
	steps      int     // of stream incision
	rate       float32 // cells that a slope retreats in a step, per root of cells drained
}

var (
	valleys = stage{samples: 129, roughness: 40, gullyDepth: 170, retreat: 0, steps: 16, rate: 0.05}
	ravines = stage{samples: 257, roughness: 26, gullyDepth: 85, retreat: 18, steps: 14, rate: 0.05}
	gullies = stage{samples: 513, roughness: 12, gullyDepth: 30, retreat: 14, steps: 5, rate: 0.055}
	runnels = stage{samples: 1025, roughness: 2.5, gullyDepth: 7, retreat: 8, steps: 2, rate: 0.03}
)

func (s stage) seed() random { return mountainsSeed.fork(s.samples) }

// refine brings a coarser land to the stage's resolution.
func (s stage) refine(l land) land {
	l = l.resampled(s.samples)
	meander(l, s.seed().fork(3))
	hone(l, s.retreat)
	return l
}

func (s stage) weather(l land) {
	roughen(l, s.roughness, s.seed().fork(0))
	cutGullies(l, s.gullyDepth, s.seed().fork(1))
	erode(l, s.steps, s.rate, s.seed().fork(2))
}

// Mountains returns an eroded alpine range as size x size row-major heights in metres, over a
// square of MountainsExtent. Every size samples the same range, whose finest detail is that of
// size 1025.
func Mountains(size int) []float32 {
	l := massif(valleys.samples, mountainsSeed)
	l = valleys.refine(l)
	valleys.weather(l)

	l = ravines.refine(l)
	ravines.weather(l)
	carveRivers(l, ravines.seed().fork(4))

	l = gullies.refine(l)
	gullies.weather(l)

	l = runnels.refine(l)
	shatter(l, runnels.seed().fork(4))
	runnels.weather(l)
	stratify(l, runnels.seed().fork(5))
	bury(l)
	blunt(l)
	fitRelief(l.h, mountainsRelief)
	return l.resampled(size).h
}
