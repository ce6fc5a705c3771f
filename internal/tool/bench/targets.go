package bench

import (
	"math"
	"slices"
)

// Target is a figure that Scarp aims at, and what was measured.
type Target struct {
	Name    string   `json:"name"`
	Variant string   `json:"variant,omitempty"`
	Value   float64  `json:"value"`
	AtLeast bool     `json:"at_least"` // Limit is a minimum, and otherwise a maximum
	Limit   float64  `json:"limit"`
	Met     bool     `json:"met"`
	Over    []string `json:"over,omitempty"` // the workloads of a mean or an extreme
}

const atLeast, atMost = true, false

func geometricMean(values []float64) float64 {
	var sum float64
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}

// metric returns a workload's value of some quantity, or false if it does not apply.
type metric func(Result) (float64, bool)

// against returns a metric that compares Scarp with a baseline, on the workloads where their errors match.
func (r *Report) against(contestant string, terrainOnly bool, ratio func(Result, Entry) float64) metric {
	return func(result Result) (float64, bool) {
		for _, e := range r.baselines(result) {
			if e.Contestant == contestant && result.isComparable(e) && (result.Terrain || !terrainOnly) {
				return ratio(result, e), true
			}
		}
		return 0, false
	}
}

func speedUp(r Result, e Entry) float64 { return e.Geometry.Median / r.Scarp.Geometry.Median }

// tessellationTime returns the metric of that stage's median, on bare terrain or on the other workloads.
func tessellationTime(bare bool) metric {
	return func(r Result) (float64, bool) {
		i := slices.IndexFunc(r.Stages, func(s Stage) bool { return s.Name == "tessellate" })
		if i < 0 || r.Bare != bare {
			return 0, false
		}
		return r.Stages[i].Median, true
	}
}

func (r *Report) targets() (targets []Target) {
	for _, variant := range append([]string{""}, r.Variants...) {
		targets = append(targets, r.targetsOf(variant)...)
	}
	return targets
}

func (r *Report) targetsOf(variant string) (targets []Target) {
	const rounding = 1e-9 // relative; a mean of logarithms is not exact
	add := func(t Target) {
		t.Variant = variant
		t.Met = math.Abs(t.Value-t.Limit) <= rounding*t.Limit || (t.Value > t.Limit) == t.AtLeast
		if t.Value >= 0 && !math.IsInf(t.Value, 0) {
			targets = append(targets, t)
		}
	}
	addOverWorkloads := func(name string, reduce func([]float64) float64, isMinimum bool, limit float64, of metric) {
		t := Target{Name: name, AtLeast: isMinimum, Limit: limit}
		var values []float64
		for _, result := range r.Results {
			if value, ok := of(result); ok && result.Variant == variant {
				values, t.Over = append(values, value), append(t.Over, result.Name)
			}
		}
		if values != nil {
			t.Value = reduce(values)
			add(t)
		}
	}
	minimum, maximum := slices.Min[[]float64], slices.Max[[]float64]
	overHardware := 3.0
	if slices.ContainsFunc(r.Results, func(r Result) bool { return r.Variant == variant && r.Plain }) {
		overHardware = 1.1
	}
	addOverWorkloads("speed over hardware, geometric mean", geometricMean, atLeast, overHardware, r.against(Hardware, false, speedUp))
	addOverWorkloads("speed over hardware, least", minimum, atLeast, 1, r.against(Hardware, false, speedUp))
	addOverWorkloads("speed over static, geometric mean", geometricMean, atLeast, 5, r.against(Static, false, speedUp))
	addOverWorkloads("speed over static, least", minimum, atLeast, 5, r.against(Static, false, speedUp))
	addOverWorkloads("terrain triangles drawn over hardware's, geometric mean", geometricMean, atMost, 1.0/3,
		r.against(Hardware, true, func(r Result, e Entry) float64 { return float64(r.Scarp.Triangles) / float64(e.Triangles) }))
	addOverWorkloads("the same before single triangles are culled", geometricMean, atMost, 1.0/3,
		r.against(Hardware, true, func(r Result, e Entry) float64 { return float64(r.Emitted) / float64(e.Triangles) }))
	addOverWorkloads("tessellation of bare terrain, greatest median, ms", maximum, atMost, 0.15, tessellationTime(true))
	addOverWorkloads("tessellation of the rest, greatest median, ms", maximum, atMost, 0.5, tessellationTime(false))
	addOverWorkloads("error bound over its setting, which the budget raises, greatest", maximum, atMost, 1,
		func(r Result) (float64, bool) { return r.BoundPx / r.Scarp.Setting.Size, r.BoundPx > 0 })
	addOverWorkloads("shaded frame, greatest 99th percentile, ms", maximum, atMost, 16.7, func(r Result) (float64, bool) { return r.Whole.P99, r.Shaded })
	addOverWorkloads("shaded frame's CPU time, greatest median, ms", maximum, atMost, 1, func(r Result) (float64, bool) { return r.CPU.Median, r.Shaded })
	addOverWorkloads("shaded frame's GPU memory, greatest, MB", maximum, atMost, 384, func(r Result) (float64, bool) { return float64(r.Scarp.GPUBytes) / 1e6, r.Shaded })
	addOverWorkloads("allocations a frame, greatest median", maximum, atMost, 0, func(r Result) (float64, bool) {
		return float64(r.Allocations), r.StreamOf == "" // loading pages allocates
	})
	if r.StartMS > 0 && variant == "" {
		start := Target{Name: "start to first picture, s", Value: r.StartMS / 1000, Limit: 1.5}
		if r.Software {
			start.Limit = 15
		}
		add(start)
	}
	for _, result := range r.Results {
		if result.Variant == variant {
			for _, t := range slices.Concat(r.scalingTargets(result), r.frameTargets(result), qualityTargets(result)) {
				add(t)
			}
		}
	}
	return targets
}

