package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"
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
	lose      func() // closes that, once
	hung      error  // set when a wait has run out
}

// object returns the JavaScript object in one of the binding's wrappers, which hold nothing else.
func object[T any](wrapper *T) js.Value { return *(*js.Value)(unsafe.Pointer(wrapper)) }

func messageOf(report js.Value) error {
	return errors.New(strings.Join(strings.Fields(report.Get("message").String()), " "))
}

// Adapters lists the one adapter that a browser offers.
func Adapters() ([]Info, error) {
	_, info, err := findAdapter(Options{})
	if err != nil {
		return nil, err
	}
	return []Info{info}, nil
}

// findAdapter asks for the kind of adapter that the options name. A browser is free to give another, and does not say which kind it gave.
func findAdapter(options Options) (js.Value, Info, error) {
	webGPU := js.Global().Get("navigator").Get("gpu")
	if !webGPU.Truthy() {
		return js.Null(), Info{}, noAdapter("use a browser with WebGPU, on a page served from localhost or over HTTPS")
	}
	request := map[string]any{"powerPreference": "high-performance"}
	switch strings.ToLower(options.Adapter) {
	case discrete:
		options.Adapter = ""
	case integrated:
		request["powerPreference"], options.Adapter = "low-power", ""
	case software:
		request["forceFallbackAdapter"], options.Adapter = true, ""
	}
	adapter, err := await(webGPU.Call("requestAdapter", request))
	if errors.Is(err, ErrTimeout) {
		return adapter, Info{}, err
	} else if !adapter.Truthy() {
		return adapter, Info{}, noAdapter("turn on hardware acceleration or WebGPU in the browser's settings")
	}
	info := Info{Name: "unnamed adapter", Backend: "browser", Kind: unknown}
	if told := adapter.Get("info"); told.Truthy() {
		info.Name = cmp.Or(strings.TrimSpace(told.Get("vendor").String()+" "+told.Get("architecture").String()+" "+told.Get("description").String()), info.Name)
		if info.Software = told.Get("isFallbackAdapter").Truthy(); info.Software {
			info.Kind = software
		}
	}
	_, err = options.Choose([]Info{info})
	return adapter, info, err
}

func open(options Options) (*Device, error) {
	promiseTimeout = max(options.Timeout, browserTimeout) // a timeout meant for quick frames does not shorten the start
	adapter, info, err := findAdapter(options)
	if err != nil {
		return nil, err
	}
	d := &Device{instance: wgpu.CreateInstance(nil), adapter: (*wgpu.Adapter)(unsafe.Pointer(&adapter)), info: info, timeout: cmp.Or(options.Timeout, browserTimeout)}
	if info.Software {
		d.timeout = cmp.Or(options.Timeout, softwareTimeout)
	}
	features := []any{}
	if d.timestamps = adapter.Get("features").Call("has", "timestamp-query").Bool(); d.timestamps {
		features = append(features, "timestamp-query")
	}
	device, err := await(adapter.Call("requestDevice", map[string]any{"requiredFeatures": features}))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.info.Name, err)
	}
	promiseTimeout = d.timeout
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
	lose := sync.OnceFunc(func() { close(gone) })
	d.lost, d.lose = gone, lose
	go func() {
		if lost := <-settlement(device.Get("lost")); lost.err == nil {
			d.noteFailure(fmt.Errorf("the GPU device was lost: %w", messageOf(lost.value)))
			lose()
		}
	}()
	return d, nil
}

func (d *Device) noteFailure(err error) {
	if d.noteTimeout(err); d.failed == nil {
		d.failed = err
	}
}

// noteTimeout gives the device up for lost if an error is a timeout.
func (d *Device) noteTimeout(err error) {
	if errors.Is(err, ErrTimeout) {
		if d.hung = err; d.lose != nil {
			d.lose()
		}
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
	return cmp.Or(d.hung, err)
}

// failure returns, once, what the browser has reported so far. It does not wait.
func (d *Device) failure() error {
	d.collect()
	return d.takeFailure()
}

// after waits for a promise, and for the verdict on every call so far. A mistake explains a rejection, so it goes first.
func (d *Device) after(promise js.Value) error {
	d.collect()
	_, rejected := d.wait(promise)
	_, unjudged := d.wait(d.collected)
	return cmp.Or(d.takeFailure(), rejected, unjudged)
}

func (d *Device) close() {
	if d.borrowed {
		return
	}
	device := object(d.raw)
	device.Set("onuncapturederror", js.Null())
	device.Call("destroy")
	_ = d.after(device.Get("lost")) // only so that no callback finds the program gone
	d.onError.Release()
	if d.hung == nil { // or else verdicts may yet come
		d.onVerdict.Release()
	}
}
