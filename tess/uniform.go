package tess

import (
	"math"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
)

// uniformPlan is UniformPlan in wgsl/tess/pattern/dice_faces.wgsl, which describes its fields.
type uniformPlan struct {
	Factor                     float32
	Partitioning, Level, Parts uint32
	Scale                      float32
	_                          [3]uint32 // a uniform buffer is a multiple of 16 bytes
}

// uniformDicer is what uniform mode adds to a tessellator.
type uniformDicer struct {
	plan       uniformPlan // a field, to keep a run from allocating
	planBuffer *gpu.Buffer
	groups     []*gpu.Bindings

	// The kernel is compiled on first use, in a scope of its own, so that the other modes never wait for it.
	scope     *gpu.Scope
	diceFaces *gpu.Kernel
}

// newUniformDicer takes a function that makes a kernel's bind groups from the bindings that only that kernel has.
func newUniformDicer(scope *gpu.Scope, groupsWith func(...gpu.Binding) []*gpu.Bindings) uniformDicer {
	u := uniformDicer{scope: scope.Device().NewScope()}
	scope.Adopt(u.scope)
	u.planBuffer = scope.Buffer("uniform plan", int(unsafe.Sizeof(uniformPlan{})), gpu.Uniform)
	u.groups = groupsWith(gpu.Constants(u.planBuffer))
	return u
}

// recordUniform records the kernels that follow begin_run in uniform mode.
func (t *Tessellator) recordUniform(c *gpu.Commands, s Settings) {
	u := &t.uniformMode
	if u.diceFaces == nil {
		shader := t.source.program().With(patternProgram("tess/pattern/dice_faces")).Compile(u.scope)
		u.diceFaces = u.scope.Kernel(shader, "dice_faces", u.groups...)
	}
	c.Fail(u.scope.Err())
	if !slices.Contains(partitions, s.Partition) || !(s.Factor >= 1 && s.Factor <= math.MaxFloat32) {
		return // Run has already failed the commands
	}

	u.plan = t.planUniform(s)
	c.Fail(u.planBuffer.Write(0, gpu.BytesOf(&u.plan)))
	threads := t.source.Faces << (2 * u.plan.Level) * int(u.plan.Parts)
	c.Dispatch(u.diceFaces, threads/workgroupSize+1, u.groups...) // at least one, since the first thread writes the scale
	t.recordOutput(c)
}

// planUniform finds the greatest factor, up to the one asked for, that would fit if every face were in view.
func (t *Tessellator) planUniform(s Settings) uniformPlan {
	asked := float32(s.Factor)
	plan, fits := t.planForFactor(asked, s.Partition, s.Budget)
	if fits {
		plan.Scale = 1
		return plan
	}
	// A binary search on the bits of the factor, which are ordered as positive floats are. It ends exactly on the last factor that fits.
	low, high := math.Float32bits(1), math.Float32bits(asked)
	for high-low > 1 {
		middle := low + (high-low)/2
		if _, fits := t.planForFactor(math.Float32frombits(middle), s.Partition, s.Budget); fits {
			low = middle
		} else {
			high = middle
		}
	}
	used := math.Float32frombits(low)
	plan, fits = t.planForFactor(used, s.Partition, s.Budget)
	if !fits {
		// Faces are drawn whatever the budget. Integer leaves them undivided, which fractional-even never does.
		plan, _ = t.planForFactor(1, Integer, s.Budget)
	}
	plan.Scale = asked / used
	return plan
}

// planForFactor returns the plan for a factor, and whether its output fits the budget and the buffers.
func (t *Tessellator) planForFactor(factor float32, partition Partition, budget int) (plan uniformPlan, fits bool) {
	plan = uniformPlan{Factor: factor, Partitioning: uint32(partition.index()), Parts: 1}
	for plan.Factor > partition.maxFactor() {
		plan.Factor /= 2
		plan.Level++
	}
	segments := partition.segments(plan.Factor)
	var triangles, vertices, slots int
	for sides, faces := range map[int]int{3: t.source.Faces - t.source.Quads, 4: t.source.Quads} {
		if faces == 0 {
			continue
		}
		tiles, size := faces<<(2*plan.Level), patternSizeFor(sides, segments)
		triangles, vertices, slots = triangles+tiles*size.triangles, vertices+tiles*size.vertices, slots+tiles*size.parts
		plan.Parts = max(plan.Parts, uint32(size.parts))
	}
	return plan, triangles <= min(budget, t.capacity.triangles) && vertices <= t.capacity.vertices && slots <= t.capacity.patches
}
