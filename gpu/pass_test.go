package gpu

import (
	"image"
	"strings"
	"testing"
)

// Each entry point draws the left half of clip space with its first six vertices.
const halfShader = `
	@vertex fn counted(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
		var corners = array<vec2f, 6>(vec2f(-1.0, -1.0), vec2f(0.0, -1.0), vec2f(0.0, 1.0), vec2f(-1.0, -1.0), vec2f(0.0, 1.0), vec2f(-1.0, 1.0));
		return vec4f(corners[i], 0.5, 1.0);
	}
	@vertex fn fetched(@location(0) p: vec3f) -> @builtin(position) vec4f { return vec4f(p, 1.0); }
	@fragment fn white() -> @location(0) vec4f { return vec4f(1.0); }`

func TestDraws(t *testing.T) {
	device, scope := newScope(t)
	target := scope.Texture(TextureSpec{Label: "target", Width: 8, Height: 3, Format: RGBA8, Usage: Attachment})
	depth := scope.Texture(TextureSpec{Label: "depth", Width: 8, Height: 3, Format: Depth32F, Usage: Attachment})
	spec := PipelineSpec{Shader: scope.Shader("half", halfShader), Vertex: "counted", Fragment: "white", Colors: []Format{RGBA8}, Depth: true, CullBack: true}
	counted := scope.Pipeline(spec)
	spec.Vertex, spec.Attributes = "fetched", []Attribute{Float3}
	fetched := scope.Pipeline(spec)
	vertices := scope.BufferOf("vertices", Bytes([][3]float32{{-1, -1, 0.5}, {0, -1, 0.5}, {0, 1, 0.5}, {-1, 1, 0.5}}), Vertex)
	indices := scope.BufferOf("indices", Bytes([]uint32{0, 1, 2, 0, 2, 3}), Index)
	clockwise := scope.BufferOf("clockwise", Bytes([]uint32{0, 2, 1, 0, 3, 2}), Index)
	args := scope.BufferOf("args", Bytes([]uint32{0, 6, 1, 0, 0, 0}), Indirect)
	must(t, scope.Err())

	const left = "####.... ####.... ####...."
	for _, test := range []struct {
		name     string
		pipeline *Pipeline
		draw     func(Pass)
		want     string
	}{
		{"direct", counted, func(p Pass) { p.Draw(6) }, left},
		{"back faces", fetched, func(p Pass) { p.DrawIndexedIndirect(vertices, clockwise, args, 4) }, "........ ........ ........"},
		{"indirect", counted, func(p Pass) { p.DrawIndirect(args, 4) }, left},
		{"indexed indirect", fetched, func(p Pass) { p.DrawIndexedIndirect(vertices, indices, args, 4) }, left},
		{"viewport", counted, func(p Pass) { p.Viewport(image.Rect(3, 1, 7, 2)); p.Draw(6) }, "........ ...##... ........"},
		{"scissor", counted, func(p Pass) { p.Scissor(image.Rect(1, 1, 6, 3)); p.Draw(6) }, "........ .###.... .###...."},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := device.Begin()
			c.Render(PassSpec{Colors: []Target{target}, Depth: depth}, func(p Pass) {
				p.Use(test.pipeline)
				test.draw(p)
			})
			must(t, c.Submit())
			if got := asciiArt(t, target); got != test.want {
				t.Errorf("drew %q, want %q", got, test.want)
			}
		})
	}
}

// Shadow maps are drawn this way.
func TestAPassMayDrawOnlyDepth(t *testing.T) {
	device, scope := newScope(t)
	target := scope.Texture(TextureSpec{Label: "target", Width: 8, Height: 1, Format: RGBA8, Usage: Attachment})
	depth := scope.Texture(TextureSpec{Label: "depth", Width: 8, Height: 1, Format: Depth32F, Usage: Attachment})
	shader := scope.Shader("half", halfShader)
	depthOnly := scope.Pipeline(PipelineSpec{Shader: shader, Vertex: "counted", Depth: true})
	depthEqual := scope.Pipeline(PipelineSpec{Shader: shader, Vertex: "counted", Fragment: "white", Colors: []Format{RGBA8}, Depth: true, DepthEqual: true})
	must(t, scope.Err())
	c := device.Begin()
	c.Render(PassSpec{Depth: depth}, func(p Pass) { p.Use(depthOnly); p.Viewport(image.Rect(2, 0, 6, 1)); p.Draw(6) })
	c.Render(PassSpec{Colors: []Target{target}, Depth: depth, Keep: true}, func(p Pass) { p.Use(depthEqual); p.Draw(6) })
	must(t, c.Submit())
	if got := asciiArt(t, target); got != "..##...." {
		t.Errorf("drew %q", got)
	}
}

// asciiArt returns a texture's rows, with # where there is any red.
func asciiArt(t *testing.T, texture *Texture) string {
	t.Helper()
	texels, err := texture.Read()
	must(t, err)
	width, height := texture.Size()
	rows := make([]string, height)
	for i := range width * height {
		rows[i/width] += string(".#"[min(texels[4*i], 1)])
	}
	return strings.Join(rows, " ")
}
