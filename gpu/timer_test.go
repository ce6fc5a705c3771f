package gpu

import "testing"

func TestTimer(t *testing.T) {
	device, scope := newScope(t)
	if !device.HasTimers() {
		scope.Timer()
		wantOneLine(t, scope.Err(), "timestamps")
		return
	}
	const workgroups = 60_000 // enough to span the coarse ticks of a browser's clock
	timer := scope.Timer()
	kernel, bindings, _ := newCounter(t, scope, workgroups)
	c := device.Begin()
	c.Mark(timer, "start")
	c.Dispatch(kernel, workgroups, bindings)
	c.Mark(timer, "work")
	c.Mark(timer, "nothing")
	must(t, c.Submit())
	spans, err := timer.Read()
	must(t, err)
	t.Log(spans)
	if len(spans) != 2 || spans[0].Name != "work" || spans[1].Name != "nothing" || spans[0].Time <= 0 || spans[1].Time < 0 {
		t.Errorf("the spans are %v", spans)
	}
	if spans, err := timer.Read(); err != nil || len(spans) != 0 {
		t.Errorf("a second read gives %v, %v", spans, err)
	}
}

func TestTimerTakesSteps(t *testing.T) {
	device, scope := newScope(t)
	if !device.HasTimers() {
		t.Skip("the adapter has no timestamps")
	}
	timer := scope.Timer()
	timer.Steps = true
	kernel, bindings, counter := newCounter(t, scope, 64)
	c := device.Begin()
	c.Mark(timer, "start")
	c.Clear(counter)
	c.Dispatch(kernel, 64, bindings)
	c.Mark(timer, "work")
	must(t, c.Submit())
	spans, err := timer.Read()
	must(t, err)
	if len(spans) != 1 || len(spans[0].Steps) != 2 || spans[0].Steps[0].Name != "clear" || spans[0].Steps[1].Time > spans[0].Time {
		t.Errorf("the spans are %+v", spans)
	}
}

func TestTimerPollsWithoutWaiting(t *testing.T) {
	device, scope := newScope(t)
	if !device.HasTimers() {
		t.Skip("the adapter has no timestamps")
	}
	const workgroups = 60_000 // enough to span the coarse ticks of a browser's clock
	timer := scope.Timer()
	kernel, bindings, _ := newCounter(t, scope, workgroups)
	for _, name := range []string{"first", "second"} {
		c := device.Begin()
		c.Mark(timer, "start")
		c.Dispatch(kernel, workgroups, bindings)
		c.Mark(timer, name)
		if !c.ReadTimerLater(timer) || c.ReadTimerLater(timer) || timer.Poll() != nil {
			t.Error("the marks were not sent exactly once, or arrived before they were submitted")
		}
		must(t, c.Submit())
		var spans []Span
		eventually(t, func() bool {
			spans = timer.Poll()
			return spans != nil
		})
		if len(spans) != 1 || spans[0].Name != name || spans[0].Time <= 0 || timer.Poll() != nil {
			t.Errorf("the spans are %v, or came twice", spans)
		}
	}
}
