//go:build cgo

package driver

import "testing"

// The limits are passed in a C struct of our own, so each is read back through the binding.
func TestDeviceHasTheLimitsAskedFor(t *testing.T) {
	device := openDevice(t)
	l := device.raw.GetLimits().Limits
	got := [...]uint64{
		uint64(l.MaxTextureDimension2D), uint64(l.MaxTextureArrayLayers), uint64(l.MaxBindGroups), uint64(l.MaxSampledTexturesPerShaderStage),
		uint64(l.MaxStorageBuffersPerShaderStage), uint64(l.MaxStorageTexturesPerShaderStage), l.MaxUniformBufferBindingSize,
		l.MaxStorageBufferBindingSize, l.MaxBufferSize, uint64(l.MaxComputeWorkgroupStorageSize),
		uint64(l.MaxComputeInvocationsPerWorkgroup), uint64(l.MaxComputeWorkgroupsPerDimension),
	}
	if want := [...]uint64{8192, 256, 4, 16, 8, 4, 64 << 10, 128 << 20, 256 << 20, 16 << 10, 256, 65535}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
