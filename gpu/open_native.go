//go:build !js

package gpu

import (
	"fmt"
	"runtime"

	"github.com/cogentcore/webgpu/wgpu"
)

type platform struct{}

func newInstance() *wgpu.Instance {
	wgpu.SetLogLevel(wgpu.LogLevelOff) // what matters comes back as errors
	// OpenGL is left out: its driver would be chosen, and fail later, on machines that only lack Vulkan.
	return wgpu.CreateInstance(&wgpu.InstanceDescriptor{Backends: wgpu.InstanceBackendPrimary})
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
	d.raw.Poll(true, nil)
	return nil
}
