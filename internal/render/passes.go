package render

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

// targets are the textures of a frame's size, and the bind groups that hold them.
type targets struct {
	depth, points, marks, picture *gpu.Texture
	drawing, shading, displaying  *gpu.Bindings
	marked                        bool // marks has the frame's size
}

func (r *Renderer) newTargets(scope *gpu.Scope, f *Frame) (*targets, error) {
	texture := func(label string, format gpu.Format, usage gpu.TextureUsage) *gpu.Texture {
		return scope.Texture(gpu.TextureSpec{Label: label, Width: f.Width, Height: f.Height, Format: format, Usage: usage})
	}
	t := &targets{
		depth:   texture("depth", gpu.Depth32F, gpu.Attachment),
		points:  texture("surface points", gpu.RGBA32F, gpu.Attachment),
		picture: texture("picture", gpu.RGBA32F, gpu.Writable),
		marked:  viewHas(f.View, "MARKS"),
	}
	if t.marked {
		t.marks = texture("marks", gpu.RGBA16F, gpu.Attachment)
	} else {
		t.marks = scope.Texture(gpu.TextureSpec{Label: "no marks", Width: 1, Height: 1, Format: gpu.RGBA16F})
	}
	frame, mesh := gpu.Constants(r.constants), r.world.tessellator.value
	t.drawing = scope.Bindings(frame, gpu.ReadOnly(mesh.Vertices), gpu.ReadOnly(mesh.Indices))
	t.shading = scope.Bindings(frame, gpu.Sampled(t.depth), gpu.Sampled(t.points), gpu.Sampled(t.marks),
		gpu.ReadOnly(mesh.Scale()), gpu.Written(t.picture), gpu.Sampled(r.daylight.value.texture))
	t.displaying = scope.Bindings(frame, gpu.Sampled(t.picture))
	return t, scope.Err()
}

func (t *targets) fit(f *Frame) bool {
	width, height := t.picture.Size()
	return width == f.Width && height == f.Height && (t.marked || !viewHas(f.View, "MARKS"))
}

// pipelines are the geometry and shading passes of one view.
type pipelines struct {
	geometry *gpu.Pipeline
	shade    *gpu.Kernel
}

func (r *Renderer) newPipelines(scope *gpu.Scope, view string) (*pipelines, error) {
	t := r.targets.value
	spec := gpu.PipelineSpec{
		Shader: viewProgram(view, "render/geometry").Compile(scope), Vertex: "vertex", Fragment: "fragment",
		Attributes: tess.VertexAttributes(), Groups: []*gpu.Bindings{t.drawing},
		Colors: []gpu.Format{gpu.RGBA32F}, Depth: true, CullBack: true,
	}
	if viewHas(view, "MARKS") {
		spec.Attributes, spec.Colors = nil, append(spec.Colors, gpu.RGBA16F)
	}
	shader := r.world.program().With(viewProgram(view, "render/shade")).Compile(scope)
	p := &pipelines{scope.Pipeline(spec), scope.Kernel(shader, "shade", r.world.groups(t.shading)...)}
	return p, scope.Err()
}

func (r *Renderer) drawGeometry(c *gpu.Commands, view string, p *pipelines) {
	t, mesh := r.targets.value, r.world.tessellator.value
	spec := gpu.PassSpec{Colors: []gpu.Target{t.points}, Depth: t.depth}
	if viewHas(view, "MARKS") {
		spec.Colors = append(spec.Colors, t.marks)
	}
	c.Render(spec, func(pass gpu.Pass) {
		pass.Use(p.geometry, t.drawing)
		if viewHas(view, "MARKS") {
			pass.DrawIndirect(mesh.Draw, 0) // the indexed arguments, read as plain ones, draw each index in turn
		} else {
			pass.DrawIndexedIndirect(mesh.Vertices, mesh.Indices, mesh.Draw, 0)
		}
	})
}

// displayKey is what a display pipeline depends on.
type displayKey struct {
	view   string
	format gpu.Format
	over   bool // it tests and writes a host's depth
}

func (r *Renderer) newDisplay(scope *gpu.Scope, key displayKey) (*gpu.Pipeline, error) {
	program := viewProgram(key.view, "render/display").With(wgsl.Program{Constants: map[string]any{"TARGET_ENCODES": key.format.IsSRGB(), "OVER": key.over}})
	pipeline := scope.Pipeline(gpu.PipelineSpec{
		Shader: program.Compile(scope), Vertex: "vertex", Fragment: "fragment",
		Groups: []*gpu.Bindings{r.targets.value.displaying}, Colors: []gpu.Format{key.format},
		Depth: key.over, DepthTies: true, // the sky, at depth 0, must show where nothing was drawn
	})
	return pipeline, scope.Err()
}
