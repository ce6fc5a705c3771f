//go:build cgo || js

package gpu

// This file is the only place where the binding's types appear in Scarp's API. A build without cgo leaves it out.

import (
	"fmt"

	"github.com/cogentcore/webgpu/wgpu"
	"github.com/scarp3d/scarp/gpu/internal/driver"
)

// BorrowDevice lets Scarp work on a host program's device, which needs WebGPU's default limits or more.
// Both submit to its one queue, so their work runs in the order of submission.
//
// The host still owns the device, and releases it after [Device.Close]. A borrowed device has no timers and
// no surfaces. In a browser, errors in submitted commands go to the host's own error handling.
//
// BorrowDevice, the Borrow methods of [Scope] and the WGPU methods are the only parts of Scarp
// that name the binding, github.com/cogentcore/webgpu, and they will change if it is replaced.
func BorrowDevice(host *wgpu.Device) *Device {
	options, _ := Options{}.resolved() // a malformed timeout gives the default
	return wrapDevice(driver.BorrowDevice(host, max(options.Timeout, 0)))
}

// WGPU returns the binding's device, for a host program that lets [Open] choose one. Do not release it.
func (d *Device) WGPU() *wgpu.Device { return d.raw.WGPU() }

// WGPU returns the binding's buffer, which lasts as long as its scope. Do not release it.
func (b *Buffer) WGPU() *wgpu.Buffer { return b.raw.WGPU() }

// BorrowBuffer wraps a host program's buffer, which must outlive the scope.
func (s *Scope) BorrowBuffer(label string, host *wgpu.Buffer) *Buffer {
	if host == nil {
		s.Fail(fmt.Errorf("%s: there is no buffer to borrow", label))
	}
	if s.err != nil {
		return nil
	}
	return &Buffer{s.device, driver.BorrowBuffer(host), label}
}

// BorrowTexture wraps a host program's two-dimensional texture, which must outlive the scope.
// Its usage must allow what is done with it: RenderAttachment to be a [Target], CopySrc to be read.
func (s *Scope) BorrowTexture(label string, host *wgpu.Texture) *Texture {
	if host == nil {
		s.Fail(fmt.Errorf("%s: there is no texture to borrow", label))
		return nil
	}
	raw, desc, samples := driver.BorrowTexture(host)
	spec := TextureSpec{Label: label, Width: desc.Width, Height: desc.Height, Mips: desc.Mips, Format: Format(desc.Format)}
	if desc.Layers > 1 {
		spec.Layers = desc.Layers
	}
	if spec.Format.texelBytes() == 0 {
		s.Fail(fmt.Errorf("%s: its format is not one of gpu.Format's", label))
	}
	if samples > 1 {
		s.Fail(fmt.Errorf("%s: it has %d samples a texel, and Scarp draws with one", label, samples))
	}
	view, ok := s.newView(raw, spec, 0, 0)
	if !ok {
		return nil
	}
	return &Texture{device: s.device, raw: raw, view: view, spec: spec}
}
