package gpu

import (
	"errors"
	"fmt"

	"github.com/cogentcore/webgpu/wgpu"
)

// WebGPU's default limits, which every [Device] has.
const (
	MaxTextureSize    = 8192      // texels a side
	MaxStorageBinding = 128 << 20 // bytes
)

// ErrNoAdapter is wrapped by the error that [Open] returns on a machine without WebGPU.
var ErrNoAdapter = errors.New("no WebGPU adapter")

// direct3D12 is that back end's name in an [Info].
const direct3D12 = "d3d12"

// Info describes an adapter.
type Info struct {
	Name     string `json:"name"`
	Backend  string `json:"backend"`
	Software bool   `json:"software"` // it runs on the CPU
}

// Device is an open adapter.
type Device struct {
	instance *wgpu.Instance
	adapter  *wgpu.Adapter
	raw      *wgpu.Device
	queue    *wgpu.Queue

	info       Info
	timestamps bool
	tick       float64                          // their unit in nanoseconds, once a timer has found it
	layouts    map[string]*wgpu.BindGroupLayout // by the signature of their bindings
	compiled   compiled
	bytes      int64
	borrowed   bool // raw belongs to a host program
	platform
}

// Open opens the fastest adapter, or the software one where there is no other.
func Open() (*Device, error) {
	d := &Device{layouts: map[string]*wgpu.BindGroupLayout{}}
	if err := d.open(); err != nil {
		d.Close()
		return nil, err
	}
	d.queue = d.raw.GetQueue()
	return d, nil
}

func noAdapter(advice string) error { return fmt.Errorf("%w: %s", ErrNoAdapter, advice) }

// Info describes the device's adapter.
func (d *Device) Info() Info { return d.info }

// Bytes returns the size of all live buffers and textures.
func (d *Device) Bytes() int64 { return d.bytes }

// Close releases the device, or only Scarp's hold on one that is borrowed. Release its scopes first.
func (d *Device) Close() {
	d.compiled.release()
	for _, layout := range d.layouts {
		layout.Release()
	}
	if d.queue != nil {
		d.queue.Release()
	}
	if d.raw != nil && !d.borrowed {
		d.close()
	}
	if d.adapter != nil {
		d.adapter.Release()
	}
	if d.instance != nil {
		d.instance.Release()
	}
	*d = Device{}
}
