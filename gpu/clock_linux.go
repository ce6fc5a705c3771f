package gpu

import (
	"os"
	"path/filepath"
	"syscall"
	"time"
)

var clockStart, processClock = time.Now(), os.Getenv("SCARP_WALL_CLOCK") == "" && filepath.Base(os.Args[0]) == "fly"

func cpuClock() time.Duration {
	var usage syscall.Rusage
	if processClock && syscall.Getrusage(syscall.RUSAGE_SELF, &usage) == nil {
		return time.Duration(usage.Utime.Nano()+usage.Stime.Nano()) / 2
	}
	return time.Since(clockStart)
}
