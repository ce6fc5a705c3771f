//go:build !js

package gpu

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// The clocks of these tests are synctest's, which pass only while every goroutine sleeps.

func madeUpDevice() *Device {
	d := &Device{timeout: time.Minute, info: Info{Software: true}}
	d.finished = new(atomic.Uint64)
	return d
}

func TestWaitRunsOutWhenNothingFinishes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := madeUpDevice(), time.Now()
		err := d.waitUntil(func() bool { return false })
		if waited := time.Since(start); !errors.Is(err, ErrTimeout) || waited.Round(time.Second) != time.Minute {
			t.Errorf("got %v after %v", err, waited)
		}
		wantOneLine(t, err, "1m0s (scarp_gpu_timeout")
	})
}

func TestWaitOutlastsALongQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := madeUpDevice(), time.Now()
		must(t, d.waitUntil(func() bool {
			d.finished.Store(uint64(time.Since(start) / (50 * time.Second)))
			return d.finished.Load() == 10
		}))
	})
}

func TestWaitOutlastsASuspension(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		looks := 0
		must(t, madeUpDevice().waitUntil(func() bool {
			if looks++; looks == 2 {
				time.Sleep(time.Hour)
			}
			return looks == 5
		}))
	})
}

func TestStuckDriverCallIsLeftAndUndone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		undone := make(chan int)
		taking := func(delay time.Duration) (int, error) {
			return callWithin(time.Minute, func() (int, error) { time.Sleep(delay); return 7, nil }, func(value int) { undone <- value })
		}
		if got, err := taking(59500 * time.Millisecond); got != 7 || err != nil {
			t.Errorf("a slow call gives %d, %v", got, err)
		}
		if _, err := taking(time.Hour); !errors.Is(err, ErrTimeout) || <-undone != 7 {
			t.Errorf("a stuck call gives %v", err)
		}
	})
}

func TestEveryWaitOnAHungDeviceRunsOut(t *testing.T) {
	for name, wait := range map[string]func(*Device, *Buffer) error{
		"Wait":     func(d *Device, _ *Buffer) error { return d.Wait() },
		"readback": func(_ *Device, b *Buffer) error { _, err := b.Read(0, 4); return err },
		"frame": func(d *Device, _ *Buffer) error {
			d.submitted = 1
			d.newFence()()
			_, err := (&Surface{device: d}).view()
			return err
		},
		"software adapter's queue": func(d *Device, _ *Buffer) error {
			d.info, d.submitted = Info{Software: true}, 1
			return d.Begin().Submit()
		},
		"Metal's queue": func(d *Device, _ *Buffer) error {
			d.info, d.submitted = Info{Backend: metal}, 16
			return d.Begin().Submit()
		},
	} {
		t.Run(name, func(t *testing.T) {
			device, err := OpenWith(Options{Timeout: time.Millisecond})
			must(t, err)
			scope := device.NewScope()
			buffer := scope.Buffer("buffer", 4, Storage)
			working := poll
			poll = func(*Device) bool { return false }
			defer func() { poll = working }()
			if err := wait(device, buffer); !errors.Is(err, ErrTimeout) {
				t.Errorf("the wait gives %v", err)
			}
			if err := device.Begin().Submit(); !errors.Is(err, ErrTimeout) {
				t.Errorf("a later submission gives %v", err)
			}
			scope.Release()
			device.Close()
		})
	}
}

func TestFenceWaitsForItsSubmissions(t *testing.T) {
	device, scope := newScope(t)
	kernel, bindings, _ := newCounter(t, scope, 60_000)
	for range 3 {
		c := device.Begin()
		c.Dispatch(kernel, 60_000, bindings)
		must(t, c.Submit())
	}
	device.newFence()()
	if device.submitted != 3 || device.finishedCount() != 3 {
		t.Errorf("%d of %d submissions have finished", device.finishedCount(), device.submitted)
	}
}

func TestTimestampsAreOffOnMetalUnlessAskedFor(t *testing.T) {
	for c, want := range map[[2]string]bool{{metal, ""}: false, {metal, "1"}: true, {vulkan, ""}: true, {direct3D12, "0"}: false} {
		if got, err := wantsTimestamps(c[0], c[1]); got != want || err != nil {
			t.Errorf("%q: got %v, %v", c, got, err)
		}
	}
	t.Setenv("SCARP_TIMESTAMPS", "0")
	if device, _ := newScope(t); device.HasTimers() {
		t.Error("the device has timers")
	}
	t.Setenv("SCARP_TIMESTAMPS", "sometimes")
	_, err := Open()
	wantOneLine(t, err, "scarp_timestamps")
}
