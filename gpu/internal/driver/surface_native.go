//go:build cgo

package driver

// void wgpuTextureRelease(void *texture);
import "C"

import (
	"fmt"
	"slices"

	"github.com/cogentcore/webgpu/wgpu"
)

// NewSurface returns the surface of a window.
func (d *Device) NewSurface(w Window) (*Surface, error) {
	if d.borrowed {
		return nil, errBorrowedSurface
	}
	var desc wgpu.SurfaceDescriptor
	switch {
	case w.X11Display != nil:
		desc.XlibWindow = &wgpu.SurfaceDescriptorFromXlibWindow{Display: w.X11Display, Window: w.X11Window}
	case w.Win32Window != nil:
		desc.WindowsHWND = &wgpu.SurfaceDescriptorFromWindowsHWND{Hinstance: w.Win32Instance, Hwnd: w.Win32Window}
	case w.MetalLayer != nil:
		desc.MetalLayer = &wgpu.SurfaceDescriptorFromMetalLayer{Layer: w.MetalLayer}
	default:
		return nil, fmt.Errorf("surface: no window handle")
	}
	raw := d.instance.CreateSurface(&desc)
	offered := raw.GetCapabilities(d.adapter).Formats
	for _, format := range []Format{BGRA8, RGBA8, BGRA8sRGB, RGBA8sRGB} {
		if slices.Contains(offered, wgpu.TextureFormat(format)) {
			return &Surface{device: d, raw: raw, format: format, width: 1, height: 1}, nil
		}
	}
	raw.Release()
	return nil, fmt.Errorf("%s cannot show 8-bit colour in this window", d.info.Name)
}

func (s *Surface) configure() {
	// Configure would otherwise use the library's own wait, which can free commands that have not run.
	if s.device.Wait() != nil {
		return // acquireFrame reports the timeout
	}
	s.raw.Configure(s.device.adapter, s.device.raw, &wgpu.SurfaceConfiguration{
		Usage:       wgpu.TextureUsageRenderAttachment,
		Format:      wgpu.TextureFormat(s.format),
		Width:       uint32(s.width),
		Height:      uint32(s.height),
		PresentMode: wgpu.PresentModeFifo,
		AlphaMode:   wgpu.CompositeAlphaModeAuto,
	})
}

// acquireFrame never waits long for the GPU, since Present has waited for all frames but the last.
func (s *Surface) acquireFrame() (*wgpu.Texture, error) {
	if s.device.hung != nil {
		return nil, s.device.hung
	}
	frame, err := s.raw.GetCurrentTexture()
	if err == nil && handle(frame) == nil { // the binding drops the status that says why
		return nil, ErrSurfaceOutdated
	}
	return frame, err
}

// releaseSurfaceTexture replaces the binding's Release, which also drops a reference to the device
// that a surface's texture never took.
func releaseSurfaceTexture(frame *wgpu.Texture) { C.wgpuTextureRelease(handle(frame)) }

func (d *Device) newFence() fence {
	count := d.submitted
	return func() { _ = d.waitForSubmissions(count) } // the next frame reports a timeout
}
