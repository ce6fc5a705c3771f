package desktop

import (
	"math"
	"time"
)

const (
	slowFrame = 80 * time.Millisecond  // a longer frame makes a drag hard to follow; tuned by eye
	restTime  = 200 * time.Millisecond // without movement, after which the picture is drawn in full
	maxShrink = 4
)

// dynamicResolution lowers the resolution on a slow GPU while the scene is moving, so that the picture keeps up with a drag.
type dynamicResolution struct {
	shrink int              // divides the picture's width and height
	frames [2]time.Duration // the last two at full resolution; the quicker counts, since one may have compiled shaders
	start  time.Time        // of a full-resolution frame that has not been timed yet
	moved  time.Time
}

// drawing notes the start of a frame of the scene, and finished its end.
func (p *dynamicResolution) drawing(now time.Time) {
	if p.shrink <= 1 {
		p.start = now
	}
}

func (p *dynamicResolution) finished(now time.Time) {
	if !p.start.IsZero() {
		p.frames, p.start = [2]time.Duration{p.frames[1], now.Sub(p.start)}, time.Time{}
	}
}

// choose sets shrink for the next frame. It stays the same from the start of a movement until the scene is let go and at rest.
func (p *dynamicResolution) choose(now time.Time, moving, held bool) {
	switch frame := min(p.frames[0], p.frames[1]); {
	case moving && p.shrink <= 1 && frame > slowFrame:
		p.shrink, p.moved = min(int(math.Ceil(math.Sqrt(float64(frame)/float64(slowFrame)))), maxShrink), now
	case moving || held:
		p.moved = now
	case now.Sub(p.moved) >= restTime:
		p.shrink = 1
	}
}

// size returns the side of a frame for that of the picture.
func (p *dynamicResolution) size(side int) int { return max(side/max(p.shrink, 1), 1) }
