package tess

import (
	"fmt"

	"github.com/scarp3d/scarp/gpu"
)

// MaxRoots is the most root patches that a source can have: each takes three vertices of one storage buffer.
const MaxRoots = 1_100_000

// blockLists is how many lists of capacity.blocks follow the patches in their buffer: the blocks, and the two queues of split_roots.
const blockLists = 3

// capacity is how many elements the buffers hold. If a round fills any of them before it reaches the budget,
// detail drops just as it does for the budget.
type capacity struct{ roots, triangles, vertices, patches, blocks int }

// capacityFor sizes the buffers for a budget of triangles. It allows for the roots to grow by a half.
func capacityFor(budget, roots int) (capacity, error) {
	if roots > MaxRoots {
		return capacity{}, fmt.Errorf("the scene has %d triangles before tessellation, and %d is the most", roots, MaxRoots)
	}
	const (
		spare = 4096 // roots and blocks, so that small scenes and budgets have some slack too

		// Retries under a small budget may emit this many times the budget, up to maxRetryTriangles.
		maxRetryRatio     = 8
		maxRetryTriangles = 2 * smallBudget

		// These are far below the usual sizes: a full patch has 64 triangles, and a full block 4,096.
		trianglesPerPatch = 10
		trianglesPerBlock = 128

		// A patch has two vertices more than triangles. Roots are counted exactly, and this covers the split patches.
		trianglesPerExtraVertex = 8
	)
	emitted := max(budget, min(maxRetryRatio*budget, maxRetryTriangles))
	c := capacity{roots: min(roots+roots/2+spare, MaxRoots)}
	c.triangles = max(emitted, c.roots)
	c.blocks = emitted/trianglesPerBlock + spare
	c.patches = min(emitted/trianglesPerPatch+c.roots, gpu.MaxStorageBinding/patchSlotBytes-blockLists*c.blocks)
	c.vertices = min(c.triangles+2*c.roots+emitted/trianglesPerExtraVertex, gpu.MaxStorageBinding/vertexBytes, maxWorkgroups*workgroupSize)
	return c, nil
}
