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

func (r *Report) targets() (targets []Target) {
	for _, variant := range append([]string{""}, r.Variants...) {
		targets = append(targets, r.targetsOf(variant)...)
	}
	return targets
}

func (r *Report) targetsOf(variant string) (targets []Target) {
	const atLeast, atMost = true, false
	add := func(t Target) {
		t.Variant = variant
		t.Met = t.Value == t.Limit || (t.Value > t.Limit) == t.AtLeast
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
	addOverWorkloads("speed over hardware, geometric mean", geometricMean, atLeast, 2, r.against(Hardware, false, speedUp))
	addOverWorkloads("speed over hardware, least", minimum, atLeast, 1, r.against(Hardware, false, speedUp))
	addOverWorkloads("speed over static, geometric mean", geometricMean, atLeast, 5, r.against(Static, false, speedUp))
	addOverWorkloads("speed over static, least", minimum, atLeast, 5, r.against(Static, false, speedUp))
	addOverWorkloads("terrain triangles drawn over hardware's, geometric mean", geometricMean, atMost, 1.0/3,
		r.against(Hardware, true, func(r Result, e Entry) float64 { return float64(r.Scarp.Triangles) / float64(e.Triangles) }))
	addOverWorkloads("the same before single triangles are culled", geometricMean, atMost, 1.0/3,
		r.against(Hardware, true, func(r Result, e Entry) float64 { return float64(r.Emitted) / float64(e.Triangles) }))
	addOverWorkloads("tessellation, greatest median, ms", maximum, atMost, 0.3, func(r Result) (float64, bool) {
		i := slices.IndexFunc(r.Stages, func(s Stage) bool { return s.Name == "tessellate" })
		if i < 0 || r.Shaded {
			return 0, false
		}
		return r.Stages[i].Median, true
	})
	addOverWorkloads("shaded frame, greatest 99th percentile, ms", maximum, atMost, 16.7, func(r Result) (float64, bool) { return r.Frame.P99, r.Shaded })
	addOverWorkloads("shaded frame's CPU time, greatest median, ms", maximum, atMost, 1, func(r Result) (float64, bool) { return r.CPU.Median, r.Shaded })
	addOverWorkloads("shaded frame's GPU memory, greatest, MB", maximum, atMost, 384, func(r Result) (float64, bool) { return float64(r.Scarp.GPUBytes) / 1e6, r.Shaded })
	addOverWorkloads("allocations a frame, greatest median", maximum, atMost, 0, func(r Result) (float64, bool) { return float64(r.Allocations), true })
	if r.StartMS > 0 && variant == "" {
		start := Target{Name: "start to first picture, s", Value: r.StartMS / 1000, Limit: 1.5}
		if r.Software {
			start.Limit = 15
		}
		add(start)
	}
	for _, large := range r.Results {
		if small := r.result(large.TenfoldOf, variant); small != nil && large.Variant == variant {
			add(Target{Name: large.Name + " over " + small.Name + ", geometry", Value: large.Scarp.Geometry.Median / small.Scarp.Geometry.Median, Limit: 1.3})
			add(Target{Name: large.Name + " over " + small.Name + ", CPU", Value: large.CPU.Median / small.CPU.Median, Limit: 1.3})
		}
	}
	return targets
}
