package cluster

import (
	"bytes"
	"sync/atomic"

	"github.com/scarp3d/scarp/mesh"
)

// MinStoredTriangles is the size of mesh, by [mesh.Mesh.Triangles], from which a hierarchy is worth caching or publishing.
// [Of] builds a smaller one without looking for it.
const MinStoredTriangles = 100_000

var published atomic.Pointer[func(key string) []byte]

// SetPublished gives [Of] a source of ready-built hierarchies, or none if it is nil. The function returns what [Encode] wrote for
// the mesh with a [Key], or nil. It may block. Anything damaged is ignored.
func SetPublished(find func(key string) []byte) { published.Store(&find) }

func loadPublished(key string, vertices []mesh.Vertex) *Hierarchy {
	find := published.Load()
	if find == nil || *find == nil {
		return nil
	}
	data := (*find)(key)
	return decode(bytes.NewReader(data), int64(len(data)), vertices)
}
