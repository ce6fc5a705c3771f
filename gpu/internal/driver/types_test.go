//go:build cgo || js

package driver

import (
	"testing"

	"github.com/cogentcore/webgpu/wgpu"
)

func wantSameValue[Ours, Theirs ~uint32](t *testing.T, ours Ours, theirs Theirs) {
	t.Helper()
	if uint32(ours) != uint32(theirs) {
		t.Errorf("the driver has %#x, and the binding %#x", uint32(ours), uint32(theirs))
	}
}

func TestEnumerationsMatchTheBinding(t *testing.T) {
	wantSameValue(t, BufferMapRead, wgpu.BufferUsageMapRead)
	wantSameValue(t, BufferCopySrc, wgpu.BufferUsageCopySrc)
	wantSameValue(t, BufferCopyDst, wgpu.BufferUsageCopyDst)
	wantSameValue(t, BufferIndex, wgpu.BufferUsageIndex)
	wantSameValue(t, BufferVertex, wgpu.BufferUsageVertex)
	wantSameValue(t, BufferUniform, wgpu.BufferUsageUniform)
	wantSameValue(t, BufferStorage, wgpu.BufferUsageStorage)
	wantSameValue(t, BufferIndirect, wgpu.BufferUsageIndirect)
	wantSameValue(t, BufferQueryResolve, wgpu.BufferUsageQueryResolve)
	wantSameValue(t, TextureCopySrc, wgpu.TextureUsageCopySrc)
	wantSameValue(t, TextureCopyDst, wgpu.TextureUsageCopyDst)
	wantSameValue(t, TextureSampled, wgpu.TextureUsageTextureBinding)
	wantSameValue(t, TextureStorage, wgpu.TextureUsageStorageBinding)
	wantSameValue(t, TextureAttachment, wgpu.TextureUsageRenderAttachment)
	wantSameValue(t, R8, wgpu.TextureFormatR8Unorm)
	wantSameValue(t, R16F, wgpu.TextureFormatR16Float)
	wantSameValue(t, R32F, wgpu.TextureFormatR32Float)
	wantSameValue(t, R32U, wgpu.TextureFormatR32Uint)
	wantSameValue(t, RG16F, wgpu.TextureFormatRG16Float)
	wantSameValue(t, RGBA8, wgpu.TextureFormatRGBA8Unorm)
	wantSameValue(t, RGBA8sRGB, wgpu.TextureFormatRGBA8UnormSrgb)
	wantSameValue(t, BGRA8, wgpu.TextureFormatBGRA8Unorm)
	wantSameValue(t, BGRA8sRGB, wgpu.TextureFormatBGRA8UnormSrgb)
	wantSameValue(t, RG32U, wgpu.TextureFormatRG32Uint)
	wantSameValue(t, RGBA16F, wgpu.TextureFormatRGBA16Float)
	wantSameValue(t, RGBA32F, wgpu.TextureFormatRGBA32Float)
	wantSameValue(t, RGBA32U, wgpu.TextureFormatRGBA32Uint)
	wantSameValue(t, Depth32F, wgpu.TextureFormatDepth32Float)
	wantSameValue(t, sampleFloat, wgpu.TextureSampleTypeFloat)
	wantSameValue(t, sampleUnfilterableFloat, wgpu.TextureSampleTypeUnfilterableFloat)
	wantSameValue(t, sampleDepth, wgpu.TextureSampleTypeDepth)
	wantSameValue(t, sampleUint, wgpu.TextureSampleTypeUint)
	wantSameValue(t, VertexFloat3, wgpu.VertexFormatFloat32x3)
	wantSameValue(t, VertexFloat4, wgpu.VertexFormatFloat32x4)
	wantSameValue(t, VertexUint32, wgpu.VertexFormatUint32)
	for backend, theirs := range map[string]wgpu.BackendType{Vulkan: wgpu.BackendTypeVulkan, Metal: wgpu.BackendTypeMetal, Direct3D12: wgpu.BackendTypeD3D12} {
		if theirs.String() != backend {
			t.Errorf("the binding calls %s %q", backend, theirs)
		}
	}
}
