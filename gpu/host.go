package gpu

// This file is the only place where the binding's types show in Scarp's API.

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/cogentcore/webgpu/wgpu"
)

var errBorrowedSurface = errors.New("a borrowed device has no surfaces: borrow the texture of the host's surface instead")

// BorrowDevice lets Scarp work on a host program's device, which needs WebGPU's default limits or more.
// Both submit to its one queue, so their work runs in the order of submission.
//
// The host still owns the device, and releases it after [Device.Close]. A borrowed device has no timers and
// no surfaces. In a browser, mistakes in submitted commands go to the host's own error handling.
//
// BorrowDevice, the Borrow methods of [Scope] and the WGPU methods are the only parts of Scarp
// that name the binding, github.com/cogentcore/webgpu, and they will change if it is replaced.
func BorrowDevice(host *wgpu.Device) *Device {
	options, _ := Options{}.resolved() // a malformed timeout gives the default
	return &Device{
		raw: host, queue: host.GetQueue(), borrowed: true,
		info:    Info{Name: "the host's adapter", Backend: "host", Kind: unknown},
		timeout: cmp.Or(max(options.Timeout, 0), softwareTimeout), // which the adapter may be
		layouts: map[string]*wgpu.BindGroupLayout{},
	}
}

// WGPU returns the binding's device, for a host program that lets [Open] choose one. Do not release it.
func (d *Device) WGPU() *wgpu.Device { return d.raw }

// WGPU returns the binding's buffer, which lasts as long as its scope. Do not release it.
func (b *Buffer) WGPU() *wgpu.Buffer { return b.raw }

// BorrowBuffer wraps a host program's buffer, which must outlast the scope.
func (s *Scope) BorrowBuffer(label string, host *wgpu.Buffer) *Buffer {
	if host == nil {
		s.Fail(fmt.Errorf("%s: there is no buffer to borrow", label))
	}
	if s.err != nil {
		return nil
	}
	return &Buffer{s.device, host, label, bufferSize(host)}
}

// BorrowTexture wraps a host program's two-dimensional texture, which must outlast the scope.
// Its usage must allow what is done with it: RenderAttachment to be a [Target], CopySrc to be read.
func (s *Scope) BorrowTexture(label string, host *wgpu.Texture) *Texture {
	if host == nil {
		s.Fail(fmt.Errorf("%s: there is no texture to borrow", label))
		return nil
	}
	spec, samples := describeTexture(host)
	if spec.Label = label; spec.Layers == 1 {
		spec.Layers = 0
	}
	if _, known := formats[spec.Format]; !known {
		s.Fail(fmt.Errorf("%s: its format is not one of gpu.Format's", label))
	}
	if samples > 1 {
		s.Fail(fmt.Errorf("%s: it has %d samples a texel, and Scarp draws with one", label, samples))
	}
	whole, ok := create(s, label, func() (*wgpu.TextureView, error) { return wholeView(host, spec) })
	if !ok {
		return nil
	}
	return &Texture{s.device, host, whole, spec}
}
