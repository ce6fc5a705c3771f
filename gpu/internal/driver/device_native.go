//go:build cgo

package driver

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

// quietMesa turns off Mesa's device-select layer outside a desktop session, where its search for
// a Wayland display prints an error. It stays on for a user who selects a device through it.
func quietMesa() {
	selecting := os.Getenv("MESA_VK_DEVICE_SELECT") != "" || os.Getenv("DRI_PRIME") != ""
	if runtime.GOOS == "linux" && !filepath.IsAbs(os.Getenv("XDG_RUNTIME_DIR")) && !selecting {
		_ = os.Setenv("NODEVICE_SELECT", "1") // fails only for a malformed name
	}
}

// newInstance replaces the binding's CreateInstance, which leaves part of the descriptor
// uninitialised, so that the library aborts at random. The wrapper is only the C pointer.
//
// It loads the drivers of one back end, or of all if the name is not one of theirs.
func newInstance(backend string) *wgpu.Instance {
	quietMesa()
	wgpu.SetLogLevel(wgpu.LogLevelOff) // errors are returned, so the log would only repeat them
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
	Vulkan: wgpu.InstanceBackendVulkan, Metal: wgpu.InstanceBackendMetal, Direct3D12: wgpu.InstanceBackendDX12,
}

// Adapters lists the machine's adapters, best first. A timeout of 0 means the default.
func Adapters(timeout time.Duration) ([]AdapterInfo, error) {
	return callWithin(startTimeout(timeout), listAdapters, nil)
}

// startTimeout is the time allowed for the system's driver to start, which is quick on any adapter.
// A short timeout is meant for frames, and does not apply.
func startTimeout(timeout time.Duration) time.Duration { return max(timeout, hardwareTimeout) }

func listAdapters() ([]AdapterInfo, error) {
	instance := newInstance("")
	defer releaseInstance(instance)
	adapters, infos := sortedAdapters(instance)
	for _, adapter := range adapters {
		adapter.Release()
	}
	if infos == nil {
		return nil, noAdapterError(installAdvice())
	}
	return infos, nil
}

// sortedAdapters returns an instance's adapters, best first, and their descriptions. Ties stay in the system's order.
func sortedAdapters(instance *wgpu.Instance) (adapters []*wgpu.Adapter, infos []AdapterInfo) {
	adapters = instance.EnumerateAdapters(nil)
	slices.SortStableFunc(adapters, func(a, b *wgpu.Adapter) int {
		return byPreference(describeAdapter(a.GetInfo()), describeAdapter(b.GetInfo()))
	})
	for _, adapter := range adapters {
		infos = append(infos, describeAdapter(adapter.GetInfo()))
	}
	return adapters, infos
}

func installAdvice() string {
	if runtime.GOOS == "linux" {
		return "install a Vulkan driver; on Debian or Ubuntu: apt-get install mesa-vulkan-drivers libvulkan1"
	}
	return "install the latest driver for your graphics card"
}

var adapterKinds = map[wgpu.AdapterType]string{
	wgpu.AdapterTypeDiscreteGPU: discrete, wgpu.AdapterTypeIntegratedGPU: integrated, wgpu.AdapterTypeCPU: software,
}

func describeAdapter(info wgpu.AdapterInfo) AdapterInfo {
	kind := cmp.Or(adapterKinds[info.AdapterType], unknown)
	return AdapterInfo{Name: info.DriverDescription, Backend: info.BackendType.String(), Software: kind == software, Kind: kind}
}

func open(options Options) (*Device, error) {
	return callWithin(startTimeout(options.Timeout), func() (*Device, error) {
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
	backend := options.Backend
	if _, byIndex := options.index(); byIndex {
		backend = ""
	}
	d.instance = newInstance(backend)
	adapters, infos := sortedAdapters(d.instance)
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
	d.timeout = cmp.Or(options.Timeout, hardwareTimeout)
	if d.info.Software {
		d.timeout = cmp.Or(options.Timeout, softwareTimeout)
	}
	wanted, err := wantsTimestamps(d.info.Backend, os.Getenv("SCARP_TIMESTAMPS"))
	if err != nil {
		return err
	}
	d.hasTimestamps = wanted && d.adapter.HasFeature(wgpu.FeatureNameTimestampQuery)
	d.raw = newDevice(d.adapter, d.hasTimestamps)
	if d.raw == nil {
		return fmt.Errorf("%s on %s lacks WebGPU's default limits or is out of memory; --adapter or SCARP_ADAPTER chooses another", d.info.Name, d.info.Backend)
	}
	return nil
}

// wantsTimestamps reads SCARP_TIMESTAMPS. Unset, it leaves them off on Metal, where the library's timestamps can hang the queue.
func wantsTimestamps(backend, setting string) (bool, error) {
	setting = strings.TrimSpace(setting)
	if setting == "" {
		return backend != Metal, nil
	}
	wanted, err := strconv.ParseBool(setting)
	if err != nil {
		return false, fmt.Errorf("SCARP_TIMESTAMPS is %q: give 1 or 0", setting)
	}
	return wanted, nil
}

// beginValidation and endValidation enclose a constructor. The native binding returns validation errors itself,
// so they only put its error on one line.
func (d *Device) beginValidation() {}

func (d *Device) endValidation(err error) error { return oneLine(err) }

// close waits for the GPU first. A hung device is never released, because the library would wait for it for ever.
func (d *Device) close() {
	switch {
	case d.borrowed:
		// Wait only for our own submissions: the queue may be busy with the host's. The counter is freed only on success.
		_ = d.waitForSubmissions(d.submitted)
		d.queue.Release()
	case d.Wait() == nil:
		closing := *d                                                        // the call may outlast Close, which zeroes the device
		_, _ = callWithin(hardwareTimeout, func() (none struct{}, _ error) { // Close reports nothing
			closing.releaseHandles()
			return none, nil
		}, nil)
	}
	d.releaseCounter()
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
