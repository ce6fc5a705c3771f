package trace

import (
	"context"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/trace/bvh"
	"github.com/scarp3d/scarp/internal/trace/progress"
	"github.com/scarp3d/scarp/internal/trace/texelgraph"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

const (
	workgroupSize = 64
	// raysPerRound is the number of cosine-distributed rays that one gather traces from a texel.
	raysPerRound = 8
	// maxBatchTexels keeps a dispatch to a million rays, which is well within a GPU's watchdog timeout.
	maxBatchTexels = 1 << 16
)

// shaderConstants returns the constants that the modules of wgsl/trace share with Go.
func shaderConstants() wgsl.Program {
	return wgsl.Program{Constants: map[string]any{
		"WORKGROUP_SIZE": workgroupSize, "RAYS_PER_ROUND": raysPerRound, "EMITTER_TABLE_SIZE": emitterTableSize,
		"NO_TEXEL": NoTexel, "SUBSTITUTE": substituteBit, "STEPS_PER_TEXEL": storedbake.StepsPerTexel,
		"TRIANGLE_TWO_SIDED": TwoSided, "TRIANGLE_SOLID": Solid, "TRIANGLE_HAS_ALPHA": HasAlpha, "TRIANGLE_TERRAIN": Terrain, "TRIANGLE_WARPED": Warped,
		"BVH_LEAF": bvh.Leaf, "BVH_COUNT_BITS": bvh.CountBits, "BVH_MAX_DEPTH": bvh.MaxDepth,
		"LINK_CLEAR": texelgraph.RayClear, "LINK_FRONT": texelgraph.RayHitFront, "LINK_BACK": texelgraph.RayHitBack,
		"LUMINANCE_RED": luminanceRed, "LUMINANCE_GREEN": luminanceGreen, "LUMINANCE_BLUE": luminanceBlue,
	}}
}

// batch is the parameters of one dispatch. wgsl/trace/types.wgsl describes its fields.
type batch struct {
	First, Count  uint32
	AtlasSize     [2]uint32
	EmitterTable  uint32
	Seed, IsFinal uint32
	LightShadows  uint32
	LightPosition [3]float32
	LightRange    float32
	LightColor    [3]float32
	ConeScale     float32
	ConeAxis      [3]float32
	ConeOffset    float32
}

// tracer is a geometry on the GPU, and the kernels that light it. The first error, or the end of the context,
// is kept in the scope. After that, its methods do nothing and reads give zeros.
type tracer struct {
	ctx      context.Context
	scope    *gpu.Scope
	geometry *Geometry
	sky      *environment.Environment

	buffers struct{ batch, atlasCells, texelLists, radiosity, accumulators, rayResults *gpu.Buffer }
	kernels struct{ link, direct, gather, collectBounce, reflectBounce *gpu.Kernel }
	group   *gpu.Bindings

	emitterTable uint32 // its start in texelLists, or 0 if there is none
}

// newTracer uploads a geometry and the sky. The scope owns the result.
func newTracer(ctx context.Context, scope *gpu.Scope, g *Geometry, lighting *Lighting) *tracer {
	nodes, triangles := buildHierarchy(ctx, g.Triangles)
	scope.Fail(context.Cause(ctx))

	t := &tracer{ctx: ctx, scope: scope, geometry: g, sky: environment.New(scope, lighting.Sky.Image)}
	const word = 4 // bytes
	b, texels := &t.buffers, len(g.Texels)
	b.batch = scope.Buffer("trace batch", int(unsafe.Sizeof(batch{})), gpu.Uniform)
	b.atlasCells = scope.BufferOf("atlas cells", gpu.Bytes(g.Cells), gpu.Storage)
	b.texelLists = scope.Buffer("texel lists", word*(texels+emitterTableSize), gpu.Storage)
	b.radiosity = scope.BufferOf("radiosity", gpu.Bytes(g.Radiosity), gpu.Storage)
	b.accumulators = scope.Buffer("accumulators", texels*int(unsafe.Sizeof(accumulator{})), gpu.Storage)
	b.rayResults = scope.Buffer("ray results", word*raysPerRound*texels, gpu.Storage)
	group := bind.New(scope, t.sky.Bindings(), bind.Set{
		"batch":        gpu.Constants(b.batch),
		"ground_warp":  gpu.Constants(scope.BufferOf("ground warp", gpu.BytesOf(&g.Warp), gpu.Uniform)),
		"bvh_nodes":    gpu.ReadOnly(scope.BufferOf("hierarchy", gpu.Bytes(nodes), gpu.Storage)),
		"triangles":    gpu.ReadOnly(scope.BufferOf("triangles", gpu.Bytes(triangles), gpu.Storage)),
		"texels":       gpu.ReadOnly(scope.BufferOf("texels", gpu.Bytes(g.Texels), gpu.Storage)),
		"atlas_cells":  gpu.ReadOnly(b.atlasCells),
		"texel_lists":  gpu.ReadOnly(b.texelLists),
		"radiosity":    gpu.ReadWrite(b.radiosity),
		"accumulators": gpu.ReadWrite(b.accumulators),
		"ray_results":  gpu.ReadWrite(b.rayResults),
	})
	t.group = group.Bindings

	program := shaderConstants().With(environment.Program()).With(group.Numbers)
	compile := func(module string) *gpu.Shader {
		return program.With(wgsl.Program{Imports: []string{module}}).Compile(scope)
	}
	k, bounce := &t.kernels, compile("trace/bounce")
	k.link = scope.Kernel(compile("trace/link"), "link", t.group)
	k.direct = scope.Kernel(compile("trace/direct"), "direct", t.group)
	k.gather = scope.Kernel(compile("trace/gather"), "gather", t.group)
	k.collectBounce = scope.Kernel(bounce, "collect_bounce", t.group)
	k.reflectBounce = scope.Kernel(bounce, "reflect_bounce", t.group)

	t.submit(func(c *gpu.Commands) {
		t.sky.Update(c, lighting.Sky, environment.View{ToSun: lighting.ToSun, Eye: g.Origin})
	})
	return t
}

// buildHierarchy returns the nodes of a bounding volume hierarchy, and the triangles in the order of its leaves.
func buildHierarchy(ctx context.Context, triangles []Triangle) ([][2]bvh.Child, []Triangle) {
	boxes := make([]bvh.Box, len(triangles))
	for i, t := range triangles {
		boxes[i] = bvh.Box{Low: t.A, High: t.A}
		for _, edge := range [][3]float32{t.AB, t.AC} {
			corner := vec.Of(t.A).Add(vec.Of(edge)).Float32()
			boxes[i].Grow(bvh.Box{Low: corner, High: corner})
		}
	}
	nodes, order := bvh.Build(ctx, boxes)
	ordered := make([]Triangle, len(order))
	for i, index := range order {
		ordered[i] = triangles[index]
	}
	return nodes, ordered
}

func (t *tracer) failed() bool { return t.scope.Err() != nil }

func (t *tracer) submit(record func(*gpu.Commands)) {
	if !t.failed() {
		c := t.scope.Device().Begin()
		record(c)
		t.scope.Fail(c.Submit())
	}
}

func (t *tracer) clearAccumulators() {
	t.submit(func(c *gpu.Commands) { c.Clear(t.buffers.accumulators) })
}

func workgroups(threads int) int { return (threads + workgroupSize - 1) / workgroupSize }

// dispatch runs some kernels in turn on one batch, waits for them, and reports the stage as done.
func (t *tracer) dispatch(b batch, stage progress.Stage, kernels ...*gpu.Kernel) {
	b.AtlasSize = [2]uint32{uint32(t.geometry.Width), uint32(t.geometry.Height)}
	write(t, t.buffers.batch, 0, []batch{b})
	t.submit(func(c *gpu.Commands) {
		for _, kernel := range kernels {
			c.Dispatch(kernel, workgroups(int(b.Count)), t.group)
		}
	})
	read[uint32](t, t.buffers.accumulators, 1) // a read waits for the GPU
	t.scope.Fail(stage.Report(t.ctx, 1))
}

// dispatchInBatches runs a kernel over some texels, a number of times.
func (t *tracer) dispatchInBatches(kernel *gpu.Kernel, b batch, texels, times int, stage progress.Stage) {
	batches := (texels + maxBatchTexels - 1) / maxBatchTexels
	for i := 0; i < batches*times && !t.failed(); i++ {
		first, end := i%batches*texels/batches, (i%batches+1)*texels/batches
		b.First, b.Count = uint32(first), uint32(end-first)
		t.dispatch(b, stage.Part(i, batches*times), kernel)
	}
}

// write puts values in a buffer, starting at an element's index.
func write[T any](t *tracer, buffer *gpu.Buffer, first int, values []T) {
	if !t.failed() {
		t.scope.Fail(buffer.Write(first*int(unsafe.Sizeof(values[0])), gpu.Bytes(values)))
	}
}

// read returns the first elements of a buffer.
func read[T any](t *tracer, buffer *gpu.Buffer, count int) []T {
	if t.failed() {
		return make([]T, count)
	}
	values, err := gpu.ReadAs[T](buffer, count)
	t.scope.Fail(err)
	return values
}
