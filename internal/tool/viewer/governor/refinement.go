package governor

import "time"

const (
	// Refinement starts after a delay, so that a pause between two events of a drag does not put a dear frame ahead of the next.
	restDelay     = 100 * time.Millisecond
	slowRestDelay = 400 * time.Millisecond // on a GPU that cannot hold the scene's own scale

	// An adapter whose frames average over slowFrame stops refining after refineLimit.
	slowFrame   = 100 * time.Millisecond
	refineLimit = 3 * time.Second
)

// Refinement decides when a view at rest is drawn again, to converge on the still. The zero value wants no frame.
type Refinement struct {
	wanted              bool
	from                time.Time
	frames, leastFrames int
	spent               time.Duration
}

// Restart follows a frame that showed a change. Slow says that the governor is below its start.
// The time limit does not cut short the first leastFrames.
func (r *Refinement) Restart(now time.Time, converged, slow bool, leastFrames int) {
	delay := restDelay
	if slow {
		delay = slowRestDelay
	}
	*r = Refinement{wanted: !converged, from: now.Add(delay), leastFrames: leastFrames}
}

// Refined follows a frame that showed no change, and took some time. Unless limited, refinement goes on until it has converged.
func (r *Refinement) Refined(took time.Duration, converged, limited bool) {
	r.frames, r.spent = r.frames+1, r.spent+took
	tooSlow := r.frames >= r.leastFrames && r.spent > max(refineLimit, time.Duration(r.frames)*slowFrame)
	r.wanted = !converged && (!limited || !tooSlow)
}

// Next returns when the next frame is due, if one is wanted.
func (r *Refinement) Next() (due time.Time, wanted bool) { return r.from, r.wanted }

// Owed returns how many of the least frames have yet to be drawn.
func (r *Refinement) Owed() int { return max(r.leastFrames-r.frames, 0) }
