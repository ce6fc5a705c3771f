package display

import (
	"slices"
	"time"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/viewer/governor"
)

// frameTimer times frames on one device without waiting for them, for the governor and the figures.
// One frame's times are on their way at a time, and the frames in between are not timed.
type frameTimer struct {
	timer *gpu.Timer // nil until it is wanted, and if the adapter has no timestamps

	onItsWay bool
	quality  governor.Quality // of that frame, if it was moving

	// Of the last frame whose times have arrived.
	passes []Pass
	total  time.Duration // 0 once it has been taken
}

func (t *frameTimer) prepare(scope *gpu.Scope) {
	if t.timer == nil && scope.Device().HasTimers() {
		t.timer = scope.Timer()
	}
}

// poll takes any times that have arrived.
func (t *frameTimer) poll() {
	if !t.onItsWay {
		return
	}
	spans := t.timer.Poll()
	if spans == nil {
		return
	}
	t.onItsWay, t.passes, t.total = false, t.passes[:0], 0
	for _, span := range spans {
		took := max(span.Time, 0)
		i := slices.IndexFunc(t.passes, func(p Pass) bool { return p.Name == span.Name })
		if i < 0 {
			i, t.passes = len(t.passes), append(t.passes, Pass{Name: span.Name})
		}
		t.passes[i].MS += float64(took) / 1e6
		t.total += took
	}
}

// take returns the time of a moving frame of some quality, if a new one has arrived, and otherwise 0.
func (t *frameTimer) take(quality governor.Quality) (total time.Duration) {
	t.poll()
	if t.quality == quality {
		total = t.total
	}
	t.total = 0
	return total
}

// begin returns the timer for the next frame to mark, or nil if that cannot be timed.
func (t *frameTimer) begin() *gpu.Timer {
	t.poll()
	if t.timer == nil || t.onItsWay {
		return nil
	}
	t.timer.Forget() // the marks of a frame that failed
	return t.timer
}

// send follows a frame that marked the timer.
func (t *frameTimer) send(device *gpu.Device, quality governor.Quality) error {
	c := device.Begin()
	sent := c.ReadTimerLater(t.timer)
	err := c.Submit()
	t.onItsWay, t.quality, t.total = sent && err == nil, quality, 0
	return err
}
