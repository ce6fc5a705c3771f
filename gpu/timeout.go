package gpu

import (
	"errors"
	"fmt"
	"time"
)

// ErrTimeout is wrapped by the error of a wait that ran out: see [Options.Timeout].
// The device is of no more use after that. Close it and open another.
var ErrTimeout = errors.New("the GPU is not responding")

// Default timeouts.
const (
	// Operating systems reset a card after a few seconds on one command, so a minute is far beyond any real work.
	cardTimeout = time.Minute
	// One frame of 8192x8192 takes a software adapter about five minutes on two cores.
	softwareTimeout = 30 * time.Minute
)

// longestCounted is the most that a timeout counts of one gap between two looks at the clock.
// A longer gap means that the program was suspended, and a software adapter with it.
const longestCounted = time.Second

func timedOut(after time.Duration) error {
	return fmt.Errorf("%w: it has finished nothing in %v%s", ErrTimeout, after, timeoutAdvice)
}
