//go:build cgo || js

package gpu

import (
	"bytes"
	"testing"

	"github.com/cogentcore/webgpu/wgpu"
)

func TestBorrowedDeviceSharesBuffersAndOutlivesClose(t *testing.T) {
	host, hostScope := newScope(t)
	hostBuffer := hostScope.BufferOf("the host's", Bytes([]uint32{1, 2}), Storage)
	must(t, hostScope.Err())

	guest := BorrowDevice(host.WGPU())
	scope := guest.NewScope()
	borrowed, ours := scope.BorrowBuffer("borrowed", hostBuffer.WGPU()), scope.BufferOf("ours", Bytes([]uint32{7}), Storage)
	must(t, scope.Err())
	c := guest.Begin()
	c.Copy(borrowed, 4, ours, 0, 4)
	must(t, c.Submit())
	wantWords(t, borrowed, 1, 7)
	if guest.Bytes() != 4 {
		t.Errorf("the guest counts %d bytes, and owns 4", guest.Bytes())
	}
	scope.Bindings(Constants(ours))
	wantOneLine(t, scope.Err(), "usage")
	scope.Release()
	guest.Close()

	must(t, hostBuffer.Write(0, Bytes([]uint32{3})))
	wantWords(t, hostBuffer, 3, 7)
}

func newHostTexture(t *testing.T, device *Device, format wgpu.TextureFormat, samples uint32, usage wgpu.TextureUsage) *wgpu.Texture {
	t.Helper()
	raw, err := device.WGPU().CreateTexture(&wgpu.TextureDescriptor{
		Usage: wgpu.TextureUsageRenderAttachment | usage, Dimension: wgpu.TextureDimension2D, Format: format,
		Size: wgpu.Extent3D{Width: 2, Height: 1, DepthOrArrayLayers: 1}, MipLevelCount: 1, SampleCount: samples,
	})
	must(t, err)
	t.Cleanup(raw.Release)
	return raw
}

func TestBorrowedTextureIsKeptOrCleared(t *testing.T) {
	device, scope := newScope(t)
	raw := newHostTexture(t, device, wgpu.TextureFormatBGRA8UnormSrgb, 1, wgpu.TextureUsageCopySrc|wgpu.TextureUsageCopyDst)
	texels := []byte{1, 2, 3, 4, 5, 6, 7, 8}
	for _, keep := range []bool{true, false} {
		texture := scope.BorrowTexture("borrowed", raw)
		must(t, scope.Err())
		if width, height := texture.Size(); width != 2 || height != 1 || texture.Format() != BGRA8sRGB {
			t.Fatalf("it is described as %dx%d in format %d", width, height, texture.Format())
		}
		must(t, texture.Write(0, 0, texels))
		c := device.Begin()
		c.Render(PassSpec{Colors: []Target{texture}, Keep: keep}, func(Pass) {})
		must(t, c.Submit())
		got, err := texture.Read()
		must(t, err)
		if bytes.Equal(got, texels) != keep {
			t.Errorf("with Keep %t it holds %v", keep, got)
		}
		scope.Release() // the host's texture must survive for the next iteration
	}
}

func TestUnsupportedHostTextureIsAnError(t *testing.T) {
	device, scope := newScope(t)
	for mention, raw := range map[string]*wgpu.Texture{
		"format":     newHostTexture(t, device, wgpu.TextureFormatDepth24Plus, 1, 0),
		"4 samples":  newHostTexture(t, device, wgpu.TextureFormatRGBA8Unorm, 4, 0),
		"no texture": nil,
	} {
		scope.BorrowTexture("unsupported", raw)
		wantOneLine(t, scope.Err(), mention)
		scope.Release()
	}
	_, err := scope.BorrowTexture("unreadable", newHostTexture(t, device, wgpu.TextureFormatRGBA8Unorm, 1, 0)).Read()
	wantOneLine(t, err, "copy")
}
