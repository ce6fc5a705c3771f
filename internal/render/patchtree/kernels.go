package patchtree

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/render/hiz"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/wgsl"
)

// kernel is an entry point, in the module of the same name.
type kernel struct {
	name  string
	sizes kernelsize.Sizes
}

const (
	updateKernel   = "update"
	classifyKernel = "classify_roots"
	splitKernel    = "split"
	diceKernel     = "dice"
	evaluateKernel = "evaluate"
	convertKernel  = "convert"
)

// A kernel's stage says which of its dispatches in a round this is. The kernels describe what they do in each.
const (
	firstStage = iota
	secondStage
	onlyStage
)

// program returns the constants of the modules in wgsl/render/patchtree.
func program(sizes kernelsize.Sizes) wgsl.Program {
	return hiz.Program().With(wgsl.Program{
		Constants: map[string]any{
			"WORKGROUP_SIZE": kernelsize.Workgroup, "PATCH_THREADS": sizes.PatchThreads, "SPLIT_THREADS": sizes.SplitThreads,
			"STEP_NODES": sizes.SplitNodes, "STEP_LEVELS": sizes.SplitLevels,
			"ATOMIC_BROADCAST": sizes.AtomicBroadcast, "RUN_ROOTS": runRoots, "NODE_LISTS": nodeLists, "MAX_ROUNDS": maxRounds,
			"FIRST_STAGE": firstStage, "SECOND_STAGE": secondStage, "ONLY_STAGE": onlyStage, "MIN_MARGIN": minMargin,
			"MASK_GRIDS": MaskGrids, "MASK_SIDE": MaskSide, "MASK_ROW_VECTORS": maskRowVectors, "MASK_MARGIN": MaskMargin,
		},
		Files: map[string]wgsl.File{"tess/view_bindings": {Path: "patchtree", Text: "#import render/patchtree/view"}},
	})
}

func (k kernel) Shader() pass.Shader {
	program := program(k.sizes)
	if k.name == evaluateKernel {
		program.Constants["PATCH_THREADS"] = k.sizes.EvaluateThreads
	}
	return pass.Shader{Module: "render/patchtree/" + k.name, Kernel: k.name, Program: program, ReadsShape: k.name != convertKernel}
}

// step is a dispatch. It is Step in wgsl/render/patchtree/state.wgsl.
type step struct{ round, stage, workgroups int }

// groupInputs is everything that the bind groups hold.
type groupInputs struct {
	buffers        *buffers
	view, settings *gpu.Buffer
	hiZ            *gpu.Buffer
}

// groups has a uniform for each step, and a bind group that is made when it is first needed.
type groups struct {
	groupInputs
	scope    *gpu.Scope
	uniforms map[step]gpu.Binding
	byStep   map[step]*bind.Group
}

func (t *Tessellator) newGroups(scope *gpu.Scope, in groupInputs) *groups {
	g := &groups{in, scope, map[step]gpu.Binding{}, map[step]*bind.Group{}}
	for _, name := range []string{updateKernel, classifyKernel, splitKernel, diceKernel, evaluateKernel} {
		for round := range maxRounds {
			for stage := range onlyStage + 1 {
				s := step{round, stage, t.workgroupsOf(in.buffers, name, round)}
				if _, ok := g.uniforms[s]; !ok {
					g.uniforms[s] = s.uniform(scope)
				}
			}
		}
	}
	return g
}

func (s step) uniform(scope *gpu.Scope) gpu.Binding {
	return bind.Words(scope, "step", 0, uint32(s.round), uint32(s.stage), uint32(s.workgroups))
}

func (in *groupInputs) bindings(step gpu.Binding) bind.Set {
	b := in.buffers
	return bind.Set{
		"tess_view": gpu.Constants(in.view), "run": gpu.Constants(in.settings), "this_step": step,
		"tree": gpu.ReadWrite(b.state), "topology": gpu.ReadWrite(b.topology), "hiz": gpu.ReadWrite(in.hiZ),
		"vertices": gpu.ReadWrite(b.vertices), "triangles": gpu.ReadWrite(b.triangles),
	}
}

func (g *groups) of(c *pass.Context, s step) *bind.Group {
	if g.byStep[s] == nil && !c.Failed() {
		scope := c.Device().NewScope() // of its own, so that a failure does not last
		g.scope.Adopt(scope)
		group := bind.New(scope, g.bindings(g.uniforms[s]), bind.Set{"nodes": gpu.ReadWrite(g.buffers.nodes)})
		c.Fail(scope.Err())
		if !c.Failed() {
			g.byStep[s] = group
		}
	}
	return g.byStep[s]
}

// workgroupsOf returns the size of a kernel's dispatches. Only the GPU knows how much work there is, and workgroups take it in turn.
// Rounds after the first are seldom needed, so they get few.
func (t *Tessellator) workgroupsOf(b *buffers, name string, round int) int {
	const seldomWorkgroups, minSplitWorkgroups = 256, 4
	c, sizes := b.spec.capacity, t.sizes
	var count int
	switch name {
	case updateKernel:
		return (c.nodes + kernelsize.Workgroup - 1) / kernelsize.Workgroup
	case splitKernel: // a workgroup's share of a list must fit its stack
		return max(min(sizes.Grid(c.nodes/16, 64), 2*seldomWorkgroups), c.nodes/1024, minSplitWorkgroups)
	case classifyKernel:
		count = sizes.Grid(c.triangles/runRoots, 64)
	default:
		count = sizes.Grid(c.nodes/4+c.triangles/128, 16)
	}
	if round > 0 && name != evaluateKernel && sizes.WideGrids {
		return min(count, seldomWorkgroups)
	}
	return count
}

func (t *Tessellator) dispatch(c *pass.Context, name string, round, stage int) {
	s := step{round, stage, t.workgroupsOf(t.bound.buffers, name, round)}
	if group := t.bound.of(c, s); group != nil {
		t.kernels.Get(c, kernel{name, t.sizes}, group).Dispatch(c, s.workgroups, 1)
	}
}

// recordRound records the kernels that bring the tree to a round's scale, and dice its patches.
func (t *Tessellator) recordRound(c *pass.Context, round, diceStage int) {
	if t.hasMeshes {
		t.dispatch(c, classifyKernel, round, onlyStage)
	}
	if round > 1 && round+1 == int(t.run.Rounds) { // the last resort has few nodes
		t.dispatch(c, splitKernel, round, onlyStage)
	} else {
		t.dispatch(c, splitKernel, round, firstStage)
		t.dispatch(c, splitKernel, round, secondStage)
	}
	t.dispatch(c, diceKernel, round, diceStage)
}

// recordRetries records the rounds after the first.
func (t *Tessellator) recordRetries(c *pass.Context) {
	for round := 1; round < int(t.run.Rounds); round++ {
		t.recordRound(c, round, onlyStage)
	}
}
