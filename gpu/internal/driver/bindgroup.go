//go:build cgo || js

package driver

import (
	"fmt"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// BindGroup is a handle to a bind group and its layout.
type BindGroup struct {
	raw    *wgpu.BindGroup
	layout *wgpu.BindGroupLayout // owned by the device
}

// NewBindGroup creates a bind group. Its layout is derived from the bindings, and shared with every group that has an equal one.
func (d *Device) NewBindGroup(bindings []Binding) (BindGroup, error) {
	var layoutEntries []wgpu.BindGroupLayoutEntry
	var entries []wgpu.BindGroupEntry
	for _, b := range bindings {
		layoutEntries = append(layoutEntries, b.layoutEntry())
		entries = append(entries, wgpu.BindGroupEntry{
			Binding: uint32(b.Number), Buffer: b.Buffer.raw, Size: uint64(b.Buffer.size), TextureView: b.View.raw, Sampler: b.Sampler.raw,
		})
	}
	d.beginValidation()
	layout, err := d.bindGroupLayout(layoutEntries)
	if err != nil {
		return BindGroup{}, d.endValidation(err)
	}
	raw, err := d.raw.CreateBindGroup(&wgpu.BindGroupDescriptor{Layout: layout, Entries: entries})
	return BindGroup{raw, layout}, d.endValidation(err)
}

// LayoutID is equal for two bind groups of one device exactly if their layouts are.
func (g BindGroup) LayoutID() uintptr { return uintptr(unsafe.Pointer(g.layout)) }

// Release frees the bind group.
func (g BindGroup) Release() { g.raw.Release() }

func (b Binding) layoutEntry() wgpu.BindGroupLayoutEntry {
	entry := wgpu.BindGroupLayoutEntry{
		Binding:    uint32(b.Number),
		Visibility: wgpu.ShaderStageVertex | wgpu.ShaderStageFragment | wgpu.ShaderStageCompute,
	}
	switch b.Kind {
	case BindUniformBuffer:
		entry.Buffer.Type = wgpu.BufferBindingTypeUniform
	case BindReadOnlyBuffer:
		entry.Buffer.Type = wgpu.BufferBindingTypeReadOnlyStorage
	case BindReadWriteBuffer:
		entry.Buffer.Type, entry.Visibility = wgpu.BufferBindingTypeStorage, wgpu.ShaderStageCompute
	case BindSampledTexture:
		entry.Texture = wgpu.TextureBindingLayout{
			SampleType: wgpu.TextureSampleType(formats[b.View.format].sampleType), ViewDimension: b.View.dimension,
		}
	case BindWriteOnlyTexture:
		entry.Visibility = wgpu.ShaderStageCompute
		entry.StorageTexture = wgpu.StorageTextureBindingLayout{
			Access: wgpu.StorageTextureAccessWriteOnly, Format: wgpu.TextureFormat(b.View.format), ViewDimension: b.View.dimension,
		}
	case BindSampler:
		entry.Sampler.Type = wgpu.SamplerBindingTypeFiltering
	}
	return entry
}

// bindGroupLayout returns the device's one layout with these entries, and creates it on first use.
func (d *Device) bindGroupLayout(entries []wgpu.BindGroupLayoutEntry) (*wgpu.BindGroupLayout, error) {
	key := fmt.Sprint(entries)
	if layout := d.layouts[key]; layout != nil {
		return layout, nil
	}
	layout, err := d.raw.CreateBindGroupLayout(&wgpu.BindGroupLayoutDescriptor{Entries: entries})
	if err == nil {
		d.layouts[key] = layout
	}
	return layout, err
}
