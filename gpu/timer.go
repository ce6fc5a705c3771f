package gpu

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

const (
	maxSpans       = 32  // calls of Commands.Mark between two reads
	maxMarks       = 256 // timestamps between two reads, including those of steps
	timestampBytes = 8
)

// Timer measures how long the GPU spends between marks in a recording.
type Timer struct {
	// Steps also times every dispatch, render pass and copy, up to about 200 of them. That adds a few microseconds to each.
	Steps bool

	device   *Device
	queries  driver.QuerySet
	period   float64 // nanoseconds a tick
	resolved *Buffer // the timestamps, for reading back
	marks    []mark
	spans    int // how many of the marks are not steps

	later pendingRead
}

// pendingRead is a timer's read that does not wait. One is on its way at a time.
type pendingRead struct {
	readback *Readback
	serial   int // of the copy that Poll has yet to return, or 0
	marks    []mark
	ticks    []int64
	spans    []Span
}

// mark describes one timestamp.
type mark struct {
	name   string
	isStep bool
	clock  time.Time // by the CPU, where that stands in for the timestamp
}

// Span is the GPU time from one mark to the next. It has the name of the later mark.
type Span struct {
	Name  string
	Time  time.Duration
	Steps []Span // the commands within the span, if Timer.Steps is set
}

// HasTimers reports whether [Scope.Timer] works. Timestamps are optional in WebGPU, and only timers write them.
// On Metal, where they can hang, a device has none unless SCARP_TIMESTAMPS is 1. With 0, no desktop device has them.
func (d *Device) HasTimers() bool { return d.raw.HasTimestamps() }

// Timer makes a timer. Natively, a device's first takes 0.1 s to measure the length of the GPU's tick.
func (s *Scope) Timer() *Timer {
	t := s.TickTimer()
	if t != nil && s.device.timestampPeriod == 0 {
		s.device.timestampPeriod, s.err = t.measurePeriod()
	}
	if s.err != nil {
		return nil
	}
	t.period = s.device.timestampPeriod
	return t
}

// TickTimer makes a timer that counts a tick of the GPU's clock as a nanosecond, whatever its length.
// Its spans can only be compared with each other, but making it does not wait for the GPU.
func (s *Scope) TickTimer() *Timer {
	if !s.device.HasTimers() {
		s.Fail(errors.New("timer: the adapter has no timestamps"))
	}
	resolved := s.buffer("timer", maxMarks*timestampBytes, driver.BufferQueryResolve|driver.BufferCopySrc)
	readback := s.readback("timer", maxMarks*timestampBytes, 1)
	if s.err != nil {
		return nil
	}
	queries, err := s.device.raw.NewQuerySet(maxMarks)
	if !s.own("timer", queries, err) {
		return nil
	}
	s.device.madeTimer = true
	return &Timer{
		device: s.device, queries: queries, period: 1, resolved: resolved, marks: make([]mark, 0, maxMarks),
		later: pendingRead{readback: readback, marks: make([]mark, 0, maxMarks), ticks: make([]int64, maxMarks), spans: make([]Span, 0, maxSpans)},
	}
}

// measurePeriod returns the length of a tick in nanoseconds. Where the driver does not know it,
// it compares two timestamps with the wall clock.
func (t *Timer) measurePeriod() (float64, error) {
	if driver.TimestampsAreNanoseconds || t.usesCPUClock() {
		return 1, nil
	}
	const interval = 100 * time.Millisecond // much longer than the jitter of a submission
	var wall [2]time.Time
	for i := range wall {
		if err := t.device.Wait(); err != nil {
			return 0, err
		}
		time.Sleep(interval * time.Duration(i))
		c := t.device.Begin()
		c.Mark(t, "")
		if err := errors.Join(c.Submit(), t.device.Wait()); err != nil {
			return 0, err
		}
		wall[i] = time.Now()
	}
	ticks, err := t.readTicks()
	if err != nil {
		return 0, err
	}
	return float64(wall[1].Sub(wall[0])) / float64(max(ticks[1]-ticks[0], 1)), nil
}

// Mark records the time at this point of the recording. The first mark starts the clock, and each later one
// ends a span of that name. On a nil timer it does nothing.
func (c *Commands) Mark(t *Timer, name string) {
	if t == nil || !c.prepareEncoder() {
		return
	}
	if t.spans == maxSpans {
		c.Fail(fmt.Errorf("timer: more than %d marks between reads", maxSpans))
		return
	}
	c.writeMark(t, mark{name: name})
	t.spans++
	if t.Steps {
		c.stepTimer = t
	}
}

