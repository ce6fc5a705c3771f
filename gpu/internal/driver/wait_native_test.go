//go:build cgo

package driver

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// Some of these tests use synctest's clock, which advances only while every goroutine sleeps.

func fakeDevice() *Device {
	d := &Device{timeout: time.Minute, info: AdapterInfo{Software: true}}
	d.finished = new(atomic.Uint64)
	return d
}

func TestWaitTimesOutWhenNothingFinishes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := fakeDevice(), time.Now()
		err := d.waitUntil(func() bool { return false })
		if waited := time.Since(start); !errors.Is(err, ErrTimeout) || waited.Round(time.Second) != time.Minute {
			t.Errorf("got %v after %v", err, waited)
		}
		wantOneLine(t, err, "1m0s (scarp_gpu_timeout")
	})
}

func TestWaitSurvivesALongQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := fakeDevice(), time.Now()
		must(t, d.waitUntil(func() bool {
			d.finished.Store(uint64(time.Since(start) / (50 * time.Second)))
			return d.finished.Load() == 10
		}))
	})
}

func TestWaitSurvivesASuspension(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		polls := 0
		must(t, fakeDevice().waitUntil(func() bool {
			polls++
			if polls == 2 {
				time.Sleep(time.Hour)
			}
			return polls == 5
		}))
	})
}

func TestStuckDriverCallIsAbandonedAndUndone(t *testing.T) {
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

func TestEveryWaitOnAHungDeviceTimesOut(t *testing.T) {
	for name, wait := range map[string]func(*Device, Buffer) error{
		"Wait":     func(d *Device, _ Buffer) error { return d.Wait() },
		"readback": func(d *Device, b Buffer) error { _, err := readBack(d, b); return err },
		"frame": func(d *Device, _ Buffer) error {
			d.submitted = 1
			d.newFence()()
			_, err := (&Surface{device: d}).View()
			return err
		},
		"software adapter's queue": func(d *Device, _ Buffer) error {
			d.info, d.submitted = AdapterInfo{Software: true}, 1
			return submit(d, nil)
		},
		"Metal's queue": func(d *Device, _ Buffer) error {
			d.info, d.submitted = AdapterInfo{Backend: Metal}, 16
			return submit(d, nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			device, err := Open(Options{Timeout: time.Millisecond})
			must(t, err)
			buffer, err := device.NewBuffer("buffer", 4, BufferCopySrc)
			must(t, err)
			working := poll
			poll = func(*Device) bool { return false }
			defer func() { poll = working }()
			if err := wait(device, buffer); !errors.Is(err, ErrTimeout) {
				t.Errorf("the wait gives %v", err)
			}
			if err := submit(device, nil); !errors.Is(err, ErrTimeout) {
				t.Errorf("a later submission gives %v", err)
			}
			buffer.Release()
			device.Close()
		})
	}
}

func TestFenceWaitsForItsSubmissions(t *testing.T) {
	const workgroups = 60_000 // enough that the work is still running when the fence is made
	device := openDevice(t)
	group, err := device.NewBindGroup([]Binding{{Kind: BindReadWriteBuffer, Buffer: newBuffer(t, device, 4*workgroups, BufferStorage)}})
	must(t, err)
	defer group.Release()
	shader, err := device.NewShader("count", `
		@group(0) @binding(0) var<storage, read_write> counts: array<u32>;
		@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) { counts[id.x] += 1u; }`)
	must(t, err)
	defer shader.Release()
	pipeline, err := device.NewComputePipeline(shader, "main", []BindGroup{group})
	must(t, err)
	defer pipeline.Release()
	for range 3 {
		must(t, submit(device, func(e *Encoder) error {
			pass := e.BeginCompute()
			pass.SetPipeline(pipeline)
			pass.SetBindGroup(0, group)
			pass.Dispatch(workgroups, 1)
			return pass.End()
		}))
	}
	device.newFence()()
	if device.submitted != 3 || device.finishedCount() != 3 {
		t.Errorf("%d of %d submissions have finished", device.finishedCount(), device.submitted)
	}
}

func TestTimestampsAreOffOnMetalUnlessAskedFor(t *testing.T) {
	for c, want := range map[[2]string]bool{{Metal, ""}: false, {Metal, "1"}: true, {Vulkan, ""}: true, {Direct3D12, "0"}: false} {
		if got, err := wantsTimestamps(c[0], c[1]); got != want || err != nil {
			t.Errorf("%q: got %v, %v", c, got, err)
		}
	}
	t.Setenv("SCARP_TIMESTAMPS", "0")
	if openDevice(t).HasTimestamps() {
		t.Error("the device has timestamps")
	}
	t.Setenv("SCARP_TIMESTAMPS", "sometimes")
	_, err := Open(Options{})
	wantOneLine(t, err, "scarp_timestamps")
}
