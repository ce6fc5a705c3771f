//go:build linux && (amd64 || arm64)

package main

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/tool/bench"
)

const (
	finestPx, coarsestPx = 1, 256 // the range of an edge's length on screen
	bisections           = 5      // of an octave, which finds a size to within 2%
	trialFrames          = 8      // for a rough timing
	// A slow baseline is timed on fewer frames, so that the path takes about flightMS, but on no fewer than minFrames.
	flightMS, minFrames = 400, 32
)

// search finds the fastest setting at which a baseline's error is within that of a goal, which is Scarp's result.
type search struct {
	*harness
	goal  bench.Entry
	build func(*harness, bench.Setting) drawer
}

// coversEnough reports whether a baseline covers as much of the picture as Scarp, less 1% and two rows of pixels for silhouettes.
func (s *search) coversEnough(covered float64) bool {
	return covered >= s.goal.Covered-0.01-2/float64(s.Height)
}

// meetsGoal reports whether a setting is within the goal's error and has no holes.
func (s *search) meetsGoal(setting bench.Setting) bool {
	if s.failure() != nil {
		return false
	}
	d := s.build(s.harness, setting)
	defer d.release()
	samples, _ := s.sample(d)
	return s.coversEnough(s.Covered(samples)) && s.Within(samples, s.goal.ErrorPx)
}

// measure times a setting and measures its error.
func (s *search) measure(setting bench.Setting, frames int) (e bench.Entry) {
	d := s.build(s.harness, setting)
	defer d.release()
	if s.failure() != nil {
		return e
	}
	if frames > minFrames {
		rough, _ := s.time(d, trialFrames)
		frames = int(min(float64(frames), max(flightMS/rough.Median, minFrames)))
	}
	geometry, wall := s.time(d, frames)
	samples, triangles := s.sample(d)
	return bench.Entry{
		Setting: setting, Geometry: geometry, Frames: frames, WallMS: wall.Median, Triangles: triangles,
		ErrorPx: s.Error(samples), Covered: s.Covered(samples), GPUBytes: int64(d.bytes() + pixelBytes*s.Width*s.Height),
	}
}

// result measures the chosen setting and, if curves of time against error are wanted, the others.
func (s *search) result(chosen bench.Setting, reached bool, others []bench.Setting) bench.Entry {
	e := s.measure(chosen, s.Frames)
	e.GoalPx, e.Reached = s.goal.ErrorPx, reached
	if s.Curves {
		e.Curve = []bench.Point{{ErrorPx: e.ErrorPx, MS: e.Geometry.Median}}
		for _, setting := range others {
			if other := s.measure(setting, min(s.Frames, trialFrames)); s.coversEnough(other.Covered) {
				e.Curve = append(e.Curve, bench.Point{ErrorPx: other.ErrorPx, MS: other.Geometry.Median})
			}
		}
	}
	return e
}

// static measures the coarsest static mesh that meets the goal.
func (s *search) static() bench.Entry {
	s.build = newStatic
	settings := staticSettings(s.harness)
	chosen := slices.IndexFunc(settings, s.meetsGoal)
	reached := chosen >= 0
	if !reached {
		chosen = len(settings) - 1
	}
	var others []bench.Setting
	for _, step := range []int{-8, -4, -2, 3} {
		if i := chosen + step; i >= 0 && i < len(settings) {
			others = append(others, settings[i])
		}
	}
	return s.result(settings[chosen], reached, others)
}

// findCoarsest sets a setting's size to the largest that meets the goal. It reports false if none of at least minSize does.
func (s *search) findCoarsest(setting *bench.Setting, minSize float64) bool {
	meetsGoal := func(size float64) bool { at := *setting; at.Size = size; return s.meetsGoal(at) }
	good := setting.Size
	if meetsGoal(good) {
		for 2*good <= coarsestPx && meetsGoal(2*good) {
			good *= 2
		}
	} else {
		for found := false; !found; found = meetsGoal(good) {
			if good <= minSize {
				return false
			}
			good = max(good/2, minSize)
		}
	}
	for step := 1; step <= bisections; step++ {
		if size := good * math.Exp2(math.Exp2(float64(-step))); size <= coarsestPx && meetsGoal(size) {
			good = size
		}
	}
	setting.Size = good
	return true
}

