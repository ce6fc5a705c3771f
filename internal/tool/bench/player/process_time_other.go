//go:build !unix

package player

import "time"

// processTime is not measured on this system.
func processTime() time.Duration { return 0 }
