package gpu

import (
	"fmt"
	"image"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

// Format is the layout of a texel.
type Format uint32

// Texture formats. The 32-bit ones cannot be filtered.
const (
	RGBA8     = Format(driver.RGBA8)
	RGBA8sRGB = Format(driver.RGBA8sRGB)
	BGRA8     = Format(driver.BGRA8)
	BGRA8sRGB = Format(driver.BGRA8sRGB)
	R16F      = Format(driver.R16F)
	R8        = Format(driver.R8)
	RG16F     = Format(driver.RG16F)
	RGBA16F   = Format(driver.RGBA16F)
	R32F      = Format(driver.R32F)
	RGBA32F   = Format(driver.RGBA32F)
	R32U      = Format(driver.R32U)
	RG32U     = Format(driver.RG32U)
	RGBA32U   = Format(driver.RGBA32U)
	Depth32F  = Format(driver.Depth32F)
)

// texelBytes returns the size of one texel, or 0 for an unknown format.
func (f Format) texelBytes() int { return driver.Format(f).TexelBytes() }

// IsSRGB reports whether the hardware encodes what a shader writes in this format.
func (f Format) IsSRGB() bool { return f == RGBA8sRGB || f == BGRA8sRGB }

// TextureUsage says what a texture is for, besides being sampled, written and read back.
type TextureUsage uint32

// Texture usages, to be combined with |.
const (
	Attachment = TextureUsage(driver.TextureAttachment)
	Writable   = TextureUsage(driver.TextureStorage) // by a kernel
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
	raw    driver.Texture     // zero in a part
	view   driver.TextureView // of all that spec describes
	spec   TextureSpec
	isPart bool // it is a view of another texture, from Scope.Part or Scope.Layer
}

// Texture makes a texture, initially zero.
func (s *Scope) Texture(spec TextureSpec) *Texture {
	if spec.Format.texelBytes() == 0 {
		s.Fail(fmt.Errorf("%s: unknown texture format %d", spec.Label, spec.Format))
	}
	if min(spec.Width, spec.Height) < 1 || max(spec.Width, spec.Height) > MaxTextureSize {
		s.Fail(fmt.Errorf("%s: %dx%d is outside 1..%d texels a side", spec.Label, spec.Width, spec.Height, MaxTextureSize))
	}
	spec.Mips = max(spec.Mips, 1)
	layers := max(spec.Layers, 1)
	if s.err != nil {
		return nil
	}
	raw, err := s.device.raw.NewTexture(driver.TextureDesc{
		Label: spec.Label, Width: spec.Width, Height: spec.Height, Layers: layers, Mips: spec.Mips, Format: driver.Format(spec.Format),
		Usage: driver.TextureUsage(spec.Usage) | driver.TextureSampled | driver.TextureCopySrc | driver.TextureCopyDst,
	})
	if !s.own(spec.Label, raw, err) {
		return nil
	}
	view, ok := s.newView(raw, spec, 0, 0)
	if !ok {
		return nil
	}
	t := &Texture{device: s.device, raw: raw, view: view, spec: spec}
	texels := 0
	for mip := range spec.Mips {
		width, height := t.mipSize(mip)
		texels += width * height * layers
	}
	s.trackBytes(int64(texels * spec.Format.texelBytes()))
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
	view, ok := s.newView(t.raw, spec, mip, layer)
	if !ok {
		return nil
	}
	return &Texture{device: s.device, view: view, spec: spec, isPart: true}
}

// newView makes a view of as many mips and layers as spec has, starting from baseMip and baseLayer.
func (s *Scope) newView(texture driver.Texture, spec TextureSpec, baseMip, baseLayer int) (driver.TextureView, bool) {
	if s.err != nil {
		return driver.TextureView{}, false
	}
	view, err := s.device.raw.NewView(texture, driver.ViewDesc{
		Label: spec.Label, Format: driver.Format(spec.Format), Array: spec.Layers > 0,
		BaseMip: baseMip, Mips: max(spec.Mips, 1), BaseLayer: baseLayer, Layers: max(spec.Layers, 1),
	})
	return view, s.own(spec.Label, view, err)
}

// Size returns the size of the largest mip in texels.
func (t *Texture) Size() (width, height int) { return t.mipSize(0) }

// Format returns the texture's format.
func (t *Texture) Format() Format { return t.spec.Format }

// CanCopyTo reports whether [Commands.CopyTexture] can take the place of drawing this texture on a target.
// It cannot for a surface, a part, or a borrowed texture, whose usage is not known.
func (t *Texture) CanCopyTo(target Target) bool {
	to, ok := target.(*Texture)
	return ok && !to.isPart && to.spec.Usage&Attachment != 0 && to.spec.Layers == 0 && to.spec.Mips == 1 &&
		to.spec.Width == t.spec.Width && to.spec.Height == t.spec.Height && to.spec.Format == t.spec.Format
}

func (t *Texture) attachmentView() (driver.TextureView, error) { return t.view, nil }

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
	stride := r.Dx() * t.spec.Format.texelBytes()
	switch {
	case t.isPart:
		return fmt.Errorf("%s: a part of a texture cannot be written", t.spec.Label)
	case r.Empty() || !r.In(image.Rect(0, 0, width, height)):
		return fmt.Errorf("%s: %v is not within mip %d, which is %dx%d", t.spec.Label, r, mip, width, height)
	case len(texels) != stride*r.Dy():
		return fmt.Errorf("%s: mip %d takes %d bytes, not %d", t.spec.Label, mip, stride*r.Dy(), len(texels))
	}
	if layer < 0 || layer >= max(t.spec.Layers, 1) || mip < 0 || mip >= max(t.spec.Mips, 1) {
		return fmt.Errorf("%s: it has no mip %d of layer %d", t.spec.Label, mip, layer)
	}
	return t.device.raw.WriteTexture(t.raw, mip, layer, r, texels, stride)
}

// Read waits for all submitted work and returns the largest mip of the first layer, in the layout that Write takes.
func (t *Texture) Read() ([]byte, error) {
	return t.ReadRect(image.Rect(0, 0, t.spec.Width, t.spec.Height))
}

// ReadRect is [Texture.Read] for a rectangle.
func (t *Texture) ReadRect(r image.Rectangle) ([]byte, error) {
	if t.isPart {
		return nil, fmt.Errorf("%s: a part of a texture cannot be read", t.spec.Label)
	}
	if r.Empty() || !r.In(image.Rect(0, 0, t.spec.Width, t.spec.Height)) {
		return nil, fmt.Errorf("%s: %v is not within its %dx%d", t.spec.Label, r, t.spec.Width, t.spec.Height)
	}
	const rowAlignment = 256 // bytes, which WebGPU requires of copies to a buffer
	width, height := r.Dx(), r.Dy()
	stride := width * t.spec.Format.texelBytes()
	paddedStride := (stride + rowAlignment - 1) / rowAlignment * rowAlignment
	texels := make([]byte, stride*height)
	bandRows := MaxStorageBinding / paddedStride // a large texture does not fit in one buffer
	for top := 0; top < height; top += bandRows {
		rows := min(bandRows, height-top)
		err := t.device.readBack(paddedStride*rows, func(c *Commands, staging *Buffer) {
			c.copyTextureToBuffer(staging, paddedStride, t, image.Rect(0, top, width, top+rows).Add(r.Min))
		}, func(mapped []byte) {
			for row := range rows {
				copy(texels[(top+row)*stride:][:stride], mapped[row*paddedStride:])
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return texels, nil
}
