package driver

// A browser reports errors asynchronously. The driver waits for those of a constructor, in endValidation.
// For all other calls one error scope is always open, and each submission or wait closes it and opens the next.
// Unlike the uncapturederror event, a scope reports only the first error and not its consequences, and it can be awaited.

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"syscall/js"
)

// errorFromJS converts any JavaScript object that has a message.
func errorFromJS(report js.Value) error { return oneLine(errors.New(report.Get("message").String())) }

// beginValidation precedes a constructor, which can fail validation or run out of memory.
func (d *Device) beginValidation() {
	device := object(d.raw)
	device.Call("pushErrorScope", "out-of-memory")
	device.Call("pushErrorScope", "validation")
}

// endValidation waits for the browser to validate the calls since beginValidation.
// It returns the binding's own error, err, if there is one, and otherwise the browser's.
func (d *Device) endValidation(err error) error {
	device := object(d.raw)
	for _, popped := range []js.Value{device.Call("popErrorScope"), device.Call("popErrorScope")} {
		report, rejected := d.await(popped)
		switch {
		case err != nil:
		case rejected != nil:
			err = rejected
		case report.Truthy():
			err = errorFromJS(report)
		}
	}
	return err
}

// listenForErrors opens the first error scope, and installs the callbacks that record errors and the loss of the device.
func (d *Device) listenForErrors() {
	device := object(d.raw)
	d.onUncapturedError = js.FuncOf(func(_ js.Value, args []js.Value) any {
		d.recordError(errorFromJS(args[0].Get("error")))
		return nil
	})
	device.Set("onuncapturederror", d.onUncapturedError)
	d.onScopePopped = js.FuncOf(func(_ js.Value, args []js.Value) any {
		if report := args[0].Index(0); report.Truthy() {
			d.recordError(errorFromJS(report))
		}
		return nil
	})
	d.scopesReported = js.Global().Get("Promise").Call("resolve")
	device.Call("pushErrorScope", "validation")

	// The closures use locals, because Close zeroes the device.
	lost := make(chan struct{})
	markLost := sync.OnceFunc(func() { close(lost) })
	d.lost, d.markLost = lost, markLost
	go func() {
		if result := <-promiseChannel(device.Get("lost")); result.err == nil {
			d.recordError(fmt.Errorf("the GPU device was lost: %w", errorFromJS(result.value)))
			markLost()
		}
	}()
}

// recordError keeps an error for takeError, unless an earlier one is pending.
func (d *Device) recordError(err error) {
	d.recordTimeout(err)
	if d.pendingError == nil {
		d.pendingError = err
	}
}

// recordTimeout marks the device as hung and lost if an error is a timeout.
func (d *Device) recordTimeout(err error) {
	if !errors.Is(err, ErrTimeout) {
		return
	}
	d.hung = err
	if d.markLost != nil { // nil on a borrowed device
		d.markLost()
	}
}

// takeError returns and clears the pending error. It does not wait.
func (d *Device) takeError() error {
	err := d.pendingError
	d.pendingError = nil
	return cmp.Or(d.hung, err)
}

// cycleErrorScope closes the open error scope, so that its error is recorded when the browser reports it, and opens another.
func (d *Device) cycleErrorScope() {
	if d.borrowed { // it has no open scope, which would swallow the host's errors
		d.scopesReported = js.Global().Get("Promise").Call("resolve")
		return
	}
	popped := object(d.raw).Call("popErrorScope")
	object(d.raw).Call("pushErrorScope", "validation")
	d.scopesReported = js.Global().Get("Promise").Call("all", []any{popped, d.scopesReported}).Call("then", d.onScopePopped)
}

// awaitWithErrors waits for a promise, and for the validation of every call so far.
// A validation error takes precedence, because it explains a rejection.
func (d *Device) awaitWithErrors(promise js.Value) error {
	d.cycleErrorScope()
	_, rejected := d.await(promise)
	_, scopesRejected := d.await(d.scopesReported)
	return cmp.Or(d.takeError(), rejected, scopesRejected)
}
