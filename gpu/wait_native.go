//go:build !js

package gpu

/*
#include <stdint.h>
#include <stdlib.h>

// From webgpu.h. The binding links the library.
void wgpuQueueOnSubmittedWorkDone(void *queue, void (*callback)(uint32_t status, void *userdata), void *userdata);

// A host program may poll its device, and so run this, on another thread.
static void count_finished(uint32_t status, void *count) { __atomic_add_fetch((uint64_t *)count, 1, __ATOMIC_SEQ_CST); }

static void count_when_finished(void *queue, uint64_t *count) { wgpuQueueOnSubmittedWorkDone(queue, count_finished, count); }
*/
import "C"

import (
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"
)

// cardTimeout is a GPU's default timeout. Operating systems reset a card after a few seconds on one command, so it is far beyond any real work.
const cardTimeout = time.Minute

const timeoutAdvice = " (SCARP_GPU_TIMEOUT sets that time)"

// progress follows the submissions through the queue.
type progress struct {
	submitted uint64
	finished  *atomic.Uint64 // in C memory, where the library's callbacks count
	hung      error          // set when a wait has run out
}

func (p *progress) finishedCount() uint64 {
	if p.finished == nil {
		return 0
	}
	return p.finished.Load()
}

// releaseCount frees the count, unless a callback may yet write to it.
func (p *progress) releaseCount() {
	if p.finishedCount() == p.submitted {
		C.free(unsafe.Pointer(p.finished))
	}
}

// waitForRoom waits until a submission would not block inside the driver, where no timeout applies.
// Other cards are left to queue freely: their systems reset them when they hang.
func (d *Device) waitForRoom() error {
	var room uint64
	switch {
	case d.info.Software: // Mesa's blocks until the submission before is done
		room = 1
	case d.info.Backend == metal: // it blocks at 2048 command buffers, and the library makes two or three for a pass
		room = 16
	}
	if room == 0 || d.submitted < room {
		return d.hung
	}
	return d.waitForSubmissions(d.submitted + 1 - room)
}

// noteSubmission follows the submission that was just made.
func (d *Device) noteSubmission() {
	if d.finished == nil {
		d.finished = (*atomic.Uint64)(C.calloc(1, C.sizeof_uint64_t))
	}
	d.submitted++
	C.count_when_finished(handle(d.queue), (*C.uint64_t)(unsafe.Pointer(d.finished)))
}

// poll runs the callbacks of finished work, and reports whether all is finished. Tests replace it to play a GPU that hangs.
var poll = func(d *Device) bool { return d.raw.Poll(false, nil) }

// Wait returns when the GPU has done all submitted work, or with [ErrTimeout].
func (d *Device) Wait() error {
	return d.waitUntil(func() bool { return poll(d) })
}

// waitForSubmissions returns when the device's first count submissions are done.
func (d *Device) waitForSubmissions(count uint64) error {
	return d.waitUntil(func() bool { return poll(d) || d.finishedCount() >= count })
}

// waitUntil calls done until it returns true. The timeout starts again whenever a submission finishes,
// so a long queue of ordinary work never runs out of time.
//
// It stands in for the library's own wait, which gives up after five seconds and then frees what the work still uses.
func (d *Device) waitUntil(done func() bool) error {
	start, finished := time.Now(), d.finishedCount()
	var waited, stalled time.Duration
	for d.hung == nil && !done() {
		gap := time.Since(start) - waited
		waited, stalled = waited+gap, stalled+min(gap, longestCounted)
		if count := d.finishedCount(); count != finished {
			finished, stalled = count, 0
		}
		const longestNap = 100 * time.Millisecond
		switch { // naps stay a small part of the time waited
		case stalled >= d.timeout:
			d.hung = timedOut(d.timeout)
		case d.info.Software: // spinning would take a core from the drawing
			time.Sleep(min(max(waited/50, 100*time.Microsecond), longestNap))
		case waited > 20*time.Millisecond:
			time.Sleep(min(waited/100, longestNap))
		default:
			runtime.Gosched()
		}
	}
	return d.hung
}

// callWithin runs a call into the driver that has no timeout of its own. If it outlasts this one, it is left running,
// and undo follows whenever it returns. The call must share nothing with a caller that has given up.
func callWithin[T any](timeout time.Duration, call func() (T, error), undo func(T)) (T, error) {
	type result struct {
		value T
		err   error
	}
	results, abandoned := make(chan result), make(chan struct{})
	go func() {
		value, err := call()
		select {
		case results <- result{value, err}:
		case <-abandoned:
			if err == nil && undo != nil {
				undo(value)
			}
		}
	}()
	for left := timeout; left > 0; left -= longestCounted {
		select {
		case r := <-results:
			return r.value, r.err
		case <-time.After(min(left, longestCounted)):
		}
	}
	close(abandoned)
	var none T
	return none, timedOut(timeout)
}
