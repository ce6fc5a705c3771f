package gpu

import (
	"errors"
	"fmt"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

const (
	maxSpans  = 32
	maxMarks  = 256 // with the steps
	tickBytes = 8
)

// Timer measures how long the GPU spends between marks in a recording.
type Timer struct {
	// Steps has every dispatch, pass and copy timed too, up to about 200 of them. That adds a few microseconds to each.
	Steps bool

	queries querySet
	ticks   *Buffer
	marks   []mark
	spans   int // the marks that are not steps
}

type mark struct {
	name string
	step bool
}

// Span is the GPU time that led up to a mark.
type Span struct {
	Name  string
	Time  time.Duration
	Steps []Span // within it, if the timer takes steps
}

// HasTimers reports whether [Scope.Timer] works. Timestamps are optional in WebGPU, and only timers write them.
// On Metal, where they can hang, a device has none unless SCARP_TIMESTAMPS is 1. With 0, no desktop device has them.
func (d *Device) HasTimers() bool { return d.timestamps }

// Timer makes a timer.
func (s *Scope) Timer() *Timer {
	if !s.device.timestamps {
		s.Fail(errors.New("timer: the adapter has no timestamps"))
	}
	t := &Timer{marks: make([]mark, 0, maxMarks), ticks: s.buffer("timer", maxMarks*tickBytes, wgpu.BufferUsageQueryResolve|wgpu.BufferUsageCopySrc)}
	var ok bool
	if t.queries, ok = create(s, "timer", s.device.newQuerySet); ok && s.device.tick == 0 {
		s.Fail(t.calibrate())
	}
	if s.err != nil {
		return nil
	}
	return t
}

// Mark notes the time at this point of the recording. The first mark starts the clock, and each later one
// ends a span of that name. On a nil timer it does nothing.
func (c *Commands) Mark(t *Timer, name string) {
	if t == nil || !c.outsidePass() {
		return
	}
	if t.spans == maxSpans {
		c.Fail(fmt.Errorf("timer: more than %d marks between reads", maxSpans))
		return
	}
	c.mark(t, mark{name: name})
	if t.spans++; t.Steps {
		c.stepping = t
	}
}

// step ends a step of the timer that takes them, if there is one and it has room.
func (c *Commands) step(name string) {
	if t := c.stepping; t != nil && len(t.marks) < maxMarks-maxSpans && c.outsidePass() {
		c.mark(t, mark{name, true})
	}
}

func (c *Commands) mark(t *Timer, m mark) {
	c.Fail(c.writeTimestamp(t.queries, len(t.marks)))
	t.marks = append(t.marks, m)
}

// Forget drops the marks since the last read, so that a timer can run in every frame and be read after a few.
func (t *Timer) Forget() { t.marks, t.spans = t.marks[:0], 0 }

// Read waits for all submitted work, returns the spans marked since the last read, and forgets them.
func (t *Timer) Read() ([]Span, error) {
	marks := t.marks
	ticks, err := t.readTicks()
	if err != nil {
		return nil, err
	}
	between := func(from, to int) time.Duration {
		return time.Duration(float64(ticks[to]-ticks[from]) * t.ticks.device.tick)
	}
	var spans, steps []Span
	for start, i := 0, 1; i < len(ticks); i++ {
		if marks[i].step {
			steps = append(steps, Span{Name: marks[i].name, Time: between(i-1, i)})
		} else {
			spans, steps, start = append(spans, Span{marks[i].name, between(start, i), steps}), nil, i
		}
	}
	return spans, nil
}

func (t *Timer) readTicks() ([]int64, error) {
	count := len(t.marks)
	t.Forget()
	c := t.ticks.device.Begin()
	if count > 0 && c.outsidePass() {
		c.Fail(resolveQueries(&c.raw, t.queries, count, t.ticks.raw))
	}
	if err := c.Submit(); err != nil {
		return nil, err
	}
	return ReadAs[int64](t.ticks, count)
}
