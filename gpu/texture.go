package gpu

import (
	"fmt"
	"image"

	"github.com/cogentcore/webgpu/wgpu"
)

// Format is the layout of a texel.
type Format uint32

// Texture formats. The 32-bit ones cannot be filtered.
const (
	RGBA8     = Format(wgpu.TextureFormatRGBA8Unorm)
	RGBA8sRGB = Format(wgpu.TextureFormatRGBA8UnormSrgb)
	BGRA8     = Format(wgpu.TextureFormatBGRA8Unorm)
	BGRA8sRGB = Format(wgpu.TextureFormatBGRA8UnormSrgb)
	R16F      = Format(wgpu.TextureFormatR16Float)
	R8        = Format(wgpu.TextureFormatR8Unorm)
	RG16F     = Format(wgpu.TextureFormatRG16Float)
	RGBA16F   = Format(wgpu.TextureFormatRGBA16Float)
	R32F      = Format(wgpu.TextureFormatR32Float)
	RGBA32F   = Format(wgpu.TextureFormatRGBA32Float)
	R32U      = Format(wgpu.TextureFormatR32Uint)
	RG32U     = Format(wgpu.TextureFormatRG32Uint)
	RGBA32U   = Format(wgpu.TextureFormatRGBA32Uint)
	Depth32F  = Format(wgpu.TextureFormatDepth32Float)
)

var formats = map[Format]struct {
	bytes  int
	sample wgpu.TextureSampleType
}{
	RGBA8:     {4, wgpu.TextureSampleTypeFloat},
	RGBA8sRGB: {4, wgpu.TextureSampleTypeFloat},
	BGRA8:     {4, wgpu.TextureSampleTypeFloat},
	BGRA8sRGB: {4, wgpu.TextureSampleTypeFloat},
	R16F:      {2, wgpu.TextureSampleTypeFloat},
	R8:        {1, wgpu.TextureSampleTypeFloat},
	RG16F:     {4, wgpu.TextureSampleTypeFloat},
	RGBA16F:   {8, wgpu.TextureSampleTypeFloat},
	R32F:      {4, wgpu.TextureSampleTypeUnfilterableFloat},
	RGBA32F:   {16, wgpu.TextureSampleTypeUnfilterableFloat},
	R32U:      {4, wgpu.TextureSampleTypeUint},
	RG32U:     {8, wgpu.TextureSampleTypeUint},
	RGBA32U:   {16, wgpu.TextureSampleTypeUint},
	Depth32F:  {4, wgpu.TextureSampleTypeDepth},
}

// IsSRGB reports whether the hardware encodes what a shader writes in this format.
func (f Format) IsSRGB() bool { return f == RGBA8sRGB || f == BGRA8sRGB }

// TextureUsage says what a texture is for, besides being sampled, written and read back.
type TextureUsage uint32

// Texture usages, to be combined with |.
const (
	Attachment = TextureUsage(wgpu.TextureUsageRenderAttachment)
	Writable   = TextureUsage(wgpu.TextureUsageStorageBinding) // by a kernel
)

// TextureSpec describes a two-dimensional texture.
type TextureSpec struct {
	Label         string
	Width, Height int
	Layers        int // 0 for a texture_2d, else the length of a texture_2d_array
	Mips          int // 0 means 1
	Format        Format
	Usage         TextureUsage
}

// Texture is an image, or an array of images, on the GPU.
type Texture struct {
	device *Device
	raw    *wgpu.Texture
	whole  *wgpu.TextureView
	spec   TextureSpec
}