// A choice returns the variants of a setting in one parameter other than its size.
type choice func(bench.Setting) []bench.Setting

// varying returns the choice that tries each of some values for a field.
func varying[T comparable](field func(*bench.Setting) *T, values ...T) choice {
	return func(from bench.Setting) (settings []bench.Setting) {
		for _, value := range values {
			if setting := from; *field(&setting) != value {
				*field(&setting) = value
				settings = append(settings, setting)
			}
		}
		return settings
	}
}

// hardwareChoices returns the most accurate setting and the choices to try from there, most influential first.
func (s *search) hardwareChoices() (first bench.Setting, choices []choice) {
	first = bench.Setting{Size: 8, Unit: "px edge"}
	mips := varying(func(s *bench.Setting) *bool { return &s.Mips }, true)
	if s.heightfield == nil {
		s.build = newHardwareMesh
		odd := varying(func(s *bench.Setting) *bool { return &s.Odd }, true)(first)
		return first, []choice{func(bench.Setting) []bench.Setting { return slices.Concat(odd, mips(odd[0]), mips(first)) }}
	}
	s.build, first.Patch, first.Cap, first.CubicPx = newHardwareTerrain, 32, 1.0/64, 1
	if s.Relief.Side > 0 {
		first.FadePx, first.Bare = s.goal.ErrorPx/2, 1
		choices = append(choices, mips,
			varying(func(s *bench.Setting) *float64 { return &s.Bare }, 1.5, 2, 4),
			varying(func(s *bench.Setting) *float64 { return &s.FadePx }, 2*first.FadePx, 4*first.FadePx, 8*first.FadePx))
	}
	return first, append(choices,
		varying(func(s *bench.Setting) *float64 { return &s.Cap }, 1.0/16, 0.125, 0.25, 0.5, 1, 2),
		varying(func(s *bench.Setting) *int { return &s.Patch }, 8, 16, 64),
		varying(func(s *bench.Setting) *float64 { return &s.CubicPx }, 8, 32, 128))
}

// hardware does a coordinate search over the choices. Each candidate gets its own coarsest size, and the fastest is kept.
func (s *search) hardware() bench.Entry {
	first, choices := s.hardwareChoices()
	var tried []bench.Attempt
	best := bench.Attempt{Setting: first, MS: math.Inf(1)}
	try := func(setting bench.Setting, minSize float64) {
		if !s.findCoarsest(&setting, minSize) {
			return
		}
		d := s.build(s.harness, setting)
		defer d.release()
		timing, _ := s.time(d, min(s.Frames, trialFrames))
		tried = append(tried, bench.Attempt{Setting: setting, MS: timing.Median})
		if timing.Median < best.MS {
			best = tried[len(tried)-1]
		}
	}
	try(first, finestPx)
	for _, choose := range choices {
		for _, setting := range choose(best.Setting) {
			minSize := float64(finestPx)
			if s.heightfield != nil && tried != nil { // half the edge is four times the triangles, which no choice makes up for
				minSize = max(minSize, best.Setting.Size/2)
			}
			try(setting, minSize)
		}
	}
	if tried == nil {
		best.Setting.Size = finestPx
	}
	var others []bench.Setting
	for _, factor := range []float64{0.6, 2, 4} {
		other := best.Setting
		other.Size *= factor
		if factor < 1 { // otherwise these limits would keep the error from falling
			other.Cap, other.CubicPx, other.FadePx = other.Cap/2, other.CubicPx/2, other.FadePx/2
		}
		others = append(others, other)
	}
	e := s.result(best.Setting, tried != nil, others)
	e.Tried = tried
	return e
}
