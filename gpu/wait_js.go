package gpu

import (
	"syscall/js"
	"time"
)

const timeoutAdvice = ""

// browserTimeout is the default timeout. A browser's waits include its compiling of shaders.
const browserTimeout = 5 * time.Minute

// promiseTimeout is the timeout of the device that was opened last. A page has one adapter.
var promiseTimeout = browserTimeout

// await blocks the goroutine until a promise settles, or fails with [ErrTimeout].
func await(promise js.Value) (js.Value, error) {
	timeout := promiseTimeout
	expired := make(chan struct{})
	// A Go timer would leave a JavaScript one behind, to wake a program that has exited.
	// A tab that is frozen gets no ticks, and so loses no time.
	step, left := min(timeout, longestCounted), timeout
	tick := js.FuncOf(func(js.Value, []js.Value) any {
		if left > 0 && left <= step {
			close(expired)
		}
		left -= step
		return nil
	})
	defer tick.Release()
	defer js.Global().Call("clearInterval", js.Global().Call("setInterval", tick, float64(step)/float64(time.Millisecond)))
	select {
	case result := <-settlement(promise):
		return result.value, result.err
	case <-expired:
		return js.Undefined(), timedOut(timeout)
	}
}

// settled is what a promise came to.
type settled struct {
	value js.Value
	err   error
}

// settlement returns a channel that gets a promise's result, if it ever has one.
func settlement(promise js.Value) <-chan settled {
	results := make(chan settled, 1)
	var resolve, reject js.Func
	settle := func(result settled) {
		resolve.Release()
		reject.Release()
		results <- result
	}
	resolve = js.FuncOf(func(_ js.Value, args []js.Value) any { settle(settled{value: args[0]}); return nil })
	reject = js.FuncOf(func(_ js.Value, args []js.Value) any { settle(settled{err: messageOf(args[0])}); return nil })
	promise.Call("then", resolve, reject)
	return results
}

// wait is [await] for a promise of the device's. Once one has timed out, it waits for no more.
func (d *Device) wait(promise js.Value) (js.Value, error) {
	if d.hung != nil {
		return js.Undefined(), d.hung
	}
	result, err := await(promise)
	d.noteTimeout(err)
	return result, err
}

// Wait returns when the GPU has done all submitted work, or with [ErrTimeout].
func (d *Device) Wait() error { return d.after(object(d.queue).Call("onSubmittedWorkDone")) }
