package gpu

import (
	"errors"
	"fmt"
	"strings"
	"syscall/js"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

type platform struct {
	failed  error // the first report that no call was waiting for
	onError js.Func
}

// object returns the JavaScript object in one of the binding's wrappers, which hold nothing else.
func object[T any](wrapper *T) js.Value { return *(*js.Value)(unsafe.Pointer(wrapper)) }

// await blocks the goroutine until a promise settles.
func await(promise js.Value) (result js.Value, err error) {
	done := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		result = args[0]
		close(done)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = messageOf(args[0])
		close(done)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-done
	return result, err
}

func messageOf(report js.Value) error {
	return errors.New(strings.Join(strings.Fields(report.Get("message").String()), " "))
}

// Adapters lists the one adapter that a browser offers.
func Adapters() ([]Info, error) {
	var d Device
	if err := d.findAdapter(); err != nil {
		return nil, err
	}
	return []Info{d.info}, nil
}

func (d *Device) findAdapter() (err error) {
	if !js.Global().Get("navigator").Get("gpu").Truthy() {
		return noAdapter("use a browser with WebGPU, on a page served from localhost or over HTTPS")
	}
	d.instance = wgpu.CreateInstance(nil)
	d.adapter, err = d.instance.RequestAdapter(&wgpu.RequestAdapterOptions{PowerPreference: wgpu.PowerPreferenceHighPerformance})
	if err != nil {
		return noAdapter("turn on hardware acceleration or WebGPU in the browser's settings")
	}
	d.info = Info{Name: "unnamed adapter", Backend: "browser"}
	if info := object(d.adapter).Get("info"); info.Truthy() {
		d.info.Name = strings.TrimSpace(info.Get("vendor").String() + " " + info.Get("architecture").String() + " " + info.Get("description").String())
		d.info.Software = info.Get("isFallbackAdapter").Truthy()
	}
	return nil
}

func (d *Device) open() error {
	if err := d.findAdapter(); err != nil {
		return err
	}
	features := []any{}
	if d.timestamps = object(d.adapter).Get("features").Call("has", "timestamp-query").Bool(); d.timestamps {
		features = append(features, "timestamp-query")
	}
	device, err := await(object(d.adapter).Call("requestDevice", map[string]any{"requiredFeatures": features}))
	if err != nil {
		return fmt.Errorf("%s: %w", d.info.Name, err)
	}
	raw := wgpu.NewDevice(device)
	d.raw = &raw
	d.platform.onError = js.FuncOf(func(_ js.Value, args []js.Value) any {
		d.noteFailure(messageOf(args[0].Get("error")))
		return nil
	})
	device.Set("onuncapturederror", d.platform.onError)
	go func() {
		if lost, err := await(device.Get("lost")); err == nil {
			d.noteFailure(fmt.Errorf("the GPU device was lost: %w", messageOf(lost)))
		}
	}()
	return nil
}

func (d *Device) noteFailure(err error) {
	if d.platform.failed == nil {
		d.platform.failed = err
	}
}

// failure returns, once, what the browser reported since the last call.
func (d *Device) failure() error {
	err := d.platform.failed
	d.platform.failed = nil
	return err
}

func (d *Device) close() {
	object(d.raw).Set("onuncapturederror", js.Null())
	d.platform.onError.Release()
	object(d.raw).Call("destroy")
}

// Wait returns when the GPU has done all submitted work.
func (d *Device) Wait() error {
	if _, err := await(object(d.queue).Call("onSubmittedWorkDone")); err != nil {
		return err
	}
	return d.failure()
}
