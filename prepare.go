package scarp

import (
	"context"

	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/mesh"
)

// Prepare builds the levels of detail of a scene's large meshes, those of 100,000 triangles or more, or reads them from the cache
// on disk. Otherwise the first frame does that, with no progress and no way to stop. It needs no device, and may run on any goroutine.
//
// Progress, if not nil, is called with a rising share from 0 to 1 while there is something to build.
func Prepare(ctx context.Context, scene *Scene, progress func(share float64)) error {
	if err := scene.validateScatter(); err != nil {
		return err
	}
	if err := validateObjects(scene.Objects); err != nil {
		return err
	}
	var large []*mesh.Mesh
	var done, total float64 // faces
	seen := map[*mesh.Mesh]bool{}
	add := func(m *mesh.Mesh) {
		if 2*len(m.Faces) >= cluster.MinStoredTriangles && !seen[m] {
			seen[m] = true
			if len(m.Faces) >= cluster.MinStoredTriangles || m.Triangles() >= cluster.MinStoredTriangles {
				large, total = append(large, m), total+float64(len(m.Faces))
			}
		}
	}
	for _, object := range scene.Objects {
		add(object.Mesh)
	}
	for _, scatter := range scene.Scatter {
		add(scatter.Mesh)
	}
	for _, m := range large {
		faces := float64(len(m.Faces))
		_, err := cluster.Of(ctx, m, func(share float64) {
			if progress != nil {
				progress((done + share*faces) / total)
			}
		})
		if err != nil {
			return err
		}
		done += faces
	}
	return nil
}
