//go:build !js

package gpu

/*
#include <stdint.h>

// From webgpu.h and wgpu.h. The binding links the library.
void *wgpuCreateInstance(const void *descriptor);

static void *create_instance(uint32_t backends) {
	enum { instance_extras = 0x00030006 };
	struct {
		struct { const void *next; uint32_t type; } chain;
		uint32_t backends, flags, dx12_compiler, gles3_minor_version;
		const char *dxil_path, *dxc_path;
	} extras = {.chain.type = instance_extras, .backends = backends};
	struct { const void *next; } descriptor = {&extras};
	return wgpuCreateInstance(&descriptor);
}
*/
import "C"

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

type platform struct {
	lost chan struct{} // nil, since the library does not tell
	progress
}

// quietMesa turns off Mesa's device-select layer outside a desktop session, where its search for
// a Wayland display prints an error. It stays on for a user who selects a device through it.
func quietMesa() {
	selecting := os.Getenv("MESA_VK_DEVICE_SELECT") != "" || os.Getenv("DRI_PRIME") != ""
	if runtime.GOOS == "linux" && !filepath.IsAbs(os.Getenv("XDG_RUNTIME_DIR")) && !selecting {
		_ = os.Setenv("NODEVICE_SELECT", "1") // fails only for a malformed name
	}
}

// newInstance stands in for the binding's CreateInstance, which leaves part of the descriptor
// uninitialised, so that the library aborts now and then. The wrapper is only the C pointer.
//
// It loads the drivers of one back end, or of all if the name is not one of theirs.
func newInstance(backend string) *wgpu.Instance {
	quietMesa()
	wgpu.SetLogLevel(wgpu.LogLevelOff) // what matters comes back as errors
	// OpenGL is left out: its driver would be chosen, and fail later, on machines that only lack Vulkan.
	flags := cmp.Or(backendFlags[backend], wgpu.InstanceBackendPrimary)
	instance := new(wgpu.Instance)
	*(*unsafe.Pointer)(unsafe.Pointer(instance)) = C.create_instance(C.uint32_t(flags))
	return instance
}

var keptInstance atomic.Pointer[wgpu.Instance]

// releaseInstance keeps the first instance for the life of the program, so that its drivers stay loaded.
// NVIDIA's on Linux fails to load again once it has been unloaded about 25 times.
func releaseInstance(instance *wgpu.Instance) {
	if !keptInstance.CompareAndSwap(nil, instance) {
		instance.Release()
	}
}

var backendFlags = map[string]wgpu.InstanceBackend{
	vulkan: wgpu.InstanceBackendVulkan, metal: wgpu.InstanceBackendMetal, direct3D12: wgpu.InstanceBackendDX12,
}

// Adapters lists the machine's adapters, from the best: by kind, with discrete cards first, and then by back end.
// A card is listed once for each back end that drives it.
func Adapters() ([]Info, error) {
	options, err := Options{}.resolved()
	if err != nil {
		return nil, err
	}
	return callWithin(options.driverTimeout(), listAdapters, nil)
}

// driverTimeout is the time allowed for a driver to start or stop, which is short on any adapter.
// A timeout meant for quick frames does not shorten it.
func (o Options) driverTimeout() time.Duration { return max(o.Timeout, cardTimeout) }

func listAdapters() ([]Info, error) {
	instance := newInstance("")
	defer releaseInstance(instance)
	adapters, infos := enumerate(instance)
	for _, adapter := range adapters {
		adapter.Release()
	}
	if infos == nil {
		return nil, noAdapter(whatToInstall())
	}
	return infos, nil
}

// enumerate returns an instance's adapters from the best, and their descriptions. Equals stay in the system's order.
func enumerate(instance *wgpu.Instance) (adapters []*wgpu.Adapter, infos []Info) {
	adapters = instance.EnumerateAdapters(nil)
	slices.SortStableFunc(adapters, func(a, b *wgpu.Adapter) int { return byPreference(describe(a.GetInfo()), describe(b.GetInfo())) })
	for _, adapter := range adapters {
		infos = append(infos, describe(adapter.GetInfo()))
	}
	return adapters, infos
}

