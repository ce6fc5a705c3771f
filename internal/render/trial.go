package render

import "time"

// trial is the policy by which the faster rasteriser is found. It knows nothing of the GPU.
//
// A round times three consecutive frames, drawn by the incumbent, the challenger and the incumbent again. The challenger
// wins it by beating both, so a view that is getting cheaper or dearer does not favour it. A trial is the best of three rounds,
// which forgives the challenger one round in which it compiled shaders or grew buffers.
//
// The zero value starts with the compute rasteriser.
type trial struct {
	hardware bool // the incumbent

	step         int // frames of the round that have been drawn; at roundFrames its times are awaited
	idle         int // frames since the last round
	wins, losses int // of the challenger, in this trial
	phase        trialPhase
	workload     workload // at the last round
}

// trialPhase decides when the next round is due.
type trialPhase int

const (
	starting   trialPhase = iota // the challenger has not lost a round lately
	contesting                   // it has, and the trial goes on
	decided
)

const (
	roundFrames = 3
	roundsToWin = 2
	// winningRatio is the share of the incumbent's time that the challenger must stay under, so that noise does not swap them.
	winningRatio = 0.9

	// Frames between rounds.
	settleFrames = 16   // for caches and buffers to reach their steady state
	lossFrames   = 128  // so that a slower challenger draws under 1% of frames, and stays out of the 99th percentile
	repeatFrames = 4096 // about a minute, in which the camera may have found another kind of view
)

// workload is quantities that the rasterisers' times depend on.
type workload [4]float64

// resembles reports whether no quantity has doubled or halved.
func (w workload) resembles(other workload) bool {
	for i := range w {
		if max(w[i], other[i]) > 2*min(w[i], other[i]) {
			return false
		}
	}
	return true
}

// next returns the rasteriser for a moving frame, and whether to time it. After a round's last frame, call finish or abandon.
func (t *trial) next(w workload) (hardware, timed bool) {
	switch {
	case t.awaitsTimes():
		return t.hardware, false
	case t.step == 0:
		t.idle++
		if !t.roundIsDue(w) {
			return t.hardware, false
		}
		if !w.resembles(t.workload) {
			t.wins, t.losses = 0, 0
		}
		t.workload, t.idle = w, 0
	}
	t.step++
	return t.hardware != (t.step == 2), true
}

func (t *trial) roundIsDue(w workload) bool {
	switch {
	case t.phase == starting:
		return t.idle > settleFrames
	case t.phase == decided && w.resembles(t.workload):
		return t.idle > repeatFrames
	}
	return t.idle > lossFrames
}

func (t *trial) inRound() bool     { return t.step > 0 }
func (t *trial) awaitsTimes() bool { return t.step == roundFrames }

// finish ends a round, given the times of its frames.
func (t *trial) finish(times [roundFrames]time.Duration) {
	t.step = 0
	if times[1] > 0 && float64(times[1]) < winningRatio*float64(min(times[0], times[2])) {
		t.wins, t.phase = t.wins+1, starting
	} else {
		t.losses, t.phase = t.losses+1, contesting
	}
	if max(t.wins, t.losses) == roundsToWin {
		t.hardware = t.hardware != (t.wins == roundsToWin)
		t.wins, t.losses, t.phase = 0, 0, decided
	}
}

// abandon ends a round whose frames cannot be compared, or whose times are lost.
func (t *trial) abandon() {
	switch {
	case t.step > 1: // the challenger has drawn
		t.phase = contesting
	case t.step == 1:
		t.phase = starting
	}
	t.step = 0
}
