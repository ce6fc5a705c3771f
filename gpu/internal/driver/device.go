//go:build cgo || js

package driver

import (
	"errors"
	"strings"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

// Device is an open adapter and its queue. It and its objects belong to one goroutine at a time.
type Device struct {
	instance *wgpu.Instance
	adapter  *wgpu.Adapter
	raw      *wgpu.Device
	queue    *wgpu.Queue

	info          AdapterInfo
	hasTimestamps bool
	borrowed      bool                             // raw belongs to a host program
	layouts       map[string]*wgpu.BindGroupLayout // by their entries, as text

	timeout time.Duration
	hung    error         // set when a wait has timed out; every later wait and submission returns it
	lost    chan struct{} // nil natively, where the library does not report a loss

	platformState
}

// Open opens the first of [Adapters] that matches the options, with WebGPU's default limits.
func Open(options Options) (*Device, error) {
	d, err := open(options)
	if err != nil {
		return nil, err
	}
	d.queue, d.layouts = d.raw.GetQueue(), map[string]*wgpu.BindGroupLayout{}
	return d, nil
}

// Info describes the device's adapter.
func (d *Device) Info() AdapterInfo { return d.info }

// HasTimestamps reports whether the device has the feature timestamp-query.
func (d *Device) HasTimestamps() bool { return d.hasTimestamps }

// Lost returns a channel that is closed when a browser's device is lost or times out. Natively it is nil.
func (d *Device) Lost() <-chan struct{} { return d.lost }

// Close releases the device, or only the driver's own objects on a borrowed one. A second call does nothing.
func (d *Device) Close() {
	for _, layout := range d.layouts {
		layout.Release()
	}
	if d.raw != nil {
		d.close()
	}
	*d = Device{}
}

// oneLine collapses the white space in an error's text.
func oneLine(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(strings.Join(strings.Fields(err.Error()), " "))
}
