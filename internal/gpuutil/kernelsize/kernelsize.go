// Package kernelsize chooses the sizes of the compute kernels that differ between a GPU and a software adapter.
package kernelsize

import (
	"os"

	"github.com/scarp3d/scarp/gpu"
)

// Variable is the environment variable that, set to "gpu", gives a software adapter the sizes of a GPU. "metal" also sets AtomicBroadcast.
// Tests use it to run the kernels that users run, on a machine with no GPU.
const Variable = "SCARP_KERNELS"

// These are the same on every adapter.
const (
	// Workgroup is the threads in a workgroup of a kernel that has no size of its own. tess.TriangleDispatch promises this number.
	Workgroup = 64
	// MaxWorkgroups is WebGPU's default limit on one dimension of a dispatch.
	MaxWorkgroups = 65535
)

// Sizes are the choices for one kind of adapter.
type Sizes struct {
	// DiceThreads is the number of threads in a workgroup of the tessellator's dice kernel.
	DiceThreads int
	// CountBatches adds a dispatch that counts that kernel's batches exactly, so that no idle workgroup is launched.
	CountBatches bool
	// These are the threads in a workgroup of the patch tree's kernels split, dice and evaluate.
	SplitThreads, PatchThreads, EvaluateThreads int
	// A step of split takes up to SplitNodes nodes, and with its other threads up to SplitLevels levels under them.
	SplitNodes, SplitLevels int
	// WideGrids says that idle workgroups cost little: see [Sizes.Grid].
	WideGrids bool
	// RasterPx is the width in pixels of the widest triangle that the compute rasteriser takes.
	RasterPx float32
	// AtomicBroadcast works around a fault of Apple's compiler, in a way that browsers reject: see wgsl/tess/broadcast.wgsl.
	AtomicBroadcast bool
}

// Grid returns how many workgroups should take up to some number of items in turn. A GPU gets one for each, up to several times
// what the largest runs at once. A software adapter gets as few as its limit on a thread's loops allows, each with some items.
func (s Sizes) Grid(items, softwareItems int) int {
	const mostOnGPU, leastInSoftware = 4096, 8
	if s.WideGrids {
		return min(max(items, 1), mostOnGPU)
	}
	return min(max(items/softwareItems, leastInSoftware), MaxWorkgroups)
}

// For returns the sizes for an adapter. On a software adapter an idle thread costs as much as a busy one,
// and the adapter's own rasteriser is faster at large triangles.
func For(adapter gpu.Info) Sizes {
	wanted := os.Getenv(Variable)
	if adapter.Software && wanted != "gpu" && wanted != "metal" {
		return Sizes{DiceThreads: 32, PatchThreads: 8, EvaluateThreads: 8, SplitThreads: 16, SplitNodes: 16, SplitLevels: 1, CountBatches: true, RasterPx: 64}
	}
	return Sizes{
		DiceThreads: 128, PatchThreads: 128, EvaluateThreads: 128, SplitThreads: 128, SplitNodes: 64, SplitLevels: 4,
		WideGrids: true, RasterPx: 256, AtomicBroadcast: adapter.Backend == "metal" || wanted == "metal",
	}
}
