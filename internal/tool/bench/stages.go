package bench

import (
	"fmt"
	"slices"
	"time"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/bench/player"
)

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// timingOver summarises one of the times of some frames.
func timingOver(frames []player.Frame, of func(player.Frame) time.Duration) Timing {
	times := make([]float64, len(frames))
	for i, frame := range frames {
		times[i] = milliseconds(of(frame))
	}
	return TimingOf(times)
}

func wholeTime(f player.Frame) time.Duration { return f.Time }

// spansOf returns a frame's spans. Without timestamps, the whole frame is one span.
func spansOf(f player.Frame) []gpu.Span {
	if f.Spans == nil {
		return []gpu.Span{{Name: "frame", Time: f.Time}}
	}
	return f.Spans
}

// geometryTiming summarises the time to tessellate, cull and draw, which is the work that the baselines do.
// Where only positions are drawn, every span counts unless it is known to be shading.
func geometryTiming(frames []player.Frame, shaded bool) Timing {
	return timingOver(frames, func(f player.Frame) (sum time.Duration) {
		for _, span := range spansOf(f) {
			if slices.Contains([]string{"tessellate", "geometry", "frame"}, span.Name) || (!shaded && span.Name != "shade" && span.Name != "display") {
				sum += span.Time
			}
		}
		return sum
	})
}

// stageTimes accumulates GPU times by span name and by frame.
type stageTimes struct {
	frames int
	names  []string    // in order of first appearance
	times  [][]float64 // milliseconds, by name and then by frame
}

func (t *stageTimes) add(name string, frame int, d time.Duration) {
	if !slices.Contains(t.names, name) {
		t.names, t.times = append(t.names, name), append(t.times, make([]float64, t.frames))
	}
	t.times[slices.Index(t.names, name)][frame] += milliseconds(d)
}

func (t *stageTimes) timings(steady int) (stages []Stage) {
	for i, name := range t.names {
		stages = append(stages, Stage{name, TimingOf(t.times[i][:steady]), t.times[i]})
	}
	return stages
}

func stagesOf(frames []player.Frame, steady int) []Stage {
	stages := stageTimes{frames: len(frames)}
	for i, frame := range frames {
		for _, span := range spansOf(frame) {
			stages.add(span.Name, i, span.Time)
		}
	}
	return stages.timings(steady)
}

func stepsOf(frames []player.Frame, steady int) []Stage {
	steps := stageTimes{frames: len(frames)}
	for i, frame := range frames {
		for _, span := range frame.Spans {
			seen := map[string]int{}
			for _, step := range span.Steps {
				seen[step.Name]++
				steps.add(fmt.Sprintf("%s/%s %d", span.Name, step.Name, seen[step.Name]), i, step.Time)
			}
		}
	}
	return steps.timings(steady)
}
