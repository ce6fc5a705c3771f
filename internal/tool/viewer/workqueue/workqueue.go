// Package workqueue passes work from other goroutines to the viewer's main loop, which owns all of the viewer's state.
package workqueue

import "sync"

// Queue holds functions until the main loop runs them. The zero value is ready, and it is safe for concurrent use.
type Queue struct {
	mu   sync.Mutex
	work []func()
	wake func()
}

// Post has f run at the start of the next update, and wakes the main loop.
func (q *Queue) Post(f func()) {
	q.mu.Lock()
	q.work = append(q.work, f)
	wake := q.wake
	q.mu.Unlock()
	if wake != nil {
		wake()
	}
}

// Wake causes an update of the main loop.
func (q *Queue) Wake() { q.Post(func() {}) }

// SetWaker sets the function that wakes the main loop. It is nil while there is no loop.
func (q *Queue) SetWaker(wake func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.wake = wake
}

// Drain runs the work that has been posted so far, in order.
func (q *Queue) Drain() {
	q.mu.Lock()
	work := q.work
	q.work = nil
	q.mu.Unlock()
	for _, f := range work {
		f()
	}
}
