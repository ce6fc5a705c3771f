package governor

import "slices"

// A window ends at whichever of these comes first. A slow GPU thus needs only two frames to be noticed.
const (
	windowFrames  = 16
	windowSeconds = 0.25
)

// window collects the frames that one decision rests on. Times are in seconds.
type window struct {
	intervals, gpuTimes []float64 // sorted
	unpaced             bool      // some interval is only a guess
}

func (w *window) add(interval, gpuTime float64, paced bool) {
	w.intervals, w.unpaced = append(w.intervals, interval), w.unpaced || !paced
	slices.Sort(w.intervals)
	if gpuTime > 0 {
		w.gpuTimes = append(w.gpuTimes, gpuTime)
		slices.Sort(w.gpuTimes)
	}
}

func (w *window) reset() { *w = window{intervals: w.intervals[:0], gpuTimes: w.gpuTimes[:0]} }

func (w *window) full() bool { return len(w.intervals) == windowFrames || w.seconds() >= windowSeconds }

// usual returns all intervals but the longest, whose frame may have compiled shaders or collected garbage.
func (w *window) usual() []float64 { return w.intervals[:len(w.intervals)-1] }

func (w *window) seconds() (sum float64) {
	for _, interval := range w.usual() {
		sum += interval
	}
	return sum
}

// pace is a mean, because a display rounds each interval to a whole number of its periods.
func (w *window) pace() float64 { return w.seconds() / float64(len(w.usual())) }

// gpuTime returns 0 if it is not known. One time alone could be of a frame that compiled shaders.
func (w *window) gpuTime() float64 {
	if len(w.gpuTimes) < 2 {
		return 0
	}
	return median(w.gpuTimes)
}

func median(sorted []float64) float64 { return sorted[(len(sorted)-1)/2] }
