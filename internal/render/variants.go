package render

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/wgsl"
)

// variant is the flags that a pass's shader is compiled with.
type variant uint

const (
	inspects  variant = 1 << iota // it looks at materials
	onTerrain                     // and at the terrain's too
	marked                        // it knows where triangles' edges are
	deep                          // parallax hits are in the depth buffer
	peels
	positions
	lit
	over
	transparent // it is blended onto its target
	water
	cullsLate // the fragment shader drops back faces
)

func (v variant) has(flags variant) bool { return v&flags != 0 }

// when returns the flags if a condition holds.
func (v variant) when(condition bool) variant {
	if condition {
		return v
	}
	return 0
}

type shaderKey struct {
	name   string // of the module, or of a kernel
	flags  variant
	target gpu.Format
}

// shaders holds pipelines and kernels, each made when it is first needed.
type shaders struct {
	pipelines cache[shaderKey, gpu.Pipeline]
	kernels   cache[shaderKey, gpu.Kernel]
}

func newShaders() shaders {
	return shaders{cache[shaderKey, gpu.Pipeline]{}, cache[shaderKey, gpu.Kernel]{}}
}

func (s shaders) release() {
	s.pipelines.release()
	s.kernels.release()
}

// shadersFor keeps apart the shaders that do not depend on the world, since they outlast it.
func (r *Renderer) shadersFor(flags variant) shaders {
	if flags.has(inspects | water) {
		return r.worldShaders
	}
	return r.fixedShaders
}

// groupsFor returns a pass's bind groups, in a list that lasts until the next call.
func (r *Renderer) groupsFor(flags variant, own *gpu.Bindings) []*gpu.Bindings {
	if r.groups = append(r.groups[:0], own); flags.has(inspects | water) {
		r.groups = append(r.groups, r.world.shared...)
	}
	return r.groups
}

// onto returns a pass's colour attachments, in a list that lasts until the next call.
func (r *Renderer) onto(targets ...gpu.Target) []gpu.Target {
	r.attachments = append(r.attachments[:0], targets...)
	return r.attachments
}

func (r *Renderer) program(module string, key shaderKey) wgsl.Program {
	v := key.flags
	p := wgsl.Program{Imports: []string{module}, Constants: map[string]any{
		"LAMPS": MaxLamps + 1, "SCALES": MaxLamps + 2, "SHADOW_MAPS": maxShadowMaps, "GRID": subpixels(), "MOST_WIDE": mostWide, "SPARE_JOBS": spareJobs,
		"INSPECTS": v.has(inspects), "MARKS": v.has(marked), "DEEP": v.has(deep), "PEELS": v.has(peels), "WATER": v.has(water),
		"CULLS_LATE":   v.has(cullsLate) && !v.has(water),
		"WRITES_MARKS": v.has(marked | deep | peels), "WRITES_DEPTH": v.has(deep|peels) && v.has(inspects),
		"POSITIONS": v.has(positions), "LIT": v.has(lit), "OVER": v.has(over),
		"TARGET_ENCODES": key.target.IsSRGB(),
	}}
	if !v.has(inspects | water) {
		return p
	}
	p = r.world.programs.look.With(p)
	if !v.has(onTerrain) {
		p.Constants["TERRAIN"] = false
	}
	return p
}

// pipeline returns a pass's pipeline, or fails the recording. Its entry points are "vertex" and the spec's fragment.
func (r *Renderer) pipeline(c *gpu.Commands, module string, flags variant, spec gpu.PipelineSpec, own *gpu.Bindings) *gpu.Pipeline {
	key := shaderKey{name: module, flags: flags}
	if len(spec.Colors) > 0 {
		key.target = spec.Colors[0]
	}
	pipeline, err := r.shadersFor(flags).pipelines.get(r.device, key, func(scope *gpu.Scope, key shaderKey) (*gpu.Pipeline, error) {
		spec.Shader, spec.Vertex, spec.Groups = r.program(module, key).Compile(scope), "vertex", r.groupsFor(flags, own)
		return scope.Pipeline(spec), scope.Err()
	})
	c.Fail(err)
	return pipeline
}

// kernel returns a pass's kernel, or fails the recording.
func (r *Renderer) kernel(c *gpu.Commands, module, entry string, flags variant, own *gpu.Bindings) *gpu.Kernel {
	kernel, err := r.shadersFor(flags).kernels.get(r.device, shaderKey{name: entry, flags: flags}, func(scope *gpu.Scope, key shaderKey) (*gpu.Kernel, error) {
		return scope.Kernel(r.program(module, key).Compile(scope), entry, r.groupsFor(flags, own)...), scope.Err()
	})
	c.Fail(err)
	return kernel
}

// dispatch runs a kernel of 8x8 workgroups over a texture.
func (r *Renderer) dispatch(c *gpu.Commands, module, entry string, flags variant, own *gpu.Bindings, over *gpu.Texture) {
	dispatchPixels(c, r.kernel(c, module, entry, flags, own), over, r.groupsFor(flags, own))
}

func dispatchPixels(c *gpu.Commands, kernel *gpu.Kernel, over *gpu.Texture, groups []*gpu.Bindings) {
	width, height := over.Size()
	c.Dispatch2D(kernel, (width+7)/8, (height+7)/8, groups...)
}
