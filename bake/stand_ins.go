package bake

import (
	"context"

	"github.com/scarp3d/scarp/internal/gpuscene"
)

// fitContents simplifies the objects of a scene that has too many triangles to trace. The simplified ones block and bounce light,
// but are not the meshes that are drawn, which therefore find no charts and are lit by the sky.
func fitContents(ctx context.Context, contents *gpuscene.Request, n *notes) (err error) {
	const (
		triangles      = 500_000 // half of what can be traced, which leaves room for relief
		firstTolerance = 1e-5    // metres
		keptShare      = 4       // the small meshes are kept as they are, if they have under one in this many of those triangles
		smallFaces     = 8192
	)
	objects := contents.Objects
	if gpuscene.FitWhole(objects, contents.Tessellation.Smoothing) == len(objects) {
		return nil
	}
	small := 0
	for _, o := range objects {
		if len(o.Mesh.Faces) <= smallFaces {
			small += 2 * len(o.Mesh.Faces)
		}
	}
	var s gpuscene.Simplifier
	var factor float64
	contents.Objects, factor, err = s.Within(ctx, objects, triangles, func(i int) float64 {
		if len(objects[i].Mesh.Faces) <= smallFaces && small < triangles/keptShare {
			return 0
		}
		return firstTolerance
	})
	if err != nil {
		return err
	}
	replaced := 0
	for i, o := range contents.Objects {
		if o.Mesh != objects[i].Mesh {
			replaced++
		}
	}
	n.addf("the objects have too many triangles to bake: %d were traced within %.2g m of their shape, and get no baked light themselves", replaced, factor*firstTolerance)
	return nil
}
