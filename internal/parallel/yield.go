package parallel

import (
	"io"
	"time"
)

// A browser runs Go on one thread and never preempts it, so long work there must yield voluntarily.
var (
	pause   func()    // blocks while the browser runs its other tasks; nil outside a browser
	resumed time.Time // when the current time slice began
)

// timeSlice is how long work runs between pauses. A frame waits for the browser several times, and each wait can cost one slice.
const timeSlice = 5 * time.Millisecond

// TakeTurns enables cooperative yielding: [Yield] will call wait, which must block until the browser has run its other tasks. Call
// it once, before any work. The program must be single-threaded, and must not yield inside a callback from JavaScript.
func TakeTurns(wait func()) { pause = wait }

// Yield pauses if yielding is enabled and the time slice is used up. Long loops should call it about every millisecond.
func Yield() {
	if pause != nil {
		pauseIfDue()
	}
}

func pauseIfDue() {
	if time.Since(resumed) > timeSlice {
		pause()
		resumed = time.Now()
	}
}

// Yielding wraps a reader so that each read may yield. It is for third-party decoders, which never call [Yield].
func Yielding(r io.Reader) io.Reader {
	if pause == nil {
		return r
	}
	return yielding{r}
}

type yielding struct{ io.Reader }

func (y yielding) Read(p []byte) (int, error) {
	pauseIfDue()
	return y.Reader.Read(p)
}
