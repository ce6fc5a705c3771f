package bake

import (
	"context"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/trace/bvh"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/wgsl"
)

// These mirror wgsl/trace/types.wgsl, which explains them.
type (
	job struct {
		First, Count                 uint32
		Atlas                        [2]uint32
		Aims, Seed, IsFinal, Shadows uint32
		Position                     [3]float32
		Range                        float32
		Color                        [3]float32
		ConeScale                    float32
		Axis                         [3]float32
		ConeOffset                   float32
	}
	texel struct {
		Position      [3]float32
		Area          float32
		Normal, Plane uint32
		Place         uint32
		Chart         uint32
	}
	glow struct {
		Source  [3]float32
		Chance  float32
		Bounced [3]float32
		Paint   uint32
	}
	sum struct {
		Light  [3]float32
		Rays   uint32
		Lean   [3]float32
		Unused uint32
	}
	triangle struct {
		A       [3]float32
		Flags   uint32
		Ab      [3]float32
		Chart   uint32
		Ac      [3]float32
		Behind  uint32
		Corners [3]uint32
		Start   uint32
	}
)

// halves packs two numbers of 16 bits, signed or not.
func halves(x, y int) uint32 { return uint32(uint16(x)) | uint32(uint16(y))<<16 }

func placeOf(packed uint32) (x, y int) { return int(packed & 0xffff), int(packed >> 16) }

// Flags of a triangle.
const (
	twoSided = 1 << iota
	solid
	isSeeThrough
	ground
	focused
)

const (
	noTexel  = 1<<32 - 1
	borrowed = 1 << 31
	round    = 8
	aims     = 1 << 16

	// batchTexels keeps a dispatch to a million rays, which no GPU's watchdog minds.
	batchTexels = 1 << 16
)

// tracer is a surface on the GPU, and the kernels that light it. After a failure its methods do nothing.
type tracer struct {
	*baker
	scope                                  *gpu.Scope
	constants                              *gpu.Buffer
	entries, lists, shining, sums, landing *gpu.Buffer
	groups                                 []*gpu.Bindings
	kernels                                map[string]*gpu.Kernel
	sky                                    *environment.Environment
	aims                                   uint32 // of a job
}

func (b *baker) newTracer(scope *gpu.Scope) *tracer {
	boxes := make([]bvh.Box, len(b.triangles))
	for i, t := range b.triangles {
		boxes[i] = bvh.Box{Low: t.A, High: t.A}
		for _, edge := range [][3]float32{t.Ab, t.Ac} {
			corner := widen(t.A).Add(widen(edge)).Float32()
			boxes[i].Grow(bvh.Box{Low: corner, High: corner})
		}
	}
	nodes, order := bvh.Build(b.ctx, boxes)
	scope.Fail(context.Cause(b.ctx))
	triangles := make([]triangle, len(order))
	for i, index := range order {
		triangles[i] = b.triangles[index]
	}

	n := len(b.texels)
	t := &tracer{
		baker: b, scope: scope, kernels: map[string]*gpu.Kernel{},
		constants: scope.Buffer("job", int(unsafe.Sizeof(job{})), gpu.Uniform),
		entries:   scope.BufferOf("texel numbers", gpu.Bytes(b.texelAt), gpu.Storage),
		lists:     scope.Buffer("texel lists", 4*(n+aims), gpu.Storage),
		shining:   scope.BufferOf("glows", gpu.Bytes(b.glows), gpu.Storage),
		sums:      scope.Buffer("sums", n*int(unsafe.Sizeof(sum{})), gpu.Storage),
		landing:   scope.Buffer("landings", 4*round*n, gpu.Storage),
		sky:       environment.New(scope, b.scene.Sky.Image),
	}
	lens := gpu.Constants(scope.BufferOf("lens", gpu.BytesOf(&b.focus.lens), gpu.Uniform))
	own := bind.New(scope, t.sky.Bindings(), bind.Set{"job": gpu.Constants(t.constants), "focus": lens})
	t.groups = []*gpu.Bindings{
		own.Bindings,
		scope.Bindings(
			gpu.ReadOnly(scope.BufferOf("hierarchy", gpu.Bytes(nodes), gpu.Storage)),
			gpu.ReadOnly(scope.BufferOf("triangles", gpu.Bytes(triangles), gpu.Storage)),
			gpu.ReadOnly(t.entries), gpu.ReadOnly(scope.BufferOf("texels", gpu.Bytes(b.texels), gpu.Storage)), gpu.ReadOnly(t.lists),
			gpu.ReadWrite(t.shining), gpu.ReadWrite(t.sums), gpu.ReadWrite(t.landing)),
	}
	constants := map[string]any{"STEPS": storedbake.StepsPerTexel, "MAX_DEPTH": bvh.MaxDepth}
	for module, entries := range map[string][]string{"link": {"link"}, "direct": {"direct"}, "gather": {"gather"}, "bounce": {"receive", "send"}} {
		shader := wgsl.Program{Imports: []string{"trace/" + module}, Constants: constants}.With(environment.Program()).With(own.Numbers).Compile(scope)
		for _, entry := range entries {
			t.kernels[entry] = scope.Kernel(shader, entry, t.groups...)
		}
	}
	t.submit(func(c *gpu.Commands) {
		t.sky.Update(c, b.scene.Sky, environment.View{ToSun: vec.Bearing(b.scene.Sun.Azimuth, b.scene.Sun.Elevation), Eye: b.origin})
	})
	return t
}

func (t *tracer) failed() bool { return t.scope.Err() != nil }

func (t *tracer) submit(record func(*gpu.Commands)) {
	if !t.failed() {
		c := t.device.Begin()
		record(c)
		t.scope.Fail(c.Submit())
	}
}

// run dispatches some kernels in turn for one job, waits for them, and reports progress.
func (t *tracer) run(j job, s stage, kernels ...string) {
	j.Atlas = [2]uint32{uint32(t.width), uint32(t.height)}
	write(t, t.constants, 0, []job{j})
	t.submit(func(c *gpu.Commands) {
		for _, name := range kernels {
			c.Dispatch(t.kernels[name], int(j.Count+63)/64, t.groups...)
		}
	})
	read[uint32](t, t.sums, 1)
	t.scope.Fail(t.report(s, 1))
}

// runBatches runs a kernel some times over some texels.
func (t *tracer) runBatches(kernel string, j job, texels, times int, s stage) {
	batches := (texels + batchTexels - 1) / batchTexels
	for i := 0; i < batches*times && !t.failed(); i++ {
		first, end := i%batches*texels/batches, (i%batches+1)*texels/batches
		j.First, j.Count = uint32(first), uint32(end-first)
		t.run(j, s.part(i, batches*times), kernel)
	}
}

// write puts values in a buffer, from some index on.
func write[T any](t *tracer, buffer *gpu.Buffer, at int, values []T) {
	if !t.failed() {
		t.scope.Fail(buffer.Write(at*int(unsafe.Sizeof(values[0])), gpu.Bytes(values)))
	}
}

// read returns the start of a buffer, or zeros after a failure.
func read[T any](t *tracer, buffer *gpu.Buffer, count int) []T {
	if t.failed() {
		return make([]T, count)
	}
	values, err := gpu.ReadAs[T](buffer, count)
	t.scope.Fail(err)
	return values
}
