package gpu

import (
	"fmt"

	"github.com/cogentcore/webgpu/wgpu"
)

const allStages = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment | wgpu.ShaderStageCompute

// Binding is a resource and the way that shaders see it.
type Binding struct {
	layout wgpu.BindGroupLayoutEntry
	entry  wgpu.BindGroupEntry
	unused bool
}

// Constants binds a buffer as var<uniform>.
func Constants(b *Buffer) Binding { return bufferBinding(b, wgpu.BufferBindingTypeUniform, allStages) }

// ReadOnly binds a buffer as var<storage, read>.
func ReadOnly(b *Buffer) Binding {
	return bufferBinding(b, wgpu.BufferBindingTypeReadOnlyStorage, allStages)
}

// ReadWrite binds a buffer as var<storage, read_write>, for kernels.
func ReadWrite(b *Buffer) Binding {
	return bufferBinding(b, wgpu.BufferBindingTypeStorage, wgpu.ShaderStageCompute)
}

func bufferBinding(b *Buffer, kind wgpu.BufferBindingType, stages wgpu.ShaderStage) Binding {
	if b == nil {
		return Binding{}
	}
	return Binding{
		layout: wgpu.BindGroupLayoutEntry{Visibility: stages, Buffer: wgpu.BufferBindingLayout{Type: kind}},
		entry:  wgpu.BindGroupEntry{Buffer: b.raw, Size: uint64(b.size)},
	}
}

// Sampled binds a texture to be sampled or loaded.
func Sampled(t *Texture) Binding {
	if t == nil {
		return Binding{}
	}
	layout := wgpu.TextureBindingLayout{SampleType: formats[t.spec.Format].sample, ViewDimension: t.spec.dimension()}
	return Binding{
		layout: wgpu.BindGroupLayoutEntry{Visibility: allStages, Texture: layout},
		entry:  wgpu.BindGroupEntry{TextureView: t.whole},
	}
}

// Written binds a [Writable] texture of one mip, or a [Scope.Part] of one, as write-only storage, for kernels.
func Written(t *Texture) Binding {
	if t == nil {
		return Binding{}
	}
	layout := wgpu.StorageTextureBindingLayout{
		Access:        wgpu.StorageTextureAccessWriteOnly,
		Format:        wgpu.TextureFormat(t.spec.Format),
		ViewDimension: t.spec.dimension(),
	}
	return Binding{
		layout: wgpu.BindGroupLayoutEntry{Visibility: wgpu.ShaderStageCompute, StorageTexture: layout},
		entry:  wgpu.BindGroupEntry{TextureView: t.whole},
	}
}

// Unused leaves a binding's number free.
func Unused() Binding { return Binding{unused: true} }

// Filter binds a sampler.
func Filter(s *Sampler) Binding {
	if s == nil {
		return Binding{}
	}
	return Binding{
		layout: wgpu.BindGroupLayoutEntry{Visibility: allStages, Sampler: wgpu.SamplerBindingLayout{Type: wgpu.SamplerBindingTypeFiltering}},
		entry:  wgpu.BindGroupEntry{Sampler: s.raw},
	}
}

// Bindings is a bind group. A pipeline made with one accepts any other that binds the same kinds.
type Bindings struct {
	layout *wgpu.BindGroupLayout
	raw    *wgpu.BindGroup
}

// Bindings makes a bind group. A binding's place in the list is its @binding number.
func (s *Scope) Bindings(bindings ...Binding) *Bindings {
	var kinds []wgpu.BindGroupLayoutEntry
	var entries []wgpu.BindGroupEntry
	for i, b := range bindings {
		if b.unused {
			continue
		}
		if b.layout.Visibility == 0 {
			s.Fail(fmt.Errorf("binding %d has no resource", i))
		}
		b.layout.Binding, b.entry.Binding = uint32(i), uint32(i)
		kinds, entries = append(kinds, b.layout), append(entries, b.entry)
	}
	var layout *wgpu.BindGroupLayout
	raw, ok := create(s, "bindings", func() (_ *wgpu.BindGroup, err error) {
		if layout, err = s.device.layout(kinds); err != nil {
			return nil, err
		}
		return s.device.raw.CreateBindGroup(&wgpu.BindGroupDescriptor{Layout: layout, Entries: entries})
	})
	if !ok {
		return nil
	}
	return &Bindings{layout, raw}
}

func (d *Device) layout(kinds []wgpu.BindGroupLayoutEntry) (*wgpu.BindGroupLayout, error) {
	signature := fmt.Sprint(kinds)
	if layout := d.layouts[signature]; layout != nil {
		return layout, nil
	}
	layout, err := d.raw.CreateBindGroupLayout(&wgpu.BindGroupLayoutDescriptor{Entries: kinds})
	if err == nil {
		d.layouts[signature] = layout
	}
	return layout, err
}