// Texture makes a texture, zero at first.
func (s *Scope) Texture(spec TextureSpec) *Texture {
	if _, known := formats[spec.Format]; !known {
		s.Fail(fmt.Errorf("%s: unknown texture format %d", spec.Label, spec.Format))
	}
	if min(spec.Width, spec.Height) < 1 || max(spec.Width, spec.Height) > MaxTextureSize {
		s.Fail(fmt.Errorf("%s: %dx%d is outside 1..%d texels a side", spec.Label, spec.Width, spec.Height, MaxTextureSize))
	}
	spec.Mips = max(spec.Mips, 1)
	layers := max(spec.Layers, 1)
	raw, _ := create(s, spec.Label, func() (*wgpu.Texture, error) {
		return s.device.raw.CreateTexture(&wgpu.TextureDescriptor{
			Label: spec.Label,
			Usage: wgpu.TextureUsage(spec.Usage) |
				wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopySrc | wgpu.TextureUsageCopyDst,
			Dimension:     wgpu.TextureDimension2D,
			Size:          wgpu.Extent3D{Width: uint32(spec.Width), Height: uint32(spec.Height), DepthOrArrayLayers: uint32(layers)},
			Format:        wgpu.TextureFormat(spec.Format),
			MipLevelCount: uint32(spec.Mips),
			SampleCount:   1,
		})
	})
	whole, ok := create(s, spec.Label, func() (*wgpu.TextureView, error) { return wholeView(raw, spec) })
	if !ok {
		return nil
	}
	t := &Texture{s.device, raw, whole, spec}
	texels := 0
	for mip := range spec.Mips {
		width, height := t.mipSize(mip)
		texels += width * height * layers
	}
	s.account(int64(texels*formats[spec.Format].bytes), func() { freeTexture(raw) })
	return t
}

// Part returns one mip of one layer of a texture as a texture_2d, to bind or to draw on. It cannot be written or read from Go.
func (s *Scope) Part(t *Texture, mip, layer int) *Texture { return s.part(t, mip, layer, 0) }

// Layer is [Scope.Part] of the largest mip, as a texture_2d_array of length 1. Kernels should write one layer of
// an array this way: Direct3D 12 has no plain 2D view of a layer, and under Wine such writes to the first are lost.
func (s *Scope) Layer(t *Texture, layer int) *Texture { return s.part(t, 0, layer, 1) }

func (s *Scope) part(t *Texture, mip, layer, layers int) *Texture {
	if s.err != nil {
		return nil
	}
	spec := TextureSpec{Label: t.spec.Label, Layers: layers, Mips: 1, Format: t.spec.Format, Usage: t.spec.Usage}
	spec.Width, spec.Height = t.mipSize(mip)
	view, ok := create(s, spec.Label, func() (*wgpu.TextureView, error) {
		return t.raw.CreateView(&wgpu.TextureViewDescriptor{
			Label: spec.Label, Format: wgpu.TextureFormat(spec.Format), Dimension: spec.dimension(),
			BaseMipLevel: uint32(mip), MipLevelCount: 1, BaseArrayLayer: uint32(layer), ArrayLayerCount: 1, Aspect: wgpu.TextureAspectAll,
		})
	})
	if !ok {
		return nil
	}
	return &Texture{device: s.device, whole: view, spec: spec}
}

func wholeView(raw *wgpu.Texture, spec TextureSpec) (*wgpu.TextureView, error) {
	return raw.CreateView(&wgpu.TextureViewDescriptor{
		Label:           spec.Label,
		Format:          wgpu.TextureFormat(spec.Format),
		Dimension:       spec.dimension(),
		MipLevelCount:   uint32(max(spec.Mips, 1)),
		ArrayLayerCount: uint32(max(spec.Layers, 1)),
		Aspect:          wgpu.TextureAspectAll,
	})
}

func (spec TextureSpec) dimension() wgpu.TextureViewDimension {
	if spec.Layers > 0 {
		return wgpu.TextureViewDimension2DArray
	}
	return wgpu.TextureViewDimension2D
}

// Size returns the size of the largest mip in texels.
func (t *Texture) Size() (width, height int) { return t.mipSize(0) }

// Format returns the texture's format.
func (t *Texture) Format() Format { return t.spec.Format }

func (t *Texture) view() (*wgpu.TextureView, error) { return t.whole, nil }

func (t *Texture) mipSize(mip int) (width, height int) {
	return max(t.spec.Width>>mip, 1), max(t.spec.Height>>mip, 1)
}