func whatToInstall() string {
	if runtime.GOOS == "linux" {
		return "install a Vulkan driver; on Debian or Ubuntu: apt-get install mesa-vulkan-drivers libvulkan1"
	}
	return "install the latest driver for your graphics card"
}

var adapterKinds = map[wgpu.AdapterType]string{
	wgpu.AdapterTypeDiscreteGPU: discrete, wgpu.AdapterTypeIntegratedGPU: integrated, wgpu.AdapterTypeCPU: software,
}

func describe(info wgpu.AdapterInfo) Info {
	kind := cmp.Or(adapterKinds[info.AdapterType], unknown)
	return Info{Name: info.DriverDescription, Backend: info.BackendType.String(), Software: kind == software, Kind: kind}
}

func open(options Options) (*Device, error) {
	return callWithin(options.driverTimeout(), func() (*Device, error) {
		d := new(Device)
		err := d.findAdapter(options)
		if err == nil {
			err = d.requestDevice(options)
		}
		if err != nil {
			d.releaseHandles()
		}
		return d, err
	}, (*Device).releaseHandles)
}

func (d *Device) findAdapter(options Options) error {
	// Choosing a back end avoids the others' drivers, which may be broken. But an index counts all adapters.
	only := options.Backend
	if _, byIndex := options.index(); byIndex {
		only = ""
	}
	d.instance = newInstance(only)
	adapters, infos := enumerate(d.instance)
	chosen, err := options.Choose(infos)
	for i, adapter := range adapters {
		if i == chosen && err == nil {
			d.adapter, d.info = adapter, infos[i]
		} else {
			adapter.Release()
		}
	}
	if err == nil {
		return nil
	}
	all, failure := listAdapters()
	_, unmatched := options.Choose(all) // to list every choice
	return cmp.Or(failure, unmatched, err)
}

func (d *Device) requestDevice(options Options) error {
	if d.timeout = cmp.Or(options.Timeout, cardTimeout); d.info.Software {
		d.timeout = cmp.Or(options.Timeout, softwareTimeout)
	}
	wanted, err := wantsTimestamps(d.info.Backend, os.Getenv("SCARP_TIMESTAMPS"))
	if err != nil {
		return err
	}
	d.timestamps = wanted && d.adapter.HasFeature(wgpu.FeatureNameTimestampQuery)
	if d.raw = newDevice(d.adapter, d.timestamps); d.raw == nil {
		return fmt.Errorf("%s on %s lacks WebGPU's default limits or is out of memory; --adapter or SCARP_ADAPTER chooses another", d.info.Name, d.info.Backend)
	}
	return nil
}

// wantsTimestamps reads SCARP_TIMESTAMPS. Unset, it leaves them off on Metal, where the library's can hang the queue.
func wantsTimestamps(backend, setting string) (bool, error) {
	if setting = strings.TrimSpace(setting); setting == "" {
		return backend != metal, nil
	}
	wanted, err := strconv.ParseBool(setting)
	if err != nil {
		return false, fmt.Errorf("SCARP_TIMESTAMPS is %q: give 1 or 0", setting)
	}
	return wanted, nil
}

// close waits for the GPU first. A device that has hung is never released, since the library would wait for it without end.
func (d *Device) close() {
	if d.borrowed { // whose queue may be busy with the host's work
		_ = d.waitForSubmissions(d.submitted) // the count is freed only if that succeeds
		d.queue.Release()
	} else if closing := *d; d.Wait() == nil {
		_, _ = callWithin(cardTimeout, func() (none struct{}, _ error) { // Close reports nothing
			closing.releaseHandles()
			return none, nil
		}, nil)
	}
	d.releaseCount()
}

func (d *Device) releaseHandles() {
	if d.queue != nil {
		d.queue.Release()
	}
	if d.raw != nil {
		d.raw.Release()
	}
	if d.adapter != nil {
		d.adapter.Release()
	}
	releaseInstance(d.instance)
}
