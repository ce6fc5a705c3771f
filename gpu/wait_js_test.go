package gpu

import (
	"errors"
	"syscall/js"
	"testing"
	"time"
)

func TestPromiseThatNeverSettlesRunsOut(t *testing.T) {
	never := js.Global().Get("Function").New("return new Promise(() => {})")
	for name, wait := range map[string]func(*Device, *Buffer) error{
		"Wait": func(d *Device, _ *Buffer) error {
			object(d.queue).Set("onSubmittedWorkDone", never)
			return d.Wait()
		},
		"frame": func(d *Device, _ *Buffer) error {
			object(d.queue).Set("onSubmittedWorkDone", never)
			d.newFence()()
			return d.Begin().Submit()
		},
		"readback": func(d *Device, b *Buffer) error {
			object(b.raw).Set("mapAsync", never)
			return d.mapForReading(b.raw, 4)
		},
		"new object": func(d *Device, _ *Buffer) error {
			object(d.raw).Set("popErrorScope", never)
			return d.checked(func() error { return nil })
		},
	} {
		t.Run(name, func(t *testing.T) {
			device, err := Open()
			must(t, err)
			defer device.Close()
			scope := device.NewScope()
			defer scope.Release()
			buffer := scope.Buffer("buffer", 4, Storage)
			must(t, device.Wait())
			defer func(timeout time.Duration) { promiseTimeout = timeout }(promiseTimeout)
			promiseTimeout = 20 * time.Millisecond
			if err := wait(device, buffer); !errors.Is(err, ErrTimeout) {
				t.Fatalf("got %v", err)
			}
			select {
			case <-device.Lost():
			default:
				t.Error("the device is not given up for lost")
			}
		})
	}
}
