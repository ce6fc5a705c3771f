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
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

type platform struct{ lost chan struct{} } // nil, since the library does not tell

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
func newInstance() *wgpu.Instance {
	quietMesa()
	wgpu.SetLogLevel(wgpu.LogLevelOff) // what matters comes back as errors
	// OpenGL is left out: its driver would be chosen, and fail later, on machines that only lack Vulkan.
	instance := new(wgpu.Instance)
	*(*unsafe.Pointer)(unsafe.Pointer(instance)) = C.create_instance(C.uint32_t(wgpu.InstanceBackendPrimary))
	return instance
}

// Adapters lists the machine's adapters.
func Adapters() ([]Info, error) {
	instance := newInstance()
	defer instance.Release()
	var infos []Info
	for _, adapter := range instance.EnumerateAdapters(nil) {
		infos = append(infos, describe(adapter))
		adapter.Release()
	}
	if infos == nil {
		return nil, noAdapter(whatToInstall())
	}
	return infos, nil
}

func whatToInstall() string {
	if runtime.GOOS == "linux" {
		return "install a Vulkan driver; on Debian or Ubuntu: apt-get install mesa-vulkan-drivers libvulkan1"
	}
	return "install the latest driver for your graphics card"
}

func describe(adapter *wgpu.Adapter) Info {
	info := adapter.GetInfo()
	return Info{Name: info.DriverDescription, Backend: info.BackendType.String(), Software: info.AdapterType == wgpu.AdapterTypeCPU}
}

func (d *Device) open() (err error) {
	d.instance = newInstance()
	d.adapter, err = d.instance.RequestAdapter(&wgpu.RequestAdapterOptions{PowerPreference: wgpu.PowerPreferenceHighPerformance})
	if err != nil {
		return noAdapter(whatToInstall())
	}
	d.info = describe(d.adapter)
	desc := wgpu.DeviceDescriptor{RequiredLimits: &wgpu.RequiredLimits{Limits: defaultLimits()}}
	if d.timestamps = d.adapter.HasFeature(wgpu.FeatureNameTimestampQuery); d.timestamps {
		desc.RequiredFeatures = []wgpu.FeatureName{wgpu.FeatureNameTimestampQuery}
	}
	if d.raw, err = d.adapter.RequestDevice(&desc); err != nil {
		return fmt.Errorf("%s lacks WebGPU's default limits or is out of memory: %w", d.info.Name, err)
	}
	return nil
}

// defaultLimits pins the limits that Scarp comes near to the specification's defaults.
func defaultLimits() wgpu.Limits {
	l := wgpu.DefaultLimits()
	l.MaxTextureDimension2D = MaxTextureSize
	l.MaxTextureArrayLayers = 256
	l.MaxBindGroups = 4
	l.MaxSampledTexturesPerShaderStage = 16
	l.MaxStorageBuffersPerShaderStage = 8
	l.MaxStorageTexturesPerShaderStage = 4
	l.MaxUniformBufferBindingSize = 64 << 10
	l.MaxStorageBufferBindingSize = MaxStorageBinding
	l.MaxBufferSize = 256 << 20
	l.MaxComputeWorkgroupStorageSize = 16 << 10
	l.MaxComputeInvocationsPerWorkgroup = 256
	l.MaxComputeWorkgroupsPerDimension = 65535
	return l
}

func (d *Device) close() { d.raw.Release() }

// Wait returns when the GPU has done all submitted work.
func (d *Device) Wait() error {
	// The library's own wait gives up after a time and then takes the work for done,
	// which a software adapter can outlast. Naps stay a small part of the time waited.
	for start := time.Now(); !d.raw.Poll(false, nil); {
		switch waited := time.Since(start); {
		case d.info.Software: // spinning would take a core from the drawing
			time.Sleep(max(waited/50, 100*time.Microsecond))
		case waited > 20*time.Millisecond:
			time.Sleep(waited / 100)
		default:
			runtime.Gosched()
		}
	}
	return nil
}
