// Package governor holds the display's frame rate while a view moves, by lowering first the render scale and then the
// tessellation's detail. It is only the controller: it is told how long frames took, and has no clock and no GPU.
//
// No platform tells a program's true refresh rate, with its power saving and its several monitors, so the governor
// assumes 60 Hz and learns otherwise. The display is faster if frames come faster. It is slower if frames come late
// although the GPU is mostly idle, or although their work has been halved.
//
// Without timestamps, a frame that is on time does not show how much time it had to spare. The governor then
// tries the next better quality, and waits twice as long before each further try that follows a failure.
package governor

import "time"

// Frame is the measurements of a moving frame.
type Frame struct {
	// Interval runs from the frame's start to the next one's, or for the Last to when the GPU had finished it.
	Interval time.Duration
	// Last says that no frame followed at once.
	Last bool
	// GPU is the GPU's time for a recent frame of the present quality, or 0 if no new one is known.
	GPU time.Duration
}

// Refresh periods, in seconds.
const (
	usualPeriod    = 1.0 / 60
	shortestPeriod = 1.0 / 240 // so that a window that is not tied to the display has some aim
	longestPeriod  = 1.0 / 8   // a browser can hold frames for 100 ms; anything slower is the adapter's doing
	slowDisplay    = 1.0 / 48  // a longer period may be a passing load, so it does not justify more than the scene's own scale
)

// GPU times, as shares of the period. The gap between the first two is wider than the noise, so neither undoes the other.
const (
	busyShare = 0.9 // above it, quality is lowered
	aimShare  = 0.8 // quality is lowered to it, and raised only if it will stay under it
	idleShare = 0.5 // under it, the GPU cannot be why frames are late
)

const (
	lateRatio    = 1.08 // of the pace to the period: over one missed refresh in a window, besides its longest frame
	lateOnTry    = 1.04 // the same while a better quality is on trial, so that one at the margin is refused
	clearlyLess  = 0.9  // a ratio of times that is not noise
	stallPeriods = 5    // an interval this long is late, whatever the queue held

	queueFrames    = 3 // a swap chain takes this many at any rate, before it holds a program to the display's
	framesInFlight = 2 // their intervals still show the quality before a change

	// Under this scale the picture is soft enough that 60 Hz is the better bargain on a faster display.
	fastDisplayScale = 0.5
	halvingLevels    = levelsPerHalving / 2 // that halve the pixels

	// Seconds of motion without a late window, before a better quality is tried.
	leastPatience = 0.5
	mostPatience  = 30.0
)

// Governor chooses the quality of moving frames. Make one with [New].
type Governor struct {
	ladder ladder
	level  int
	period float64 // of the display, in seconds

	window window
	run    int // frames since the last pause
	skip   int // frames to ignore

	rose           bool    // the last change was to a better quality
	calm, patience float64 // seconds on time at this level, and those needed to try a level that has failed
	descent        descent
}

// descent is the last level at which lowering the quality was seen to help, while frames stay late. Its pace is 0 if there is none.
type descent struct {
	level int
	pace  float64
}

// New returns a governor that starts from a render scale.
func New(scale float64) *Governor {
	return &Governor{ladder: newLadder(scale), period: usualPeriod, patience: leastPatience}
}

// Start returns the scale that the governor started from.
func (g *Governor) Start() float64 { return g.ladder.startScale }

// Quality returns the quality for the next moving frame.
func (g *Governor) Quality() Quality { return g.ladder.quality(g.level) }

// Observe takes a frame that was drawn at [Governor.Quality], and may change that.
func (g *Governor) Observe(f Frame) {
	g.run++
	interval, paced := f.Interval.Seconds(), g.run > queueFrames && !f.Last
	if f.Last {
		g.run = 0
	}
	if g.skip > 0 {
		g.skip--
		return
	}
	if !paced && interval < stallPeriods*max(g.period, usualPeriod) {
		interval = g.period
	}
	g.window.add(interval, f.GPU.Seconds(), paced)
	if g.window.full() {
		g.decide()
		g.window.reset()
	}
}

// budget returns the seconds that a frame of some level may take.
func (g *Governor) budget(level int) float64 {
	if level > 0 && g.ladder.quality(level).Scale < fastDisplayScale {
		return max(g.period, usualPeriod)
	}
	return g.period
}

func (g *Governor) decide() {
	w := &g.window
	if usual := w.usual(); !w.unpaced && usual[len(usual)-1] < clearlyLess*g.period {
		g.period = max(median(w.intervals), shortestPeriod)
	}
	pace, gpuTime, budget := w.pace(), w.gpuTime(), g.budget(g.level)
	late := pace > lateRatio*budget || g.rose && g.calm < leastPatience && pace > lateOnTry*budget
	switch {
	case late && gpuTime > 0 && gpuTime < idleShare*budget:
		g.period = min(pace, longestPeriod)
	case gpuTime > busyShare*budget || late && gpuTime > 0:
		g.descent = descent{}
		g.lower(gpuTime / aimShare)
	case late && g.level < g.ladder.floor:
		g.descend(pace)
	case g.descent.pace > 0 && (late || !w.unpaced):
		g.endDescent(pace)
	case !late && (gpuTime > 0 || !w.unpaced):
		g.calm += w.seconds()
		g.raise(gpuTime)
	}
}

// lower goes to the level at which a frame of some seconds will fit. After a try at a better quality, it only takes that back.
func (g *Governor) lower(seconds float64) {
	level := g.level + 1
	if g.rose {
		g.patience = min(2*g.patience, mostPatience)
	} else {
		for seconds /= levelCost; level < g.ladder.floor && seconds > g.budget(level); seconds /= levelCost {
			level++
		}
	}
	g.moveTo(level)
}

// descend lowers the quality by the pace alone. It goes faster while that has no effect, so as to reach a verdict soon.
func (g *Governor) descend(pace float64) {
	if g.descent.pace == 0 || pace < clearlyLess*g.descent.pace {
		g.descent = descent{g.level, pace}
	}
	doubled := 2*g.level - g.descent.level
	g.lower(pace)
	g.moveTo(max(g.level, doubled))
}

// endDescent takes back the levels that gained nothing: the display or the CPU sets the pace, and not the GPU.
func (g *Governor) endDescent(pace float64) {
	from := g.descent
	g.descent = descent{}
	if g.level-from.level >= halvingLevels && pace >= clearlyLess*from.pace && pace <= longestPeriod {
		g.period = pace
		g.moveTo(from.level)
		g.rose = false
	}
}

// raise goes to a better quality, if the time has come. The GPU's time is 0 if it is not known.
func (g *Governor) raise(gpuTime float64) {
	top := g.ladder.top
	if g.period > slowDisplay {
		top = 0
	}
	level := g.level
	for gpuTime > 0 && level > top && gpuTime*levelCost < idleShare*g.budget(level-1) {
		level, gpuTime = level-1, gpuTime*levelCost
	}
	wait := g.patience
	if g.rose { // the last try succeeded
		wait = leastPatience
	}
	if level == g.level && level > top && g.calm >= wait && gpuTime*levelCost < aimShare*g.budget(level-1) {
		level--
	}
	if level < g.level {
		g.patience = wait
		g.moveTo(level)
	}
}

func (g *Governor) moveTo(level int) {
	level = min(level, g.ladder.floor)
	if level != g.level {
		g.level, g.rose, g.calm, g.skip = level, level < g.level, 0, framesInFlight
	}
}
