package driver

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"syscall/js"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

// platformState is the part of a device that only a browser has.
type platformState struct {
	asyncDevice *wgpu.Device // nil unless pipelines are compiled in the background

	// The errors that no call waits for: see errorscope_js.go.
	pendingError      error    // the first since takeError was last called
	scopesReported    js.Value // a promise that resolves when every error scope closed so far has reported
	onScopePopped     js.Func
	onUncapturedError js.Func // for errors other than validation errors
	markLost          func()  // closes Device.lost, once
}

// Adapters lists the one adapter that a browser offers. It ignores the timeout.
func Adapters(time.Duration) ([]AdapterInfo, error) {
	_, info, err := requestAdapter(Options{})
	if err != nil {
		return nil, err
	}
	return []AdapterInfo{info}, nil
}

// requestAdapter asks for the kind of adapter that the options name. A browser may give another kind, and does not say which it gave.
func requestAdapter(options Options) (js.Value, AdapterInfo, error) {
	webGPU := js.Global().Get("navigator").Get("gpu")
	if !webGPU.Truthy() {
		return js.Null(), AdapterInfo{}, noAdapterError("use a browser with WebGPU, on a page served from localhost or over HTTPS")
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
		return adapter, AdapterInfo{}, err
	}
	if !adapter.Truthy() {
		return adapter, AdapterInfo{}, noAdapterError("turn on hardware acceleration or WebGPU in the browser's settings")
	}
	info := describeAdapter(adapter.Get("info"))
	_, err = options.Choose([]AdapterInfo{info})
	return adapter, info, err
}

// describeAdapter converts a GPUAdapterInfo, which older browsers leave undefined.
func describeAdapter(raw js.Value) AdapterInfo {
	info := AdapterInfo{Name: "unnamed adapter", Backend: "browser", Kind: unknown}
	if !raw.Truthy() {
		return info
	}
	name := raw.Get("vendor").String() + " " + raw.Get("architecture").String() + " " + raw.Get("description").String()
	info.Name = cmp.Or(strings.TrimSpace(name), info.Name)
	if raw.Get("isFallbackAdapter").Truthy() {
		info.Software, info.Kind = true, software
	}
	return info
}

func open(options Options) (*Device, error) {
	promiseTimeout = max(options.Timeout, browserTimeout) // a short timeout is meant for frames, not for starting
	adapter, info, err := requestAdapter(options)
	if err != nil {
		return nil, err
	}
	d := &Device{
		instance: wgpu.CreateInstance(nil), adapter: wrap[wgpu.Adapter](adapter), info: info,
		hasTimestamps: adapter.Get("features").Call("has", "timestamp-query").Bool(),
		timeout:       cmp.Or(options.Timeout, browserTimeout),
	}
	if info.Software {
		d.timeout = cmp.Or(options.Timeout, softwareTimeout)
	}
	features := []any{}
	if d.hasTimestamps {
		features = append(features, "timestamp-query")
	}
	device, err := await(adapter.Call("requestDevice", map[string]any{"requiredFeatures": features}))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.info.Name, err)
	}
	promiseTimeout = d.timeout
	d.raw = wrap[wgpu.Device](device)
	d.listenForErrors()
	return d, nil
}

func (d *Device) close() {
	if d.borrowed {
		return
	}
	device := object(d.raw)
	device.Set("onuncapturederror", js.Null())
	device.Call("destroy")
	_ = d.awaitWithErrors(device.Get("lost")) // so that no callback runs after the program has exited
	d.onUncapturedError.Release()
	if d.hung == nil { // a hung device's error scopes may still report
		d.onScopePopped.Release()
	}
}
