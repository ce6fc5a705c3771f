package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"syscall/js"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// platform catches the errors that no call waits for. One error scope is always open for that: unlike
// the uncapturederror event it reports a mistake without its consequences, and it can be awaited.
type platform struct {
	failed    error    // the first report since one was last returned
	collected js.Value // a promise that every scope closed so far has reported
	onVerdict js.Func
	onError   js.Func // for errors other than of validation
	lost      chan struct{}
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
	d.onError = js.FuncOf(func(_ js.Value, args []js.Value) any {
		d.noteFailure(messageOf(args[0].Get("error")))
		return nil
	})
	device.Set("onuncapturederror", d.onError)
	d.onVerdict = js.FuncOf(func(_ js.Value, args []js.Value) any {
		if report := args[0].Index(0); report.Truthy() {
			d.noteFailure(messageOf(report))
		}
		return nil
	})
	d.collected = js.Global().Get("Promise").Call("resolve")
	device.Call("pushErrorScope", "validation")
	gone := make(chan struct{})
	d.lost = gone
	go func() {
		if lost, err := await(device.Get("lost")); err == nil {
			d.noteFailure(fmt.Errorf("the GPU device was lost: %w", messageOf(lost)))
			close(gone)
		}
	}()
	return nil
}

func (d *Device) noteFailure(err error) {
	if d.failed == nil {
		d.failed = err
	}
}

// collect asks for the verdict on the calls since it last did.
func (d *Device) collect() {
	if d.borrowed { // a scope left open would swallow the host's errors
		d.collected = js.Global().Get("Promise").Call("resolve")
		return
	}
	verdict := object(d.raw).Call("popErrorScope")
	object(d.raw).Call("pushErrorScope", "validation")
	d.collected = js.Global().Get("Promise").Call("all", []any{verdict, d.collected}).Call("then", d.onVerdict)
}

func (d *Device) takeFailure() error {
	err := d.failed
	d.failed = nil
	return err
}

// failure returns, once, what the browser has reported so far. It does not wait.
func (d *Device) failure() error {
	d.collect()
	return d.takeFailure()
}

// after waits for a promise, and for the verdict on every call so far. A mistake explains a rejection, so it goes first.
func (d *Device) after(promise js.Value) error {
	d.collect()
	_, rejected := await(promise)
	_, unjudged := await(d.collected)
	return cmp.Or(d.takeFailure(), rejected, unjudged)
}

func (d *Device) close() {
	device := object(d.raw)
	device.Set("onuncapturederror", js.Null())
	device.Call("destroy")
	_ = d.after(device.Get("lost")) // only so that no callback finds the program gone
	d.onError.Release()
	d.onVerdict.Release()
}

// Wait returns when the GPU has done all submitted work.
func (d *Device) Wait() error { return d.after(object(d.queue).Call("onSubmittedWorkDone")) }
