package gpu

import (
	"errors"
	"fmt"
	"time"
)

// ErrTimeout is wrapped by the error of a wait that ran out: see [Options.Timeout].
// The device is of no more use after that. Close it and open another.
var ErrTimeout = errors.New("the GPU is not responding")

// softwareTimeout is a software adapter's default timeout. One frame of 8192x8192 takes it about five minutes on two cores.
const softwareTimeout = 30 * time.Minute

// longestCounted is the most that a timeout counts of one gap between two looks at the clock.
// A longer gap means that the program was suspended, and a software adapter with it.
const longestCounted = time.Second

func timedOut(after time.Duration) error {
	return fmt.Errorf("%w: it has finished nothing in %v%s", ErrTimeout, after, timeoutAdvice)
}
