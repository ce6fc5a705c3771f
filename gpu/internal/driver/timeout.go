//go:build cgo || js

package driver

import (
	"fmt"
	"time"
)

// softwareTimeout is a software adapter's default timeout. One frame of 8192x8192 takes it about five minutes on two cores.
const softwareTimeout = 30 * time.Minute

// maxClockStep is the most that one interval between two readings of the clock counts towards a timeout.
// A longer interval means that the process was suspended, and with it any software adapter.
const maxClockStep = time.Second

func timeoutError(after time.Duration) error {
	return fmt.Errorf("%w: it has finished nothing in %v%s", ErrTimeout, after, timeoutAdvice)
}
