//go:build linux && (amd64 || arm64)

package gl

// OpenGL's enumerants.
const (
	AllBarrierBits       = 0xFFFFFFFF
	Color                = 0x1800
	ColorAttachment0     = 0x8CE0
	ComputeShader        = 0x91B9
	CullFace             = 0x0B44
	Depth                = 0x1801
	DepthAttachment      = 0x8D00
	DepthComponent32F    = 0x8CAC
	DepthTest            = 0x0B71
	DrawIndirectBuffer   = 0x8F3F
	Float                = 0x1406
	FragmentShader       = 0x8B30
	Framebuffer          = 0x8D40
	Greater              = 0x0204
	Linear               = 0x2601
	LinearMipmapLinear   = 0x2703
	LowerLeft            = 0x8CA1
	Patches              = 0x000E
	PatchVertices        = 0x8E72
	PrimitivesGenerated  = 0x8C87
	R16                  = 0x822A
	R32F                 = 0x822E
	Red                  = 0x1903
	Renderer             = 0x1F01
	RGBA32F              = 0x8814
	ShaderStorageBuffer  = 0x90D2
	TessControlShader    = 0x8E88
	TessEvaluationShader = 0x8E87
	Texture2D            = 0x0DE1
	TextureMinFilter     = 0x2801
	TimeElapsed          = 0x88BF
	Triangles            = 0x0004
	UniformBuffer        = 0x8A11
	UnsignedInt          = 0x1405
	UnsignedShort        = 0x1403
	Version              = 0x1F02
	VertexShader         = 0x8B31
	ZeroToOne            = 0x935F

	compileStatus = 0x8B81
	linkStatus    = 0x8B82
	queryResult   = 0x8866
)
