package parallel

import (
	"io"
	"time"
)

// A browser runs Go on one thread and never preempts it, so long work there has to give way by itself.
var (
	pause   func() // or nil, where there is no need
	resumed time.Time
)

// turn is how long work goes on between pauses. A frame waits for the browser a few times, and so for as many turns.
const turn = 5 * time.Millisecond

// TakeTurns has [Yield] call a function that blocks until the browser has run its other tasks. Call it once, before any
// work, in a program on one thread that does no such work inside a callback from JavaScript.
func TakeTurns(wait func()) { pause = wait }

// Yield gives way if the program takes turns and this one is over. Long loops call it every millisecond or so.
func Yield() {
	if pause != nil {
		endTurn()
	}
}

func endTurn() {
	if time.Since(resumed) > turn {
		pause()
		resumed = time.Now()
	}
}

// Yielding returns a reader that yields as it is read from, for a decoder that is not ours.
func Yielding(r io.Reader) io.Reader {
	if pause == nil {
		return r
	}
	return yielding{r}
}

type yielding struct{ io.Reader }

func (y yielding) Read(p []byte) (int, error) {
	endTurn()
	return y.Reader.Read(p)
}
