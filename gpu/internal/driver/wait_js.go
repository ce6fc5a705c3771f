package driver

import (
	"syscall/js"
	"time"
)

const timeoutAdvice = ""

// browserTimeout is the default timeout. A browser's waits include compiling shaders.
const browserTimeout = 5 * time.Minute

// promiseTimeout is the timeout of the device that was opened last. A page has one adapter.
var promiseTimeout = browserTimeout

// await blocks the goroutine until a promise settles, or fails with [ErrTimeout].
func await(promise js.Value) (js.Value, error) {
	timeout := promiseTimeout
	expired := make(chan struct{})
	// A Go timer would leave a JavaScript timer behind, which would wake the program after it has exited.
	// Counting ticks also means that time in a frozen tab does not count.
	step, left := min(timeout, maxClockStep), timeout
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
	case result := <-promiseChannel(promise):
		return result.value, result.err
	case <-expired:
		return js.Undefined(), timeoutError(timeout)
	}
}

// promiseResult is the value of a fulfilled promise, or the reason for a rejected one.
type promiseResult struct {
	value js.Value
	err   error
}

// promiseChannel returns a channel that receives a promise's result when it settles.
func promiseChannel(promise js.Value) <-chan promiseResult {
	results := make(chan promiseResult, 1)
	var resolve, reject js.Func
	settle := func(result promiseResult) {
		resolve.Release()
		reject.Release()
		results <- result
	}
	resolve = js.FuncOf(func(_ js.Value, args []js.Value) any { settle(promiseResult{value: args[0]}); return nil })
	reject = js.FuncOf(func(_ js.Value, args []js.Value) any { settle(promiseResult{err: errorFromJS(args[0])}); return nil })
	promise.Call("then", resolve, reject)
	return results
}

// await waits for one of the device's promises. After one has timed out, it fails at once.
func (d *Device) await(promise js.Value) (js.Value, error) {
	if d.hung != nil {
		return js.Undefined(), d.hung
	}
	result, err := await(promise)
	d.recordTimeout(err)
	return result, err
}

// Wait returns when the GPU has finished all submitted work, or with [ErrTimeout].
func (d *Device) Wait() error { return d.awaitWithErrors(object(d.queue).Call("onSubmittedWorkDone")) }
