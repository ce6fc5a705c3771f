//go:build !js

package gpu

import "testing"

func TestReadbackDoesNotAllocate(t *testing.T) {
	device, scope := newScope(t)
	word, r := scope.Buffer("word", 4, Storage), scope.Readback("word", 4)
	var timer *Timer
	if device.HasTimers() {
		timer = scope.Timer()
	}
	must(t, scope.Err())
	allocations := testing.AllocsPerRun(50, func() {
		c := *device.Begin()
		c.Mark(timer, "start")
		c.ReadLater(r, word, 0)
		c.Mark(timer, "copy")
		if timer != nil {
			timer.Poll()
			c.ReadTimerLater(timer)
		}
		must(t, c.Submit())
	})
	if _, serial := r.Poll(); allocations != 0 || serial == 0 {
		t.Errorf("%v allocations a frame, and copy %d has arrived", allocations, serial)
	}
}
