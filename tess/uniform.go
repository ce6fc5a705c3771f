package tess

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/wgsl"
)

// partitions are in the order of their numbers in wgsl/tess/spacing.wgsl.
var partitions = []Partition{Integer, Pow2, FractionalOdd, FractionalEven}

// smallPattern is the most triangles that one thread emits as a whole pattern. Larger ones go by strips.
const smallPattern = 256

// workgroupSize is that of the kernels that take a root, a patch or a pattern each.
const workgroupSize = 64

// patternProgram is a module of kernels that imports wgsl/tess/strips.wgsl.
func patternProgram(module string) wgsl.Program {
	return wgsl.Program{Imports: []string{module}, Constants: map[string]any{"SMALL_PATTERN": smallPattern}}
}

// uniformPlan is UniformPlan in wgsl/tess/uniform.wgsl.
type uniformPlan struct {
	Factor                  float32
	Partition, Level, Parts uint32
	Scale                   float32
	Unused                  [3]uint32
}

// uniformDicer is what uniform mode adds to a tessellator.
type uniformDicer struct {
	plan     *gpu.Buffer
	bindings *gpu.Bindings

	// The kernel is compiled on first use, in a scope of its own, so that the other modes never wait for it.
	scope     *gpu.Scope
	diceFaces *gpu.Kernel
}

func (t *Tessellator) newUniformDicer(scope *gpu.Scope, slots, triangles *gpu.Buffer) uniformDicer {
	u := uniformDicer{scope: scope.Device().NewScope()}
	scope.Adopt(u.scope)
	u.plan = scope.Buffer("uniform plan", int(unsafe.Sizeof(uniformPlan{})), gpu.Uniform)
	u.bindings = scope.Bindings(gpu.Constants(t.constants), gpu.ReadWrite(t.state), gpu.ReadWrite(slots),
		gpu.ReadWrite(t.Vertices), gpu.ReadWrite(triangles), gpu.Constants(u.plan))
	return u
}

// runUniform records uniform mode. The view is written and the state cleared already.
func (t *Tessellator) runUniform(c *gpu.Commands, s Settings) {
	u := &t.uniform
	groups := append([]*gpu.Bindings{u.bindings}, t.source.Groups...)
	if u.diceFaces == nil {
		shader := t.source.program().With(patternProgram("tess/uniform")).Compile(u.scope)
		u.diceFaces = u.scope.Kernel(shader, "dice_faces", groups...)
	}
	c.Fail(u.scope.Err())
	if !slices.Contains(partitions, s.Partition) || !(s.Factor >= 1 && s.Factor <= math.MaxFloat32) {
		return // Run has failed the recording
	}

	plan := t.planUniform(s)
	c.Fail(u.plan.Write(0, gpu.BytesOf(&plan)))
	threads := t.source.Faces << (2 * plan.Level) * int(plan.Parts)
	c.Dispatch(u.diceFaces, threads/workgroupSize+1, groups...) // never none: the first thread reports the scale
	t.finish(c)
}

// planUniform finds the greatest factor, up to the one asked for, that would fit were every face in view.
func (t *Tessellator) planUniform(s Settings) uniformPlan {
	asked := float32(s.Factor)
	plan, fits := t.planAt(asked, s.Partition, s.Budget)
	if fits {
		plan.Scale = 1
		return plan
	}
	// Positive floats are ordered as their bits are, so this ends exactly on the last factor before a step.
	low, high := math.Float32bits(1), math.Float32bits(asked)
	for high-low > 1 {
		middle := low + (high-low)/2
		if _, fits := t.planAt(math.Float32frombits(middle), s.Partition, s.Budget); fits {
			low = middle
		} else {
			high = middle
		}
	}
	used := math.Float32frombits(low)
	if plan, fits = t.planAt(used, s.Partition, s.Budget); !fits {
		// Faces are drawn whatever the budget, and whole, which they never are under fractional-even.
		plan, _ = t.planAt(1, Integer, s.Budget)
	}
	plan.Scale = asked / used
	return plan
}

// planAt returns the plan for a factor, and whether it keeps the budget and the buffers' room.
func (t *Tessellator) planAt(factor float32, partition Partition, budget int) (plan uniformPlan, fits bool) {
	plan = uniformPlan{Factor: factor, Partition: uint32(slices.Index(partitions, partition)), Parts: 1}
	for plan.Factor > partition.ceiling() {
		plan.Factor /= 2
		plan.Level++
	}
	segments := partition.segments(plan.Factor)
	var triangles, vertices, slots int
	for sides, faces := range map[int]int{3: t.source.Faces - t.source.Quads, 4: t.source.Quads} {
		if faces == 0 {
			continue
		}
		tiles, size := faces<<(2*plan.Level), evenPattern(sides, segments)
		triangles, vertices, slots = triangles+tiles*size.triangles, vertices+tiles*size.vertices, slots+tiles*size.parts
		plan.Parts = max(plan.Parts, uint32(size.parts))
	}
	return plan, triangles <= min(budget, t.room.triangles) && vertices <= t.room.vertices && slots <= t.room.patches
}

// ceiling is the greatest factor of one pattern.
func (p Partition) ceiling() float32 {
	if p == FractionalOdd {
		return 63
	}
	return 64
}

// segments returns the segments of an edge, for a factor from 1 to the ceiling.
func (p Partition) segments(factor float32) int {
	n := int(math.Ceil(float64(factor)))
	switch p {
	case Pow2:
		return 1 << bits.Len(uint(n-1))
	case FractionalOdd:
		return n | 1
	case FractionalEven:
		return n + n%2
	default:
		return n
	}
}

// patternSize is what wgsl/tess/strips.wgsl emits for a pattern.
type patternSize struct{ triangles, vertices, parts int }

// evenPattern returns the size of the pattern that has n segments on every edge and inside.
func evenPattern(sides, n int) patternSize {
	triangles, strips := 3*n*n/2, 3*(n/2)+n%2
	if sides == 4 {
		triangles, strips = 2*n*n, n+2
	}
	if triangles <= smallPattern {
		return patternSize{triangles, (triangles+sides*n)/2 + 1, 1} // by Euler's formula
	}
	return patternSize{triangles, triangles + 2*strips, strips}
}

// leastTriangles is what a source takes before any tessellation, in whichever mode needs more.
func (s Source) leastTriangles() int { return max(s.Roots, s.Faces+s.Quads) }
