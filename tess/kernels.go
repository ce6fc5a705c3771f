package tess

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/wgsl"
)

const (
	workgroupSize, maxWorkgroups = kernelsize.Workgroup, kernelsize.MaxWorkgroups
	// maxPatchesPerBatch bounds the records of patches that dice keeps in workgroup memory.
	// A batch also needs a thread for each patch, in dice and in cull_triangles.
	maxPatchesPerBatch = 48
)

// kernels are those that the package comment lists, but for uniform mode's.
type kernels struct {
	beginRun, classifyRoots, splitRoots, splitBlocks, dice *gpu.Kernel
	evaluateVertices, morphVertices, cullTriangles         *gpu.Kernel
	planOutput, planCull, planRetry                        *gpu.Kernel
	planDice                                               *gpu.Kernel // nil but on a software adapter
}

// kernelProgram returns a program of some modules, with the constants that all of the package's shaders need.
// The constants of tess/view are not among them: they are generated into wgsl/tess/constants.wgsl, so that a source compiles alone.
//
// Names that a source might use for constants of its own start with TESS_, since these would replace them.
func kernelProgram(modules ...string) wgsl.Program {
	return wgsl.Program{Imports: modules, Constants: map[string]any{
		"TESS_WORKGROUP_SIZE": workgroupSize,
		"LOCAL_INDEX_BITS":    localIndexBits,
	}}
}

// compileKernels compiles a source's kernels, given a tessellator's two lists of bind groups. Check the scope's error.
func compileKernels(scope *gpu.Scope, source *Source, planGroups, workGroups []*gpu.Bindings) kernels {
	sizes := kernelsize.For(scope.Device().Info())
	shader := source.program().With(kernelProgram(
		"tess/begin_run", "tess/classify_roots", "tess/split_roots", "tess/split_blocks", "tess/dispatches",
		"tess/evaluate_vertices", "tess/morph_vertices", "tess/cull_triangles", "tess/retry", "tess/dice",
	)).With(wgsl.Program{Constants: map[string]any{
		"ATOMIC_BROADCAST":      sizes.AtomicBroadcast,
		"TESS_DICE_THREADS":     sizes.DiceThreads,
		"MAX_PATCHES_PER_BATCH": min(sizes.DiceThreads, maxPatchesPerBatch),
		"TESS_MAX_ATTEMPTS":     maxAttempts,
		"TESS_MAX_WORKGROUPS":   maxWorkgroups,
		"TESS_BLOCK_DISPATCH":   int(blockDispatch),
		"TESS_BATCH_DISPATCH":   int(batchDispatch),
		"TESS_PATCH_DISPATCH":   int(patchDispatch),
		"TESS_VERTEX_DISPATCH":  int(vertexDispatch),
	}}).Compile(scope)
	k := kernels{
		beginRun:         scope.Kernel(shader, "begin_run", workGroups...),
		classifyRoots:    scope.Kernel(shader, "classify_roots", workGroups...),
		splitRoots:       scope.Kernel(shader, "split_roots", planGroups...),
		splitBlocks:      scope.Kernel(shader, "split_blocks", workGroups...),
		dice:             scope.Kernel(shader, "dice", workGroups...),
		planOutput:       scope.Kernel(shader, "plan_output", planGroups...),
		evaluateVertices: scope.Kernel(shader, "evaluate_vertices", workGroups...),
		morphVertices:    scope.Kernel(shader, "morph_vertices", workGroups...),
		cullTriangles:    scope.Kernel(shader, "cull_triangles", workGroups...),
		planCull:         scope.Kernel(shader, "plan_cull", planGroups...),
		planRetry:        scope.Kernel(shader, "plan_retry", workGroups...),
	}
	if sizes.CountBatches {
		k.planDice = scope.Kernel(shader, "plan_dice", planGroups...)
	}
	return k
}
