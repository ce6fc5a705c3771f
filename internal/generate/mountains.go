package generate

// MountainsExtent is the side of the square that Mountains covers, in metres.
const MountainsExtent = 8192

const (
	mountainsSeed   random = 7
	mountainsRelief        = 2000 // metres from the lowest ground to the highest summit
)

// stage is the weathering done at one resolution.
type stage struct {
	samples      int
	roughness    float32 // metres
	gullySpacing float32 // cells
	gullyDepth   float32 // metres
	steps        int
	rate         float32
}

func (s stage) weather(l land) land {
	seed := mountainsSeed.fork(s.samples)
	l = l.resampled(s.samples)
	roughen(l, s.roughness, seed.fork(0))
	cutGullies(l, s.gullySpacing, s.gullyDepth, seed.fork(1))
	erode(l, s.steps, s.rate, seed.fork(2))
	return l
}

// Mountains returns an eroded alpine range as size x size row-major heights in metres, over a
// square of MountainsExtent. Every size samples the same range, whose finest detail is that of
// size 1025.
func Mountains(size int) []float32 {
	valleys := stage{samples: 129, roughness: 25, gullySpacing: 10, gullyDepth: 110, steps: 8, rate: 0.03}
	ravines := stage{samples: 257, roughness: 16, gullySpacing: 9, gullyDepth: 65, steps: 10, rate: 0.04}
	gullies := stage{samples: 513, roughness: 9, gullySpacing: 8, gullyDepth: 30, steps: 5, rate: 0.05}
	runnels := stage{samples: 1025, roughness: 4, gullySpacing: 7, gullyDepth: 11, steps: 2, rate: 0.05}

	l := gullies.weather(ravines.weather(valleys.weather(massif(valleys.samples, mountainsSeed))))
	rubble := shedTalus(l, mountainsSeed.fork(1))
	mantle := l.blurred(2).resampled(runnels.samples)
	l = l.resampled(runnels.samples)
	stratify(l, mountainsSeed.fork(2))
	l = runnels.weather(l)
	bury(l, mantle, rubble.blurred(1).resampled(l.n))
	fitRelief(l.h, mountainsRelief)
	return l.resampled(size).h
}
