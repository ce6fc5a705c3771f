// Package parallel spreads loops over the processor's cores ([For]). In a browser, where there is one thread, it also lets long
// work yield to the page ([Yield]).
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls body(i) for every i in 0..n-1, in any order, and returns when all calls have finished.
func For(n int, body func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				body(i)
				Yield()
			}
		})
	}
	workers.Wait()
}
