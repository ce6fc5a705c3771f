package gpu

import "github.com/scarp3d/scarp/gpu/internal/driver"

// WebGPU's default limits, which every [Device] has.
const (
	MaxTextureSize    = driver.MaxTextureSize    // 8192 texels a side
	MaxStorageBinding = driver.MaxStorageBinding // 128 MiB, in bytes
)

// ErrNoAdapter is wrapped by the error that [Open] returns on a machine without WebGPU, or in a program built without cgo.
var ErrNoAdapter = driver.ErrNoAdapter

// ErrTimeout is wrapped by the error of a wait that timed out: see [Options.Timeout].
// The device is unusable after that. Close it and open another.
var ErrTimeout = driver.ErrTimeout

// Info describes an adapter.
type Info struct {
	Name     string `json:"name"`
	Backend  string `json:"backend"`
	Software bool   `json:"software"` // it runs on the CPU
	Kind     string `json:"kind"`     // "discrete", "integrated", "unknown" or "software"
}

// Adapters lists the machine's adapters, best first: by kind, with discrete cards first, and then by back end.
// A card is listed once for each back end that drives it. A browser offers one adapter.
func Adapters() ([]Info, error) {
	options, err := Options{}.resolved()
	if err != nil {
		return nil, err
	}
	adapters, err := driver.Adapters(options.Timeout)
	var infos []Info
	for _, adapter := range adapters {
		infos = append(infos, Info(adapter))
	}
	return infos, err
}

// Device is an open adapter.
type Device struct {
	raw             *driver.Device
	info            Info
	cache           compileCache
	precompiling    bool    // commands are dropped: see Precompile
	liveBytes       int64   // of all buffers and textures
	timestampPeriod float64 // nanoseconds a tick; 0 until Scope.Timer has measured it
	madeTimer       bool    // for tests that timestamps are written only when wanted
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
	raw, err := driver.Open(driver.Options(options))
	if err != nil {
		return nil, err
	}
	return wrapDevice(raw), nil
}

func wrapDevice(raw *driver.Device) *Device { return &Device{raw: raw, info: Info(raw.Info())} }

// Info describes the device's adapter.
func (d *Device) Info() Info { return d.info }

// Bytes returns the size of all live buffers and textures.
func (d *Device) Bytes() int64 { return d.liveBytes }

// Wait returns when the GPU has finished all submitted work, or with [ErrTimeout].
func (d *Device) Wait() error { return d.raw.Wait() }

// Lost returns a channel that is closed when a browser loses the device, as after a reset of the GPU's driver, or when
// a wait there ends in [ErrTimeout]. Close such a device and open another. On the desktop the channel is nil,
// and a loss shows only as errors.
func (d *Device) Lost() <-chan struct{} { return d.raw.Lost() }

// Close releases the device, or only Scarp's own objects on a borrowed one. Release its scopes first.
// On the desktop it waits for submitted work, up to the timeout.
func (d *Device) Close() {
	d.cache.release()
	d.raw.Close()
	*d = Device{raw: d.raw} // a closed driver still answers Close, Lost and HasTimers
}
