package source

import "fmt"

// Limits on one model. docs/limits.md lists them for users.
const (
	MaxFileBytes          = 2 << 30
	MaxTriangles          = 50_000_000        // As stored: a mesh counts once, however many instances it has.
	MaxInstancedTriangles = 1_000_000_000_000 // Triangles drawn, with every instance counted.
	MaxVertices           = 3 * MaxTriangles
	MaxInstances          = 1_000_000
	MaxNodeDepth          = 1000
	maxPixels             = 1 << 30 // Of all images together.
)

// CheckCount refuses a count of things that is over its limit.
func CheckCount(things string, count, limit int) error {
	if count > limit {
		return fmt.Errorf("%d %s is over the limit of %d", count, things, limit)
	}
	return nil
}
