package site

import (
	"io"
	"path"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/mesh"
)

// clustersFolder lies beside the scene file, and has a file for each hierarchy, named by its key. cmd/demo reads it.
const clustersFolder = "clusters"

// publishHierarchies writes the levels of detail of the large meshes in the site's copy of a scene, which are slow to build in a browser.
func publishHierarchies(stage folder, scene *scarp.Scene) error {
	meshes := map[*mesh.Mesh]bool{}
	for _, object := range scene.Objects {
		meshes[object.Mesh] = true
	}
	for _, scatter := range scene.Scatter {
		meshes[scatter.Mesh] = true
	}
	written := map[string]bool{}
	for m := range meshes {
		if m.Triangles() < cluster.MinStoredTriangles {
			continue
		}
		name := path.Join(sceneFolder, clustersFolder, cluster.Key(m))
		if written[name] {
			continue
		}
		written[name] = true
		h, err := cluster.Of(stage.ctx, m, nil)
		if err != nil {
			return err
		}
		if err := stage.write(name, func(w io.Writer) error { return cluster.Encode(w, h) }); err != nil {
			return err
		}
	}
	return nil
}