// target returns a target of one workload.
func (r Result) target(name string, value float64, isMinimum bool, limit float64) Target {
	return Target{Name: r.Name + name, Value: value, AtLeast: isMinimum, Limit: limit}
}

// scalingTargets compare a workload with one that has the same view of less content.
func (r *Report) scalingTargets(large Result) (targets []Target) {
	add := func(small *Result, what string, ratio float64) {
		targets = append(targets, large.target(" over "+small.Name+", "+what, ratio, atMost, 1.3))
	}
	if small := r.result(large.TenfoldOf, large.Variant); small != nil {
		add(small, "geometry", large.Scarp.Geometry.Median/small.Scarp.Geometry.Median)
		add(small, "CPU", large.CPU.Median/small.CPU.Median)
	}
	if whole := r.result(large.StreamOf, large.Variant); whole != nil {
		add(whole, "frame", large.Whole.Median/whole.Whole.Median)
		add(whole, "triangles", float64(large.Scarp.Triangles)/float64(whole.Scarp.Triangles))
	}
	return targets
}

// frameTargets are a workload's own, and those of a shaded one's whole frames.
func (r *Report) frameTargets(result Result) (targets []Target) {
	if result.GeometryMS > 0 && !r.Software {
		targets = append(targets, result.target(": geometry, ms", result.Scarp.Geometry.Median, atMost, result.GeometryMS))
	}
	if !result.Shaded {
		return targets
	}
	own := result.Whole
	if result.FrameMS > 0 && !r.Software {
		targets = append(targets, result.target(": frame, ms", own.Median, atMost, result.FrameMS))
	}
	if result.MemoryMB > 0 {
		targets = append(targets, result.target(": GPU memory, MB", float64(result.Scarp.GPUBytes)/1e6, atMost, result.MemoryMB))
	}
	targets = append(targets, result.target(": 99th percentile over median", own.P99/own.Median, atMost, 2))
	if result.Release == nil {
		return targets
	}
	release, speed := result.Release.Whole.Median, 2.0
	if r.Software || result.Forward {
		speed = 3
	}
	targets = append(targets, result.target(": speed over the release", release/own.Median, atLeast, speed))
	if own.Cut > 0 {
		targets = append(targets, result.target(": cut over the release's median", own.Cut/release, atMost, 1),
			result.target(": worst frame after the cut, over the same", own.AfterCut/release, atMost, 1))
	}
	return targets
}

// qualityTargets compare a workload's quality with the release's, each in the frame where it is worst.
func qualityTargets(result Result) []Target {
	if result.Quality == nil || result.Release == nil || result.Release.Quality == nil {
		return nil
	}
	own, release := result.Quality, result.Release.Quality
	worst := func(of func(FrameQuality) float64) (ratio float64) {
		const floor = 1e-6 // so that an exact frame of the release gives a finite ratio
		for i, frame := range own.Frames {
			ratio = max(ratio, of(frame)/max(of(release.Frames[i]), floor))
		}
		return ratio
	}
	const asSharp = 0.99 // any change of shading moves the gradient energy a little, either way
	return []Target{
		result.target(": RMS from the still, over the release's", worst(func(f FrameQuality) float64 { return f.RMS }), atMost, 1.1),
		result.target(": FLIP from the still, over the release's", worst(func(f FrameQuality) float64 { return f.FLIP }), atMost, 1.1),
		result.target(": flicker over the release's", worst(func(f FrameQuality) float64 { return f.Flicker }), atMost, 1),
		result.target(": stills' sharpness over the release's",
			min(own.OneSampleSharpness/release.OneSampleSharpness, own.StillSharpness/release.StillSharpness), atLeast, asSharp),
	}
}
