// Package blocks spreads a loop over a mesh's vertices or faces across the processor's cores.
package blocks

import (
	"runtime"

	"github.com/scarp3d/scarp/internal/parallel"
)

// Size is the most that a block holds. Block i starts at i*Size.
const Size = 1 << 14

// Count returns how many blocks n things make.
func Count(n int) int { return (n + Size - 1) / Size }

// Each calls body for every block of n things, in any order.
// It never yields to a browser, which has one core, so it may be used inside a callback from JavaScript.
func Each(n int, body func(start, end int)) {
	block := func(i int) { body(i*Size, min((i+1)*Size, n)) }
	if n > Size && runtime.GOMAXPROCS(0) > 1 {
		parallel.For(Count(n), block)
		return
	}
	for i := range Count(n) {
		block(i)
	}
}

// FirstError is [Each] for a body that can fail. It returns the error of the first block that does.
func FirstError(n int, body func(start, end int) error) error {
	errs := make([]error, Count(n))
	Each(n, func(start, end int) { errs[start/Size] = body(start, end) })
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