// markStep writes a timestamp after a command, if a timer has Steps set. It leaves capacity for that timer's spans.
func (c *Commands) markStep(name string) {
	if t := c.stepTimer; t != nil && len(t.marks) < maxMarks-maxSpans && c.prepareEncoder() {
		c.writeMark(t, mark{name: name, isStep: true})
	}
}

func (c *Commands) writeMark(t *Timer, m mark) {
	if t.usesCPUClock() {
		c.Flush()
		c.Fail(t.device.Wait())
		m.clock = time.Now()
	} else {
		c.Fail(c.encoder.WriteTimestamp(t.queries, len(t.marks)))
	}
	t.marks = append(t.marks, m)
}

// usesCPUClock is true of a native software adapter, where a mark waits for the work before it.
// Mesa's writes a timestamp only after the next dispatch, which would count that in the wrong span.
func (t *Timer) usesCPUClock() bool { return t.device.Info().Software && runtime.GOOS != "js" }

// Forget drops the marks since the last read, so that a timer can run in every frame and be read after a few.
func (t *Timer) Forget() { t.marks, t.spans = t.marks[:0], 0 }

// Read waits for all submitted work, returns the spans marked since the last read, and forgets them.
func (t *Timer) Read() ([]Span, error) {
	marks := t.marks
	ticks, err := t.readTicks()
	if err != nil {
		return nil, err
	}
	return t.appendSpans(nil, marks, ticks), nil
}

// ReadTimerLater sends the marks since the last read on their way to [Timer.Poll], and forgets them. It reports false,
// and only forgets them, if there are none or the GPU has not finished with the last ones sent. Natively it does not allocate.
func (c *Commands) ReadTimerLater(t *Timer) bool {
	marks := t.marks
	t.Forget()
	if len(marks) == 0 || t.later.readback.freeSlot() == nil || !c.prepareEncoder() {
		return false
	}
	if !t.usesCPUClock() {
		c.Fail(c.encoder.ResolveQueries(t.resolved.raw, t.queries, len(marks)))
	}
	t.later.marks = append(t.later.marks[:0], marks...)
	t.later.serial = c.ReadLater(t.later.readback, t.resolved, 0)
	return t.later.serial != 0
}

// Poll returns the spans of the last [Commands.ReadTimerLater] that reported true, once, when they have arrived. Otherwise
// it returns nil. It does not wait. The spans are valid until the next Poll.
func (t *Timer) Poll() []Span {
	later := &t.later
	data, serial := later.readback.Poll()
	if later.serial == 0 || serial != later.serial {
		return nil
	}
	later.serial = 0
	ticks := later.ticks[:len(later.marks)]
	if t.usesCPUClock() {
		copyClocks(ticks, later.marks)
	} else {
		copy(Bytes(ticks), data)
	}
	later.spans = t.appendSpans(later.spans[:0], later.marks, ticks)
	return later.spans
}

func copyClocks(ticks []int64, marks []mark) {
	for i, m := range marks {
		ticks[i] = int64(m.clock.Sub(marks[0].clock))
	}
}

// appendSpans appends the spans between marks, given their timestamps.
func (t *Timer) appendSpans(spans []Span, marks []mark, ticks []int64) []Span {
	between := func(from, to int) time.Duration {
		return time.Duration(float64(ticks[to]-ticks[from]) * t.period)
	}
	var steps []Span
	for start, i := 0, 1; i < len(ticks); i++ {
		if marks[i].isStep {
			steps = append(steps, Span{Name: marks[i].name, Time: between(i-1, i)})
		} else {
			spans, steps, start = append(spans, Span{marks[i].name, between(start, i), steps}), nil, i
		}
	}
	return spans
}

func (t *Timer) readTicks() ([]int64, error) {
	marks, count := t.marks, len(t.marks)
	t.Forget()
	if t.usesCPUClock() {
		ticks := make([]int64, count)
		copyClocks(ticks, marks)
		return ticks, t.device.Wait()
	}
	c := t.device.Begin()
	if count > 0 && c.prepareEncoder() {
		c.Fail(c.encoder.ResolveQueries(t.resolved.raw, t.queries, count))
	}
	if err := c.Submit(); err != nil {
		return nil, err
	}
	return ReadAs[int64](t.resolved, count)
}
