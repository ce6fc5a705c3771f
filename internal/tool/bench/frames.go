package bench

import (
	"cmp"
	"slices"
	"time"

	"github.com/scarp3d/scarp/internal/tool/bench/player"
)

// On a GPU, a shaded flight is flown for several rounds if the first was short. A cut is a single frame, which one stall would spoil.
const (
	rounds     = 3
	shortRound = 3 * time.Second // of all the builds' timed frames
)

// FrameTimes is the cost of a build's whole frames, in milliseconds.
type FrameTimes struct {
	Median   float64   `json:"median_ms"`              // of the steady phase
	P99      float64   `json:"p99_ms"`                 // of the steady phase and the turn
	Turn     float64   `json:"turn_ms,omitempty"`      // the median
	Cut      float64   `json:"cut_ms,omitempty"`       // the first frame in the new place
	AfterCut float64   `json:"after_cut_ms,omitempty"` // the worst of the frames after it
	Wall     float64   `json:"wall_ms"`                // by the CPU's clock
	Work     float64   `json:"work_ms,omitempty"`      // on a software adapter, the steady phase's median CPU time over all threads
	Each     []float64 `json:"each_ms"`                // of all phases, in order
}

func (s script) frameTimes(frames []player.Frame, software bool) (t FrameTimes) {
	for _, frame := range frames {
		t.Each = append(t.Each, milliseconds(frame.Time))
	}
	t.Median, t.P99 = TimingOf(t.Each[:s.turn]).Median, TimingOf(t.Each[:s.cut]).P99
	t.Wall = timingOver(frames[:s.turn], func(f player.Frame) time.Duration { return f.Wall }).Median
	if software {
		t.Work = timingOver(frames[:s.turn], func(f player.Frame) time.Duration { return f.Work }).Median
	}
	if s.cut < len(frames) {
		t.Turn, t.Cut, t.AfterCut = TimingOf(t.Each[s.turn:s.cut]).Median, t.Each[s.cut], slices.Max(t.Each[s.cut+1:])
	}
	return t
}

// flyInTurns has each build fly the whole script with a new renderer, and returns their frames.
// They take turns, so that a drift in the machine's speed affects them alike: by frames on a software adapter, and else by flights.
func (r *runner) flyInTurns(builds []player.Build, mode player.Mode) (frames [][]player.Frame, err error) {
	takes := []player.Take{r.take(r.script.cameras, mode)}
	if r.software {
		takes[0].Cameras = nil
		for camera := range slices.Chunk(r.script.cameras, 1) {
			takes = append(takes, player.Take{Cameras: camera, Mode: mode})
		}
	}
	for _, build := range builds {
		if _, err := build.Load(r.setup); err != nil {
			return nil, err
		}
	}
	frames = make([][]player.Frame, len(builds))
	for _, take := range takes {
		for i, build := range builds {
			flown, err := build.Fly(take)
			if err != nil {
				return nil, err
			}
			frames[i] = append(frames[i], flown...)
		}
	}
	return frames, nil
}

// flyRounds is flyInTurns, with each frame taken from the round in which it had its median time.
func (r *runner) flyRounds(builds []player.Build, mode player.Mode) ([][]player.Frame, error) {
	frames, err := r.flyInTurns(builds, mode)
	var total time.Duration
	for _, frame := range slices.Concat(frames...) {
		total += frame.Time
	}
	if err != nil || r.software || !r.workload.Shaded || total > shortRound {
		return frames, err
	}
	all := [rounds][][]player.Frame{frames}
	for round := 1; round < rounds; round++ {
		all[round], err = r.flyInTurns(builds, mode)
		if err != nil {
			return nil, err
		}
	}
	for b := range frames {
		for i := range frames[b] {
			var same [rounds]player.Frame
			for round := range same {
				same[round] = all[round][b][i]
			}
			slices.SortFunc(same[:], func(a, b player.Frame) int { return cmp.Compare(a.Time, b.Time) })
			frames[b][i] = same[rounds/2]
		}
	}
	return frames, nil
}
