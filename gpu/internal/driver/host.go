//go:build cgo || js

package driver

// This file converts between the driver's objects and the binding's, for gpu/host.go.

import (
	"cmp"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

// BorrowDevice wraps a host program's device, which [Device.Close] leaves open. A timeout of 0 means the default.
func BorrowDevice(host *wgpu.Device, timeout time.Duration) *Device {
	return &Device{
		raw: host, queue: host.GetQueue(), borrowed: true,
		info:    AdapterInfo{Name: "the host's adapter", Backend: "host", Kind: unknown},
		timeout: cmp.Or(timeout, softwareTimeout), // the host's adapter may be a software one
		layouts: map[string]*wgpu.BindGroupLayout{},
	}
}

// BorrowBuffer wraps a host program's buffer. Do not release the result.
func BorrowBuffer(host *wgpu.Buffer) Buffer { return Buffer{host, bufferSize(host)} }

// BorrowTexture wraps and describes a host program's texture. The description has no label or usage. Do not release the result.
func BorrowTexture(host *wgpu.Texture) (texture Texture, desc TextureDesc, samples int) {
	desc, samples = describeTexture(host)
	return Texture{host}, desc, samples
}

// WGPU returns the binding's device.
func (d *Device) WGPU() *wgpu.Device { return d.raw }

// WGPU returns the binding's buffer.
func (b Buffer) WGPU() *wgpu.Buffer { return b.raw }
