package gpu

import (
	"errors"
	"fmt"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

// WebGPU's default limits, which every [Device] has.
const (
	MaxTextureSize    = 8192      // texels a side
	MaxStorageBinding = 128 << 20 // bytes
)

// ErrNoAdapter is wrapped by the error that [Open] returns on a machine without WebGPU.
var ErrNoAdapter = errors.New("no WebGPU adapter")

// Info describes an adapter.
type Info struct {
	Name     string `json:"name"`
	Backend  string `json:"backend"`
	Software bool   `json:"software"` // it runs on the CPU
	Kind     string `json:"kind"`     // "discrete", "integrated", "unknown" or "software"
}

// Device is an open adapter.
type Device struct {
	instance *wgpu.Instance
	adapter  *wgpu.Adapter
	raw      *wgpu.Device
	queue    *wgpu.Queue

	info       Info
	timeout    time.Duration
	timestamps bool
	tick       float64                          // their unit in nanoseconds, once a timer has found it
	layouts    map[string]*wgpu.BindGroupLayout // by the signature of their bindings
	compiled   compiled
	bytes      int64
	borrowed   bool // raw belongs to a host program
	platform
}

// Open opens the adapter that the environment names (see [Options]), or else the first of [Adapters]:
// a discrete card if there is one, and the software adapter only where there is no other.
func Open() (*Device, error) { return OpenWith(Options{}) }

// OpenWith opens the adapter that the options name. If there is no such adapter, the error lists the choices.
func OpenWith(options Options) (*Device, error) {
	options, err := options.resolved()
	if err != nil {
		return nil, err
	}
	d, err := open(options)
	if err != nil {
		return nil, err
	}
	d.queue, d.layouts = d.raw.GetQueue(), map[string]*wgpu.BindGroupLayout{}
	return d, nil
}

func noAdapter(advice string) error { return fmt.Errorf("%w: %s", ErrNoAdapter, advice) }

// Info describes the device's adapter.
func (d *Device) Info() Info { return d.info }

// Bytes returns the size of all live buffers and textures.
func (d *Device) Bytes() int64 { return d.bytes }

// Close releases the device, or only Scarp's hold on one that is borrowed. Release its scopes first.
// On the desktop it waits for submitted work, up to the timeout.
func (d *Device) Close() {
	d.compiled.release()
	for _, layout := range d.layouts {
		layout.Release()
	}
	if d.raw != nil {
		d.close()
	}
	*d = Device{}
}
