package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Loop is [For] for every frame: it allocates nothing. Its body must be short, since it does not yield.
type Loop struct {
	Body func(i int)

	n       int
	next    atomic.Int64
	helpers sync.WaitGroup
}

// idleHelpers is read by goroutines that all loops share, because starting one can allocate.
var idleHelpers = sync.OnceValue(func() chan<- *Loop {
	loops := make(chan *Loop)
	for range runtime.GOMAXPROCS(0) - 1 {
		go func() {
			for l := range loops {
				l.work()
				l.helpers.Done()
			}
		}()
	}
	return loops
})

// Run calls the body for every i in 0..n-1, in any order, and returns when all calls have finished.
func (l *Loop) Run(n int) {
	l.n = n
	l.next.Store(0)
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		l.helpers.Add(1)
		select {
		case idleHelpers() <- l:
		default:
			l.helpers.Done()
		}
	}
	l.work()
	l.helpers.Wait()
}

func (l *Loop) work() {
	for i := int(l.next.Add(1)) - 1; i < l.n; i = int(l.next.Add(1)) - 1 {
		l.Body(i)
	}
}
