package tess

import (
	"fmt"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
)

// MaxRoots is the most root patches that a source can have: each takes three vertices of one storage buffer.
const MaxRoots = 1_100_000

const (
	vertexBytes = int(unsafe.Sizeof(Vertex{}))
	mostThreads = 65535 * 64 // in one row of workgroups
)

// room is how many of each thing the buffers hold.
type room struct{ roots, triangles, vertices, patches, blocks int }

// roomFor allows for far smaller patches and blocks than usual, and for the roots to grow by a half.
// Should any list fill before the budget does, detail drops just as it does for the budget.
func roomFor(budget, roots int) (room, error) {
	if roots > MaxRoots {
		return room{}, fmt.Errorf("the scene has %d triangles before tessellation, and %d is the most", roots, MaxRoots)
	}
	const spare = 4096
	r := room{roots: min(roots+roots/2+spare, MaxRoots)}
	made := max(budget, min(8*budget, 2*smallBudget))
	r.triangles, r.blocks = max(made, r.roots), made/128+spare
	r.patches = min(made/10+r.roots, gpu.MaxStorageBinding/slotBytes-3*r.blocks)
	r.vertices = min(r.triangles+2*r.roots+made/8, gpu.MaxStorageBinding/vertexBytes, mostThreads)
	return r, nil
}
