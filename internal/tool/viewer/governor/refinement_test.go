package governor

import (
	"testing"
	"time"
)

func TestRefinementEnds(t *testing.T) {
	const leastFrames = 3
	for _, c := range []struct {
		name         string
		frame        time.Duration
		needed, want int
		limited      bool
	}{
		{"a GPU", 10 * time.Millisecond, 18, 18, true},
		{"a GPU with many samples", 30 * time.Millisecond, 258, 258, true},
		{"a software adapter", 700 * time.Millisecond, 18, 5, true},
		{"a very slow one", time.Minute, 18, leastFrames, true},
		{"no limit", time.Minute, 18, 18, false},
		{"a data view", time.Millisecond, 0, 0, true},
	} {
		var r Refinement
		r.Restart(time.Time{}, c.needed == 0, false, leastFrames)
		frames := 0
		for _, wanted := r.Next(); wanted; _, wanted = r.Next() {
			frames++
			r.Refined(c.frame, frames == c.needed, c.limited)
		}
		if frames != c.want || frames > 0 && r.Owed() != 0 {
			t.Errorf("%s draws %d frames, want %d", c.name, frames, c.want)
		}
	}
}

func TestRefinementWaitsForAPause(t *testing.T) {
	now := time.Unix(1000, 0)
	for slow, want := range map[bool]time.Duration{false: restDelay, true: slowRestDelay} {
		var r Refinement
		r.Restart(now, false, slow, 0)
		if due, wanted := r.Next(); !wanted || due.Sub(now) != want {
			t.Errorf("on a slow GPU (%t) it is due after %v", slow, due.Sub(now))
		}
	}
}
