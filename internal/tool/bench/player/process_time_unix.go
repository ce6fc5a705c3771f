//go:build unix

package player

import (
	"syscall"
	"time"
)

// processTime returns the CPU time that all of this process's threads have used, a software adapter's among them.
func processTime() time.Duration {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
