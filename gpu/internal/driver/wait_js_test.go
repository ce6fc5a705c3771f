package driver

import (
	"errors"
	"syscall/js"
	"testing"
	"time"
)

func TestPromiseThatNeverSettlesTimesOut(t *testing.T) {
	never := js.Global().Get("Function").New("return new Promise(() => {})")
	for name, wait := range map[string]func(*Device, Buffer) error{
		"Wait": func(d *Device, _ Buffer) error {
			object(d.queue).Set("onSubmittedWorkDone", never)
			return d.Wait()
		},
		"frame": func(d *Device, _ Buffer) error {
			object(d.queue).Set("onSubmittedWorkDone", never)
			d.newFence()()
			return submit(d, nil)
		},
		"readback": func(d *Device, b Buffer) error {
			object(b.raw).Set("mapAsync", never)
			return d.mapForReading(b)
		},
		"new object": func(d *Device, _ Buffer) error {
			object(d.raw).Set("popErrorScope", never)
			d.beginValidation()
			return d.endValidation(nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			device, err := Open(Options{})
			must(t, err)
			defer device.Close()
			buffer, err := device.NewBuffer("buffer", 4, BufferStorage)
			must(t, err)
			defer buffer.Release()
			must(t, device.Wait())
			defer func(timeout time.Duration) { promiseTimeout = timeout }(promiseTimeout)
			promiseTimeout = 20 * time.Millisecond
			if err := wait(device, buffer); !errors.Is(err, ErrTimeout) {
				t.Fatalf("got %v", err)
			}
			select {
			case <-device.Lost():
			default:
				t.Error("the device is not marked as lost")
			}
		})
	}
}
