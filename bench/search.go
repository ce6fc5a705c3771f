//go:build linux && (amd64 || arm64)

package main

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/tool/bench"
)

const (
	finestPx, coarsestPx = 1, 256 // of an edge
	bisections           = 5      // of an octave, so to 2%
	trialFrames          = 8
	// A slow baseline flies the path in fewer frames, to take about this long.
	flightMS, leastFrames = 400, 32
)

// search brings the baselines to a goal's error.
type search struct {
	*stage
	goal  bench.Entry
	build func(*stage, bench.Setting) drawer
}

// whole reports whether a baseline covers as much of the picture as Scarp, but for the outlines' share.
func (s *search) whole(covered float64) bool {
	return covered >= s.goal.Covered-0.01-2/float64(s.Height)
}

// reaches reports whether a setting has the goal's error, and no holes.
func (s *search) reaches(setting bench.Setting) bool {
	if s.failure() != nil {
		return false
	}
	d := s.build(s.stage, setting)
	defer d.release()
	samples, _ := s.sample(d)
	return s.whole(s.Covered(samples)) && s.Within(samples, s.goal.ErrorPx)
}

// measure times and judges a setting.
func (s *search) measure(setting bench.Setting, frames int) (e bench.Entry) {
	d := s.build(s.stage, setting)
	defer d.release()
	if s.failure() != nil {
		return e
	}
	if frames > leastFrames {
		rough, _ := s.time(d, trialFrames)
		frames = int(min(float64(frames), max(flightMS/rough.Median, leastFrames)))
	}
	geometry, wall := s.time(d, frames)
	samples, triangles := s.sample(d)
	return bench.Entry{
		Setting: setting, Geometry: geometry, Frames: frames, WallMS: wall.Median, Triangles: triangles,
		ErrorPx: s.Error(samples), Covered: s.Covered(samples), GPUBytes: int64(d.bytes() + pixelBytes*s.Width*s.Height),
	}
}

// finish measures the chosen setting, and for a chart some others.
func (s *search) finish(chosen bench.Setting, reached bool, others []bench.Setting) bench.Entry {
	e := s.measure(chosen, s.Frames)
	e.GoalPx, e.Reached = s.goal.ErrorPx, reached
	if s.Curves {
		e.Curve = []bench.Point{{ErrorPx: e.ErrorPx, MS: e.Geometry.Median}}
		for _, setting := range others {
			if other := s.measure(setting, min(s.Frames, trialFrames)); s.whole(other.Covered) {
				e.Curve = append(e.Curve, bench.Point{ErrorPx: other.ErrorPx, MS: other.Geometry.Median})
			}
		}
	}
	return e
}

func (s *search) static() bench.Entry {
	s.build = newStatic
	settings := staticSettings(s.stage)
	chosen := slices.IndexFunc(settings, s.reaches)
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
	return s.finish(settings[chosen], reached, others)
}

// coarsest changes a setting's size to the greatest that reaches the goal, and reports whether any does from a least one up.
func (s *search) coarsest(setting *bench.Setting, least float64) bool {
	reaches := func(size float64) bool { at := *setting; at.Size = size; return s.reaches(at) }
	good := setting.Size
	if reaches(good) {
		for 2*good <= coarsestPx && reaches(2*good) {
			good *= 2
		}
	} else {
		for found := false; !found; found = reaches(good) {
			if good <= least {
				return false
			}
			good = max(good/2, least)
		}
	}
	for step := 1; step <= bisections; step++ {
		if size := good * math.Exp2(math.Exp2(float64(-step))); size <= coarsestPx && reaches(size) {
			good = size
		}
	}
	setting.Size = good
	return true
}

// A choice lists the other ways to set one thing about a setting, besides its size.
type choice func(bench.Setting) []bench.Setting

func among[T comparable](field func(*bench.Setting) *T, values ...T) choice {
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

// hardwareChoices returns the most faithful setting, and what may be tried from there, with what matters most first.
func (s *search) hardwareChoices() (first bench.Setting, choices []choice) {
	first = bench.Setting{Size: 8, Unit: "px edge"}
	mips := among(func(s *bench.Setting) *bool { return &s.Mips }, true)
	if s.ground == nil {
		s.build = newHardwareMesh
		odd := among(func(s *bench.Setting) *bool { return &s.Odd }, true)(first)
		return first, []choice{func(bench.Setting) []bench.Setting { return slices.Concat(odd, mips(odd[0]), mips(first)) }}
	}
	s.build, first.Patch, first.Cap, first.CubicPx = newHardwareTerrain, 32, 1.0/64, 1
	if s.Relief.Side > 0 {
		first.FadePx, first.Bare = s.goal.ErrorPx/2, 1
		choices = append(choices, mips,
			among(func(s *bench.Setting) *float64 { return &s.Bare }, 1.5, 2, 4),
			among(func(s *bench.Setting) *float64 { return &s.FadePx }, 2*first.FadePx, 4*first.FadePx, 8*first.FadePx))
	}
	return first, append(choices,
		among(func(s *bench.Setting) *float64 { return &s.Cap }, 1.0/16, 0.125, 0.25, 0.5, 1, 2),
		among(func(s *bench.Setting) *int { return &s.Patch }, 8, 16, 64),
		among(func(s *bench.Setting) *float64 { return &s.CubicPx }, 8, 32, 128))
}

// hardware takes the choices in turn. Each candidate gets its own coarsest size, and the fastest stays.
func (s *search) hardware() bench.Entry {
	first, choices := s.hardwareChoices()
	var tried []bench.Attempt
	best := bench.Attempt{Setting: first, MS: math.Inf(1)}
	try := func(setting bench.Setting, least float64) {
		if !s.coarsest(&setting, least) {
			return
		}
		d := s.build(s.stage, setting)
		defer d.release()
		timing, _ := s.time(d, min(s.Frames, trialFrames))
		if tried = append(tried, bench.Attempt{Setting: setting, MS: timing.Median}); timing.Median < best.MS {
			best = tried[len(tried)-1]
		}
	}
	try(first, finestPx)
	for _, choose := range choices {
		for _, setting := range choose(best.Setting) {
			least := float64(finestPx)
			if s.ground != nil && tried != nil { // half the edge is four times the triangles, which no choice makes up for
				least = max(least, best.Setting.Size/2)
			}
			try(setting, least)
		}
	}
	if tried == nil {
		best.Setting.Size = finestPx
	}
	var others []bench.Setting
	for _, times := range []float64{0.6, 2, 4} {
		other := best.Setting
		if other.Size *= times; times < 1 { // or else they would hold the error where it is
			other.Cap, other.CubicPx, other.FadePx = other.Cap/2, other.CubicPx/2, other.FadePx/2
		}
		others = append(others, other)
	}
	e := s.finish(best.Setting, tried != nil, others)
	e.Tried = tried
	return e
}
