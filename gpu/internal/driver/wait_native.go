//go:build cgo

package driver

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

// hardwareTimeout is a GPU's default timeout. It is far beyond any real work, because operating systems
// reset a GPU that spends a few seconds on one command.
const hardwareTimeout = time.Minute

const timeoutAdvice = " (SCARP_GPU_TIMEOUT sets that time)"

// platformState counts submissions, so that a wait can tell a busy GPU from a hung one.
type platformState struct {
	submitted uint64
	finished  *atomic.Uint64 // in C memory, because the library's callbacks increment it
}

func (p *platformState) finishedCount() uint64 {
	if p.finished == nil {
		return 0
	}
	return p.finished.Load()
}

// releaseCounter frees the counter, unless a callback may still write to it.
func (p *platformState) releaseCounter() {
	if p.finishedCount() == p.submitted {
		C.free(unsafe.Pointer(p.finished))
	}
}

// waitForQueueSpace waits until a submission would not block inside the system's driver, where no timeout applies.
// Other back ends need no limit, because the operating system resets a GPU that hangs.
func (d *Device) waitForQueueSpace() error {
	var maxInFlight uint64
	switch {
	case d.info.Software: // Mesa blocks until the previous submission has finished
		maxInFlight = 1
	case d.info.Backend == Metal: // Metal blocks at 2048 command buffers, and the library makes two or three for a pass
		maxInFlight = 16
	}
	if maxInFlight == 0 || d.submitted < maxInFlight {
		return d.hung
	}
	return d.waitForSubmissions(d.submitted + 1 - maxInFlight)
}

// trackSubmission counts the submission that was just made, and has the library count it again when it finishes.
func (d *Device) trackSubmission() {
	if d.finished == nil {
		d.finished = (*atomic.Uint64)(C.calloc(1, C.sizeof_uint64_t))
	}
	d.submitted++
	C.count_when_finished(handle(d.queue), (*C.uint64_t)(unsafe.Pointer(d.finished)))
}

// poll runs the callbacks of finished work, and reports whether the queue is empty. Tests replace it to simulate a hung GPU.
var poll = func(d *Device) bool { return d.raw.Poll(false, nil) }

// Wait returns when the GPU has finished all submitted work, or with [ErrTimeout].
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
// It replaces the library's own wait, which gives up after five seconds and then frees what the work still uses.
func (d *Device) waitUntil(done func() bool) error {
	start, finished := time.Now(), d.finishedCount()
	var waited, stalled time.Duration
	for d.hung == nil && !done() {
		gap := time.Since(start) - waited
		waited, stalled = waited+gap, stalled+min(gap, maxClockStep)
		if count := d.finishedCount(); count != finished {
			finished, stalled = count, 0
		}
		const maxSleep = 100 * time.Millisecond
		switch { // a sleep is 1% or 2% of the time waited so far, so that it adds little latency
		case stalled >= d.timeout:
			d.hung = timeoutError(d.timeout)
		case d.info.Software: // spinning would take a core from rendering
			time.Sleep(min(max(waited/50, 100*time.Microsecond), maxSleep))
		case waited > 20*time.Millisecond:
			time.Sleep(min(waited/100, maxSleep))
		default: // spin through waits as short as a frame
			runtime.Gosched()
		}
	}
	return d.hung
}

// callWithin adds a timeout to a call into the system's driver. A call that times out is left running,
// and undo gets its result if it ever succeeds. The call must share nothing with a caller that has given up.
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
	for left := timeout; left > 0; left -= maxClockStep {
		select {
		case r := <-results:
			return r.value, r.err
		case <-time.After(min(left, maxClockStep)):
		}
	}
	close(abandoned)
	var none T
	return none, timeoutError(timeout)
}
