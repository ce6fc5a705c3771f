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

// Kinds of quad.
const (
	boxQuad = iota
	lineQuad
	glyphQuad
	pictureQuad
	sceneQuad
)

// mostQuads is several times what fills a window with text.
const mostQuads = 1 << 15

func edges(r mu.Rect) [4]float32 {
	return [4]float32{float32(r.X), float32(r.Y), float32(r.X + r.W), float32(r.Y + r.H)}
}

func packed(c mu.Color) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// screen is what the window keeps on one device. The scene has a texture of its own, so that a control
// can light up without the scene being drawn again.
type screen struct {
	lasting, sized *gpu.Scope
	size, quads    *gpu.Buffer
	atlas, scene   *gpu.Texture
	filter         *gpu.Sampler
	bindings       *gpu.Bindings
	pipeline       *gpu.Pipeline
}

// fit makes whatever is missing for a window and a scene of some size.
func (s *screen) fit(device *gpu.Device, format gpu.Format, width, height int) error {
	if s.lasting == nil {
		s.lasting, s.sized = device.NewScope(), device.NewScope()
		s.size = s.lasting.Buffer("window size", 16, gpu.Uniform)
		s.quads = s.lasting.Buffer("controls", mostQuads*int(unsafe.Sizeof(quad{})), gpu.Storage)
		s.atlas = s.lasting.Texture(gpu.TextureSpec{Label: "glyphs", Width: atlasWidth, Height: atlasHeight, Format: gpu.RGBA8})
		s.filter = s.lasting.Sampler(gpu.SamplerSpec{})
	}
	if err := s.lasting.Err(); err != nil {
		return err
	}
	if s.scene != nil {
		if w, h := s.scene.Size(); w == width && h == height {
			return nil
		}
	}
	s.sized.Release()
	s.scene = s.sized.Texture(gpu.TextureSpec{Label: "scene", Width: width, Height: height, Format: gpu.RGBA8, Usage: gpu.Attachment})
	s.bindings = s.sized.Bindings(gpu.Constants(s.size), gpu.ReadOnly(s.quads), gpu.Sampled(s.atlas), gpu.Filter(s.filter), gpu.Sampled(s.scene))
	if s.lasting.Fail(s.sized.Err()); s.pipeline == nil {
		program := wgsl.Program{Imports: []string{"tool/viewer/controls"}, Constants: map[string]any{"TARGET_ENCODES": format.IsSRGB()}}
		s.pipeline = s.lasting.Pipeline(gpu.PipelineSpec{
			Shader: program.Compile(s.lasting), Vertex: "vertex", Fragment: "fragment",
			Groups: []*gpu.Bindings{s.bindings}, Colors: []gpu.Format{format}, Blend: gpu.Over,
		})
	}
	return s.lasting.Err()
}

func (s *screen) draw(window gpu.Target, quads []quad, a *atlas) error {
	width, height := window.Size()
	quads = quads[:min(len(quads), mostQuads)]
	c := s.lasting.Device().Begin()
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

func (s *screen) release() {
	if s.lasting != nil {
		s.sized.Release()
		s.lasting.Release()
	}
	*s = screen{}
}
