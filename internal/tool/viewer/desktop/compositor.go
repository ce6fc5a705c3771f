package desktop

import (
	"image"
	"unsafe"

	mu "github.com/zeozeozeo/microui-go"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/wgsl"
)

// quad is Quad in wgsl/tool/viewer/controls.wgsl.
type quad struct {
	Bounds, Clip, Part [4]float32
	Color, Kind        uint32
	Radius, Blur       float32
}

// Kinds of quad. The shader gets them as constants.
const (
	boxQuad = iota
	lineQuad
	glyphQuad
	thumbnailQuad
	sceneQuad
)

// maxQuads is several times what fills a window with text.
const maxQuads = 1 << 15

func edges(r mu.Rect) [4]float32 {
	return [4]float32{float32(r.X), float32(r.Y), float32(r.X + r.W), float32(r.Y + r.H)}
}

func packed(c mu.Color) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// compositor draws the scene's picture and the controls into the window. The scene has a texture of its own,
// so that a control can change without the scene being drawn again.
type compositor struct {
	persistent, perSize *gpu.Scope
	size, quads         *gpu.Buffer
	atlas, scene        *gpu.Texture
	filter              *gpu.Sampler
	bindings            *gpu.Bindings
	pipeline            *gpu.Pipeline
}

// fit creates any GPU resources that are missing for a window's format and a scene of some size.
func (s *compositor) fit(device *gpu.Device, format gpu.Format, width, height int) error {
	if s.persistent == nil {
		s.persistent, s.perSize = device.NewScope(), device.NewScope()
		s.size = s.persistent.Buffer("window size", 16, gpu.Uniform)
		s.quads = s.persistent.Buffer("controls", maxQuads*int(unsafe.Sizeof(quad{})), gpu.Storage)
		s.atlas = s.persistent.Texture(gpu.TextureSpec{Label: "glyphs", Width: atlasWidth, Height: atlasHeight, Format: gpu.RGBA8})
		s.filter = s.persistent.Sampler(gpu.SamplerSpec{})
	}
	if err := s.persistent.Err(); err != nil {
		return err
	}
	if s.scene != nil {
		if w, h := s.scene.Size(); w == width && h == height {
			return nil
		}
	}
	s.perSize.Release()
	s.scene = s.perSize.Texture(gpu.TextureSpec{Label: "scene", Width: width, Height: height, Format: gpu.RGBA8, Usage: gpu.Attachment})
	s.bindings = s.perSize.Bindings(gpu.Constants(s.size), gpu.ReadOnly(s.quads), gpu.Sampled(s.atlas), gpu.Filter(s.filter), gpu.Sampled(s.scene))
	s.persistent.Fail(s.perSize.Err())
	if s.pipeline == nil {
		program := wgsl.Program{Imports: []string{"tool/viewer/controls"}, Constants: map[string]any{
			"TARGET_ENCODES": format.IsSRGB(),
			"LINE":           lineQuad, "GLYPH": glyphQuad, "THUMBNAIL": thumbnailQuad, "SCENE": sceneQuad,
		}}
		s.pipeline = s.persistent.Pipeline(gpu.PipelineSpec{
			Shader: program.Compile(s.persistent), Vertex: "vertex", Fragment: "fragment",
			Groups: []*gpu.Bindings{s.bindings}, Colors: []gpu.Format{format}, Blend: gpu.Over,
		})
	}
	return s.persistent.Err()
}

func (s *compositor) draw(window gpu.Target, quads []quad, a *atlas) error {
	width, height := window.Size()
	quads = quads[:min(len(quads), maxQuads)]
	c := s.persistent.Device().Begin()
	if a.changed {
		rows := a.next.Y + a.shelf
		c.Fail(s.atlas.WriteRect(0, 0, image.Rect(0, 0, atlasWidth, rows), a.image.Pix[:rows*a.image.Stride]))
		a.changed = false
	}
	c.Fail(s.size.Write(0, gpu.Bytes([]float32{float32(width), float32(height), 0, 0})))
	c.Fail(s.quads.Write(0, gpu.Bytes(quads)))
	c.Render(gpu.PassSpec{Colors: []gpu.Target{window}}, func(pass gpu.Pass) {
		pass.Use(s.pipeline, s.bindings)
		pass.Draw(6 * len(quads))
	})
	return c.Submit()
}

func (s *compositor) release() {
	if s.persistent != nil {
		s.perSize.Release()
		s.persistent.Release()
	}
	*s = compositor{}
}
