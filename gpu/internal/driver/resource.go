//go:build cgo || js

package driver

import "github.com/cogentcore/webgpu/wgpu"

// Buffer is a handle to GPU memory.
type Buffer struct {
	raw  *wgpu.Buffer
	size int
}

// NewBuffer creates a zeroed buffer of size bytes.
func (d *Device) NewBuffer(label string, size int, usage BufferUsage) (Buffer, error) {
	d.beginValidation()
	raw, err := d.raw.CreateBuffer(&wgpu.BufferDescriptor{Label: label, Size: uint64(size), Usage: wgpu.BufferUsage(usage)})
	return Buffer{raw, size}, d.endValidation(err)
}

// Size returns the buffer's size in bytes.
func (b Buffer) Size() int { return b.size }

// Map waits for the submitted work that uses a [BufferMapRead] buffer. It returns the contents, which are valid until [Buffer.Unmap].
func (d *Device) Map(b Buffer) ([]byte, error) {
	if err := d.mapForReading(b); err != nil {
		return nil, err
	}
	return b.raw.GetMappedRange(0, uint(b.size)), nil
}

// Unmap ends the mapping that [Device.Map] began.
func (b Buffer) Unmap() error { return oneLine(b.raw.Unmap()) }

// Texture is a handle to a two-dimensional texture or texture array.
type Texture struct{ raw *wgpu.Texture }

// NewTexture creates a zeroed texture.
func (d *Device) NewTexture(desc TextureDesc) (Texture, error) {
	d.beginValidation()
	raw, err := d.raw.CreateTexture(&wgpu.TextureDescriptor{
		Label:         desc.Label,
		Usage:         wgpu.TextureUsage(desc.Usage),
		Dimension:     wgpu.TextureDimension2D,
		Size:          wgpu.Extent3D{Width: uint32(desc.Width), Height: uint32(desc.Height), DepthOrArrayLayers: uint32(desc.Layers)},
		Format:        wgpu.TextureFormat(desc.Format),
		MipLevelCount: uint32(desc.Mips),
		SampleCount:   1,
	})
	return Texture{raw}, d.endValidation(err)
}

// TextureView is a handle to a range of a texture, for binding or as an attachment.
type TextureView struct {
	raw       *wgpu.TextureView
	format    Format
	dimension wgpu.TextureViewDimension
}

// NewView creates a view of a texture.
func (d *Device) NewView(t Texture, desc ViewDesc) (TextureView, error) {
	d.beginValidation()
	view, err := createView(t.raw, desc)
	return view, d.endValidation(err)
}

// createView is [Device.NewView] without the wait for a browser's validation.
func createView(texture *wgpu.Texture, desc ViewDesc) (TextureView, error) {
	dimension := wgpu.TextureViewDimension2D
	if desc.Array {
		dimension = wgpu.TextureViewDimension2DArray
	}
	raw, err := texture.CreateView(&wgpu.TextureViewDescriptor{
		Label: desc.Label, Format: wgpu.TextureFormat(desc.Format), Dimension: dimension, Aspect: wgpu.TextureAspectAll,
		BaseMipLevel: uint32(desc.BaseMip), MipLevelCount: uint32(desc.Mips),
		BaseArrayLayer: uint32(desc.BaseLayer), ArrayLayerCount: uint32(desc.Layers),
	})
	return TextureView{raw, desc.Format, dimension}, err
}

// Release frees the view.
func (v TextureView) Release() { v.raw.Release() }

// Sampler is a handle to a sampler.
type Sampler struct{ raw *wgpu.Sampler }

// NewSampler creates a trilinear sampler whose coordinates repeat, or else clamp to the edge.
func (d *Device) NewSampler(repeat bool) (Sampler, error) {
	address := wgpu.AddressModeClampToEdge
	if repeat {
		address = wgpu.AddressModeRepeat
	}
	d.beginValidation()
	raw, err := d.raw.CreateSampler(&wgpu.SamplerDescriptor{
		AddressModeU: address, AddressModeV: address, AddressModeW: address,
		MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear, MipmapFilter: wgpu.MipmapFilterModeLinear,
		LodMaxClamp:   32, // WebGPU's default
		MaxAnisotropy: 1,
	})
	return Sampler{raw}, d.endValidation(err)
}

// Release frees the sampler.
func (s Sampler) Release() { s.raw.Release() }