// Write fills one mip of one layer with tightly packed rows, top row first.
func (t *Texture) Write(mip, layer int, texels []byte) error {
	width, height := t.mipSize(mip)
	return t.WriteRect(mip, layer, image.Rect(0, 0, width, height), texels)
}

// WriteRect is [Texture.Write] for a rectangle of the mip.
func (t *Texture) WriteRect(mip, layer int, r image.Rectangle, texels []byte) error {
	width, height := t.mipSize(mip)
	stride := r.Dx() * formats[t.spec.Format].bytes
	switch {
	case t.raw == nil:
		return fmt.Errorf("%s: a part of a texture cannot be written", t.spec.Label)
	case r.Empty() || !r.In(image.Rect(0, 0, width, height)):
		return fmt.Errorf("%s: %v is not within mip %d, which is %dx%d", t.spec.Label, r, mip, width, height)
	case len(texels) != stride*r.Dy():
		return fmt.Errorf("%s: mip %d takes %d bytes, not %d", t.spec.Label, mip, stride*r.Dy(), len(texels))
	}
	if layer < 0 || layer >= max(t.spec.Layers, 1) || mip < 0 || mip >= max(t.spec.Mips, 1) {
		return fmt.Errorf("%s: it has no mip %d of layer %d", t.spec.Label, mip, layer)
	}
	return oneLine(t.device.writeTexture(t.raw, mip, layer, texels, stride, r))
}

// Read waits for all submitted work and returns the largest mip of the first layer, as Write takes it.
func (t *Texture) Read() ([]byte, error) {
	return t.ReadRect(image.Rect(0, 0, t.spec.Width, t.spec.Height))
}

// ReadRect is [Texture.Read] for a rectangle.
func (t *Texture) ReadRect(r image.Rectangle) ([]byte, error) {
	if t.raw == nil {
		return nil, fmt.Errorf("%s: a part of a texture cannot be read", t.spec.Label)
	}
	if r.Empty() || !r.In(image.Rect(0, 0, t.spec.Width, t.spec.Height)) {
		return nil, fmt.Errorf("%s: %v is not within its %dx%d", t.spec.Label, r, t.spec.Width, t.spec.Height)
	}
	const rowAlignment = 256 // WebGPU's, for copies to a buffer
	width, height := r.Dx(), r.Dy()
	stride := width * formats[t.spec.Format].bytes
	padded := (stride + rowAlignment - 1) / rowAlignment * rowAlignment
	texels := make([]byte, stride*height)
	band := MaxStorageBinding / padded // the whole of a large texture exceeds the largest buffer
	for top := 0; top < height; top += band {
		rows := min(band, height-top)
		err := t.device.readBack(padded*rows, func(c *Commands, staging *Buffer) {
			c.copyRows(staging, padded, t, image.Rect(0, top, width, top+rows).Add(r.Min))
		}, func(mapped []byte) {
			for row := range rows {
				copy(texels[(top+row)*stride:][:stride], mapped[row*padded:])
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return texels, nil
}

// SamplerSpec describes a sampler that filters linearly, within and between mips.
type SamplerSpec struct {
	Repeat bool // else coordinates clamp to the edge
}

// Sampler filters textures.
type Sampler struct{ raw *wgpu.Sampler }

// Sampler makes a sampler.
func (s *Scope) Sampler(spec SamplerSpec) *Sampler {
	address := wgpu.AddressModeClampToEdge
	if spec.Repeat {
		address = wgpu.AddressModeRepeat
	}
	raw, ok := create(s, "sampler", func() (*wgpu.Sampler, error) {
		return s.device.raw.CreateSampler(&wgpu.SamplerDescriptor{
			AddressModeU: address, AddressModeV: address, AddressModeW: address,
			MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear, MipmapFilter: wgpu.MipmapFilterModeLinear,
			LodMaxClamp:   32,
			MaxAnisotropy: 1,
		})
	})
	if !ok {
		return nil
	}
	return &Sampler{raw}
}
