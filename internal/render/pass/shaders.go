package pass

import (
	"image"

	"github.com/scarp3d/scarp/gpu"
	gpucluster "github.com/scarp3d/scarp/internal/gpuscene/cluster"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/wgsl"
)

// Shader says how to build a compute or render pipeline.
type Shader struct {
	Module string
	// Program has the constants and generated modules that Module needs. They take precedence over the scene's.
	Program wgsl.Program
	// ReadsScene adds the scene's program and bind groups. The shader is then compiled again when that program changes.
	ReadsScene bool
	// ReadsShape does the same for just the surfaces' shape, which changes less often.
	ReadsShape bool

	// Kernel is the entry point of a compute pipeline.
	Kernel string
	// Pipeline is the state of a render pipeline, without the shader and the groups. Its vertex entry point is "vertex".
	Pipeline gpu.PipelineSpec
}

// Variant is a comparable value that stands for one [Shader] of a pass.
type Variant interface {
	comparable
	Shader() Shader
}

// Entry is the variant of a kernel that needs no constants and does not read the scene.
type Entry struct{ Module, Kernel string }

// Shader implements [Variant].
func (e Entry) Shader() Shader { return Shader{Module: e.Module, Kernel: e.Kernel} }

// Shaders holds the pipelines of a pass, each compiled when it is first used.
// Every bind group that a variant is used with must have the same names and kinds, but for the pool of clusters.
// A shader that has that gets the constant CLUSTERS.
type Shaders[V Variant] struct{ variants map[V]*compiledShader }

type compiledShader struct {
	Shader
	pipeline Resource[pipelineInputs, Pipeline]
}

type pipelineInputs struct {
	scene    int // the ID of its program
	clusters bool
}

// Get returns a variant's pipeline with a pass's bind group as @group(0), or nil if the frame has failed.
// The result lasts until the next call for that variant.
func (s *Shaders[V]) Get(c *Context, variant V, group *bind.Group) *Pipeline {
	if s.variants == nil {
		s.variants = map[V]*compiledShader{}
	}
	if s.variants[variant] == nil {
		s.variants[variant] = &compiledShader{Shader: variant.Shader()}
	}
	return s.variants[variant].get(c, group)
}

func (s *compiledShader) get(c *Context, group *bind.Group) *Pipeline {
	var scene wgsl.Program
	var sceneID int
	var sceneGroups []*gpu.Bindings
	if s.ReadsScene {
		scene, sceneID = c.Scene.Program()
		sceneGroups = c.Scene.Groups()
	} else if s.ReadsShape {
		scene, sceneID = c.Scene.ShapeProgram()
		sceneGroups = c.Scene.Groups()
	}
	clusters := group != nil && group.Numbers.Constants["AT_CLUSTER_POOL"] != nil
	p := s.pipeline.Get(c, pipelineInputs{sceneID, clusters}, func(scope *gpu.Scope) *Pipeline {
		own := wgsl.Program{Imports: []string{s.Module}, Constants: map[string]any{"CLUSTERS": clusters}}
		if clusters {
			own = own.With(gpucluster.PoolProgram())
		}
		shader := scene.With(own).With(Program()).With(s.Program).With(group.Numbers).Compile(scope)
		groups := append([]*gpu.Bindings{group.Bindings}, sceneGroups...)
		if s.Kernel != "" {
			return &Pipeline{kernel: scope.Kernel(shader, s.Kernel, groups...)}
		}
		spec := s.Pipeline
		spec.Shader, spec.Vertex, spec.Groups = shader, "vertex", groups
		return &Pipeline{render: scope.Pipeline(spec)}
	})
	if p != nil {
		p.groups = append(append(p.groups[:0], group.Bindings), sceneGroups...)
	}
	return p
}

// Pipeline is a compute or render pipeline with its bind groups. It is nil once the frame has failed, and its methods then record nothing.
type Pipeline struct {
	kernel *gpu.Kernel
	render *gpu.Pipeline
	groups []*gpu.Bindings
}

// pixelGroupSide is the side of a workgroup of a kernel that has a thread for each pixel.
const pixelGroupSide = 8

// The format of the triangles that passes read, in wgsl/render/patchtree/format.wgsl.
const (
	// VertexIndexBits is the width of a triangle's first vertex. RootLimit is above any root, and so above tess.MaxRoots.
	VertexIndexBits = 22
	RootLimit       = 9 << 17
	// DepthBuckets is the number of groups that the hardware draws triangles in. The last has those with alpha.
	DepthBuckets = 8
)

// Program returns the constants that every pass's shaders have: those of the triangles, and PIXEL_GROUP_SIDE, for such a kernel's @workgroup_size.
func Program() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{
		"PIXEL_GROUP_SIDE": pixelGroupSide, "TERRAIN_ROOTS": gputerrain.Roots,
		"ROOT_LIMIT": RootLimit, "DEPTH_BUCKETS": DepthBuckets,
	}}
}

// PixelWorkgroups returns how many such workgroups cover a size.
func PixelWorkgroups(size image.Point) image.Point {
	return size.Add(image.Pt(pixelGroupSide-1, pixelGroupSide-1)).Div(pixelGroupSide)
}

// DispatchPixels runs such a kernel with a thread for each pixel.
func (p *Pipeline) DispatchPixels(c *Context, size image.Point) {
	groups := PixelWorkgroups(size)
	p.Dispatch(c, groups.X, groups.Y)
}

// Dispatch runs a grid of workgroups.
func (p *Pipeline) Dispatch(c *Context, columns, rows int) {
	if p != nil {
		c.Commands.Dispatch2D(p.kernel, columns, rows, p.groups...)
	}
}

// DispatchIndirect runs as many workgroups as a buffer says at a byte offset.
func (p *Pipeline) DispatchIndirect(c *Context, counts *gpu.Buffer, offset int) {
	if p != nil {
		c.Commands.DispatchIndirect(p.kernel, counts, offset, p.groups...)
	}
}

// Use sets a render pipeline and its groups.
func (p *Pipeline) Use(draws gpu.Pass) { draws.Use(p.render, p.groups...) }

// DrawFullScreen records a render pass of one triangle that covers some size at the attachments' top left.
func (p *Pipeline) DrawFullScreen(c *Context, attachments gpu.PassSpec, size image.Point) {
	c.Commands.Render(attachments, func(draws gpu.Pass) {
		draws.Viewport(image.Rectangle{Max: size})
		p.Use(draws)
		draws.Draw(3)
	})
}
