package driver

// This file has the limits, enumerations and descriptors that every build shares. Enumerations with explicit values
// have those of webgpu.h, so they convert directly to the binding's; types_test.go checks that.

import "unsafe"

// WebGPU's default limits.
const (
	MaxTextureSize      = 8192      // texels a side
	MaxStorageBinding   = 128 << 20 // bytes
	MaxBindGroups       = 4
	MaxColorAttachments = 8
)

// BufferUsage is a set of WebGPU's GPUBufferUsage flags.
type BufferUsage uint32

// Buffer usages.
const (
	BufferMapRead      BufferUsage = 0x001
	BufferCopySrc      BufferUsage = 0x004
	BufferCopyDst      BufferUsage = 0x008
	BufferIndex        BufferUsage = 0x010
	BufferVertex       BufferUsage = 0x020
	BufferUniform      BufferUsage = 0x040
	BufferStorage      BufferUsage = 0x080
	BufferIndirect     BufferUsage = 0x100
	BufferQueryResolve BufferUsage = 0x200
)

// TextureUsage is a set of WebGPU's GPUTextureUsage flags.
type TextureUsage uint32

// Texture usages.
const (
	TextureCopySrc    TextureUsage = 0x01
	TextureCopyDst    TextureUsage = 0x02
	TextureSampled    TextureUsage = 0x04
	TextureStorage    TextureUsage = 0x08
	TextureAttachment TextureUsage = 0x10
)

// Format is a texture format.
type Format uint32

// Texture formats.
const (
	R8        Format = 0x01
	R16F      Format = 0x07
	R32F      Format = 0x0C
	R32U      Format = 0x0D
	RG16F     Format = 0x11
	RGBA8     Format = 0x12
	RGBA8sRGB Format = 0x13
	BGRA8     Format = 0x17
	BGRA8sRGB Format = 0x18
	RG32U     Format = 0x1E
	RGBA16F   Format = 0x22
	RGBA32F   Format = 0x23
	RGBA32U   Format = 0x24
	Depth32F  Format = 0x2A
)

// sampleType is how shaders read a format: WebGPU's GPUTextureSampleType.
type sampleType uint32

const (
	sampleFloat             sampleType = 1
	sampleUnfilterableFloat sampleType = 2
	sampleDepth             sampleType = 3
	sampleUint              sampleType = 5
)

var formats = map[Format]struct {
	texelBytes int
	sampleType sampleType
}{
	R8:        {1, sampleFloat},
	R16F:      {2, sampleFloat},
	R32F:      {4, sampleUnfilterableFloat},
	R32U:      {4, sampleUint},
	RG16F:     {4, sampleFloat},
	RGBA8:     {4, sampleFloat},
	RGBA8sRGB: {4, sampleFloat},
	BGRA8:     {4, sampleFloat},
	BGRA8sRGB: {4, sampleFloat},
	RG32U:     {8, sampleUint},
	RGBA16F:   {8, sampleFloat},
	RGBA32F:   {16, sampleUnfilterableFloat},
	RGBA32U:   {16, sampleUint},
	Depth32F:  {4, sampleDepth},
}

// TexelBytes returns the size of one texel, or 0 if the format is not one of the constants.
func (f Format) TexelBytes() int { return formats[f].texelBytes }

// TextureDesc describes a two-dimensional texture with one sample a texel. Layers and Mips are at least 1.
type TextureDesc struct {
	Label                       string
	Width, Height, Layers, Mips int
	Format                      Format
	Usage                       TextureUsage
}

// ViewDesc describes a range of a texture's mips and layers. Mips and Layers are at least 1.
type ViewDesc struct {
	Label             string
	Format            Format
	BaseMip, Mips     int
	BaseLayer, Layers int
	Array             bool // shaders see a texture_2d_array, not a texture_2d
}

// BindingKind is how shaders access a resource. Writable kinds are visible to compute shaders only.
type BindingKind int

// Binding kinds. The zero value is none of them.
const (
	BindUniformBuffer BindingKind = iota + 1
	BindReadOnlyBuffer
	BindReadWriteBuffer
	BindSampledTexture
	BindWriteOnlyTexture
	BindSampler
)

// Binding is one entry of a bind group. Kind says which of the resources is set.
type Binding struct {
	Number  int // the @binding
	Kind    BindingKind
	Buffer  Buffer
	View    TextureView
	Sampler Sampler
}

// VertexFormat is the type of a vertex attribute.
type VertexFormat uint32

// Vertex formats.
const (
	VertexFloat3 VertexFormat = 0x15
	VertexFloat4 VertexFormat = 0x16
	VertexUint32 VertexFormat = 0x17
)

// Blend is a compositing operator for colours with premultiplied alpha (Porter and Duff 1984).
type Blend int

// Blends.
const (
	BlendReplace Blend = iota
	BlendOver          // source over destination
	BlendUnder         // destination over source
)

// DepthTest is the comparison of a fragment's depth with the attachment's that lets the fragment pass.
type DepthTest int

// Depth tests.
const (
	NoDepthAttachment DepthTest = iota
	DepthGreater
	DepthGreaterEqual
	DepthEqual
	DepthAlways
)

// RenderPipelineDesc describes a pipeline that draws triangle lists with counter-clockwise front faces.
type RenderPipelineDesc struct {
	Label            string
	Shader           *Shader
	Vertex, Fragment string         // entry points; with no Fragment, only depth is drawn
	Attributes       []VertexFormat // packed in one vertex buffer, in order of @location
	Groups           []BindGroup    // in order of @group; only their layouts are used
	Colors           []Format
	Blend            Blend     // of the first colour attachment
	DepthTest        DepthTest // against a Depth32F attachment
	DepthWrite       bool
	CullBack         bool
}

// RenderPassDesc lists the attachments of a render pass. It has no slices, so that it stays on the stack.
type RenderPassDesc struct {
	Colors                [MaxColorAttachments]TextureView
	ColorCount            int
	Depth                 TextureView // the zero value for none
	LoadColors, LoadDepth bool        // keep the contents; otherwise colours are cleared to zero, and depth to ClearDepth
	ClearDepth            float32
}

// Window holds the native handles of a window. It converts to gpu.Window.
type Window struct {
	X11Display unsafe.Pointer
	X11Window  uint32

	Win32Instance, Win32Window unsafe.Pointer

	MetalLayer unsafe.Pointer
}
