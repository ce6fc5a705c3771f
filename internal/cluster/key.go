package cluster

import (
	"fmt"

	"github.com/scarp3d/scarp/internal/diskcache"
	"github.com/scarp3d/scarp/internal/memory"
	"github.com/scarp3d/scarp/mesh"
)

// Key names a mesh's hierarchy by all that it depends on, in hexadecimal digits. It is the same natively and in a browser.
func Key(m *mesh.Mesh) string {
	return diskcache.Key(fmt.Sprint("clusters ", version, m.HasUV, m.WeldLimit), memory.Bytes(m.Vertices), memory.Bytes(m.Faces))
}
