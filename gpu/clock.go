//go:build !linux

package gpu

import "time"

var clockStart = time.Now()

func cpuClock() time.Duration { return time.Since(clockStart) }
