package render

import (
	"math/rand/v2"
	"testing"
	"time"
)

// trialRig runs a trial on invented times, which arrive three frames late.
type trialRig struct {
	trial
	load workload
	cost func(frame int, hardware bool) float64 // ms

	frame, arrival int
	times          [roundFrames]time.Duration
}

// run draws frames, and counts those that were timed, and those that the hardware drew.
func (r *trialRig) run(frames int) (timedFrames, hardwareFrames int) {
	for range frames {
		r.frame++
		if r.awaitsTimes() && r.frame >= r.arrival {
			r.finish(r.times)
		}
		hardware, timed := r.next(r.load)
		if hardware {
			hardwareFrames++
		}
		if timed {
			timedFrames++
			r.times[r.step-1], r.arrival = time.Duration(r.cost(r.frame, hardware)*1e6), r.frame+3
		}
	}
	return timedFrames, hardwareFrames
}

func costs(compute, hardware float64) func(int, bool) float64 {
	return func(_ int, isHardware bool) float64 {
		if isHardware {
			return hardware
		}
		return compute
	}
}

func TestASlowerChallengerStaysOutOfThe99thPercentile(t *testing.T) {
	r := trialRig{cost: costs(1, 3)}
	if timed, hardware := r.run(repeatFrames); timed != 2*roundFrames || hardware != 2 || r.hardware {
		t.Errorf("%d frames were timed, and the hardware drew %d", timed, hardware)
	}
	var drawn int
	const frames = 10_000
	for i := range frames { // a workload that never stays the same, and rounds that are often cut short
		r.load[0] = float64(int(1) << (2 * (i / 50 % 8)))
		_, hardware := r.run(1)
		drawn += hardware
		if i%7 == 0 {
			r.abandon()
		}
	}
	if drawn == 0 || drawn >= frames/100 {
		t.Errorf("the hardware drew %d of %d frames", drawn, frames)
	}
}

func TestAFasterChallengerTakesOverSoon(t *testing.T) {
	r := trialRig{cost: costs(3, 2)}
	if timed, _ := r.run(3 * settleFrames); !r.hardware || timed != 2*roundFrames {
		t.Errorf("after %d timed frames: %+v", timed, r.trial)
	}
	if timed, hardware := r.run(1000); timed != 0 || hardware != 1000 {
		t.Errorf("then %d frames were timed, and the hardware drew %d", timed, hardware)
	}
}

func TestAChallengerIsForgivenItsFirstFrame(t *testing.T) {
	compiled := false
	r := trialRig{cost: func(frame int, hardware bool) float64 {
		if hardware && !compiled {
			compiled = true
			return 500
		}
		return costs(3, 2)(frame, hardware)
	}}
	r.run(2 * lossFrames)
	if !r.hardware {
		t.Errorf("the faster rasteriser lost: %+v", r.trial)
	}
}

func TestEqualRasterisersAreNotSwapped(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, cost := range map[string]func(int, bool) float64{
		"a view that gets cheaper": func(frame int, _ bool) float64 { return float64(int(1) << (30 - frame%30)) },
		"noise":                    func(int, bool) float64 { return 1 + 0.1*random.Float64() },
		"a clock too coarse":       costs(0.1, 0),
	} {
		r := trialRig{cost: cost}
		if _, hardware := r.run(5 * repeatFrames); hardware > 15 {
			t.Errorf("with %s, the hardware drew %d frames", name, hardware)
		}
	}
}

func TestATrialIsRepeated(t *testing.T) {
	r := trialRig{cost: costs(1, 3), load: workload{1000}}
	r.run(500)
	r.cost, r.load = costs(3, 1), workload{1500}
	if timed, _ := r.run(500); timed != 0 {
		t.Errorf("a small change had %d frames timed", timed)
	}
	r.load = workload{3000}
	r.run(2 * settleFrames)
	if !r.hardware {
		t.Error("a large change did not lead to a new choice")
	}
	r.cost = costs(1, 3)
	r.run(repeatFrames + lossFrames)
	if r.hardware {
		t.Error("the choice is never checked again")
	}
}
