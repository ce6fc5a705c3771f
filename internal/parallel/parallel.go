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

// Loop is [For] for every frame: it allocates nothing. Its body must be short, since it does not yield.
type Loop struct {
	n       int
	next    atomic.Int64
	workers sync.WaitGroup
	work    func()
}

// NewLoop returns a loop with some body.
func NewLoop(body func(i int)) *Loop {
	l := &Loop{}
	l.work = func() {
		defer l.workers.Done()
		for i := int(l.next.Add(1)) - 1; i < l.n; i = int(l.next.Add(1)) - 1 {
			body(i)
		}
	}
	return l
}

// Run calls the body for every i in 0..n-1, in any order, and returns when all calls have finished.
func (l *Loop) Run(n int) {
	workers := max(min(n, runtime.GOMAXPROCS(0)), 1)
	l.n = n
	l.next.Store(0)
	l.workers.Add(workers)
	for range workers - 1 {
		go l.work()
	}
	l.work()
	l.workers.Wait()
}
