package input

import (
	"time"

	"github.com/scarp3d/scarp/internal/tool/viewer/document"
)

// Clock advances the shown scene's time while its wind moves something. That is not an edit: the scene's own time is where it starts.
type Clock struct {
	Paused bool

	source  *document.Source
	start   float64 // the scene's own time
	windy   bool
	elapsed time.Duration
	last    time.Time // of the last update, or zero if it was not running then
}

// SetScene follows a change of the shown scene. The clock starts again for another input, or another time in the scene.
func (c *Clock) SetScene(b *document.Built) {
	if b.Source != c.source || b.Scene.Time != c.start {
		c.source, c.start, c.elapsed = b.Source, b.Scene.Time, 0
	}
	c.windy = b.Scene.Wind.Speed > 0 && b.Sways()
}

// Windy reports whether the scene would move with the time.
func (c *Clock) Windy() bool { return c.windy }

// Update advances the clock, unless the picture is not being drawn. It reports whether the clock is running.
func (c *Clock) Update(now time.Time, drawn bool) (running bool) {
	if c.Paused || !c.windy || !drawn {
		c.last = time.Time{}
		return false
	}
	if !c.last.IsZero() {
		const maxStep = time.Second // so that a hidden page carries on where it was
		c.elapsed += min(now.Sub(c.last), maxStep)
	}
	c.last = now
	return true
}

// Time returns the time to draw the scene at, in seconds.
func (c *Clock) Time() float64 {
	const maxTime = 1e9 // the top of the setting's range
	return min(c.start+c.elapsed.Seconds(), maxTime)
}
