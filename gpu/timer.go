package gpu

import (
	"errors"
	"fmt"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

const (
	maxMarks  = 32
	tickBytes = 8
)

// Timer measures how long the GPU spends between marks in a recording.
type Timer struct {
	queries querySet
	ticks   *Buffer
	names   []string
}

// Span is the GPU time that led up to a mark.
type Span struct {
	Name string
	Time time.Duration
}

// HasTimers reports whether [Scope.Timer] works. Timestamps are optional in WebGPU.
func (d *Device) HasTimers() bool { return d.timestamps }

// Timer makes a timer.
func (s *Scope) Timer() *Timer {
	if !s.device.timestamps {
		s.Fail(errors.New("timer: the adapter has no timestamps"))
	}
	t := &Timer{ticks: s.buffer("timer", maxMarks*tickBytes, wgpu.BufferUsageQueryResolve|wgpu.BufferUsageCopySrc)}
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
	if len(t.names) == maxMarks {
		c.Fail(fmt.Errorf("timer: more than %d marks between reads", maxMarks))
		return
	}
	c.Fail(writeTimestamp(c.raw, t.queries, len(t.names)))
	t.names = append(t.names, name)
}

// Read waits for all submitted work, returns the spans marked since the last read, and forgets them.
func (t *Timer) Read() ([]Span, error) {
	names := t.names
	ticks, err := t.readTicks()
	if err != nil {
		return nil, err
	}
	var spans []Span
	for i := 1; i < len(ticks); i++ {
		spans = append(spans, Span{names[i], time.Duration(float64(ticks[i]-ticks[i-1]) * t.ticks.device.tick)})
	}
	return spans, nil
}

func (t *Timer) readTicks() ([]int64, error) {
	count := len(t.names)
	t.names = nil
	c := t.ticks.device.Begin()
	if count > 0 && c.outsidePass() {
		c.Fail(resolveQueries(c.raw, t.queries, count, t.ticks.raw))
	}
	if err := c.Submit(); err != nil {
		return nil, err
	}
	return ReadAs[int64](t.ticks, count)
}
