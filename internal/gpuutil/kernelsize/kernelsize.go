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
	// RasterPx is the width in pixels of the widest triangle that the compute rasteriser takes.
	RasterPx float32
	// AtomicBroadcast works around a fault of Apple's compiler, in a way that browsers reject: see wgsl/tess/broadcast.wgsl.
	AtomicBroadcast bool
}

// For returns the sizes for an adapter. On a software adapter an idle thread costs as much as a busy one,
// and the adapter's own rasteriser is faster at large triangles.
func For(adapter gpu.Info) Sizes {
	wanted := os.Getenv(Variable)
	if adapter.Software && wanted != "gpu" && wanted != "metal" {
		return Sizes{DiceThreads: 32, CountBatches: true, RasterPx: 64}
	}
	return Sizes{DiceThreads: 128, RasterPx: 256, AtomicBroadcast: adapter.Backend == "metal" || wanted == "metal"}
}
