package desktop

import (
	"math"
	"time"
)

const (
	slowFrame  = 80 * time.Millisecond  // that a drag cannot be followed at
	restTime   = 200 * time.Millisecond // without movement, after which the picture is drawn in full
	mostShrink = 4
)

// pace has a slow GPU draw fewer pixels while the scene is moving, so that it keeps up with the hand.
type pace struct {
	shrink int              // that the picture's sides are divided by
	frames [2]time.Duration // the last in full; the quicker counts, since one may have had shaders to compile
	start  time.Time        // of a frame in full that has not been timed yet
	moved  time.Time
}

// drawing notes the start of a frame of the scene, and finished its end.
func (p *pace) drawing(now time.Time) {
	if p.shrink <= 1 {
		p.start = now
	}
}

func (p *pace) finished(now time.Time) {
	if !p.start.IsZero() {
		p.frames, p.start = [2]time.Duration{p.frames[1], now.Sub(p.start)}, time.Time{}
	}
}

// choose sets shrink for the next frame. It stays the same from the start of a movement until the scene is let go and at rest.
func (p *pace) choose(now time.Time, moving, held bool) {
	switch frame := min(p.frames[0], p.frames[1]); {
	case moving && p.shrink <= 1 && frame > slowFrame:
		p.shrink, p.moved = min(int(math.Ceil(math.Sqrt(float64(frame)/float64(slowFrame)))), mostShrink), now
	case moving || held:
		p.moved = now
	case now.Sub(p.moved) >= restTime:
		p.shrink = 1
	}
}

// size returns the side of a frame for that of the picture.
func (p *pace) size(side int) int { return max(side/max(p.shrink, 1), 1) }
