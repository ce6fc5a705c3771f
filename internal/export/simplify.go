package export

import (
	"context"
	"fmt"
	"slices"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// keptFaces is the size up to which a mesh is exported as it was modelled, whatever the tolerance.
const keptFaces = 8192

// simplifyObjects takes triangles from a request's objects, and returns a note if that is more than was asked for.
func simplifyObjects(ctx context.Context, r *gpuscene.Request) (note string, err error) {
	switch {
	case r.Tolerance > 0:
		return "", simplifyToTolerance(ctx, r)
	case gpuscene.FitWhole(r.Objects, r.Tessellation.Smoothing) < len(r.Objects):
		return simplifyAsSeen(ctx, r)
	}
	return "", nil
}

// simplifyToTolerance leaves alone whatever the tessellator will refine, since the two errors would add up.
func simplifyToTolerance(ctx context.Context, r *gpuscene.Request) (err error) {
	isFlat := map[*mesh.Mesh]bool{}
	toleranceOf := func(i int) float64 {
		o := r.Objects[i]
		if _, known := isFlat[o.Mesh]; !known {
			isFlat[o.Mesh] = len(o.Mesh.Faces) > keptFaces && r.Tessellation.Smoothing == tess.Flat && !hasWarpedQuads(o.Mesh)
		}
		if !isFlat[o.Mesh] || slices.ContainsFunc(o.Materials, func(m material.Material) bool { return displaces(&m) }) {
			return 0
		}
		return r.Tolerance
	}
	var s gpuscene.Simplifier
	count, err := s.Triangles(ctx, r.Objects, toleranceOf)
	if err != nil {
		return err
	}
	if count > maxTriangles {
		return fmt.Errorf("at a tolerance of %g m: the mesh would have more than %d triangles, which is the limit", r.Tolerance, maxTriangles)
	}
	r.Objects, err = s.Simplified(ctx, r.Objects, toleranceOf)
	return err
}

// hasWarpedQuads reports whether any quad is far from a plane, for its own size. A quad's surface is bilinear, and a cut's is of triangles.
func hasWarpedQuads(m *mesh.Mesh) bool {
	const maxWarp = 0.1
	return slices.ContainsFunc(m.Faces, func(f mesh.Face) bool {
		if f.Sides != 4 {
			return false
		}
		at := func(k int) vec.V3 { return vec.Of(m.Vertices[f.Corners[k]].Position) }
		diagonal, apart := at(2).Sub(at(0)), at(1).Sub(at(0))
		across := diagonal.Cross(at(3).Sub(at(1)))
		return across.Dot(apart)*across.Dot(apart) > maxWarp*maxWarp*across.Dot(across)*diagonal.Dot(diagonal)
	})
}

// simplifyAsSeen gives each object the detail that its nearest point needs, within half the budget.
func simplifyAsSeen(ctx context.Context, r *gpuscene.Request) (note string, err error) {
	view, boxes := r.TessView(), map[*mesh.Mesh]recentre.Box{}
	tolerances := make([]float64, len(r.Objects))
	for i, o := range r.Objects {
		if _, known := boxes[o.Mesh]; !known {
			boxes[o.Mesh] = recentre.BoxOf(o.Mesh)
		}
		box := boxes[o.Mesh].Transformed(o.Transform)
		distance := max(vec.Box{Min: vec.Of(box.Lo), Max: vec.Of(box.Hi)}.Distance(r.Camera.DetailEye), view.Near)
		if view.DetailDistance > 0 {
			distance = view.DetailDistance
		}
		if !box.IsEmpty() {
			tolerances[i] = view.PixelAngle * r.Tessellation.ErrorPx * distance
		}
	}
	var s gpuscene.Simplifier
	var factor float64
	r.Objects, factor, err = s.Within(ctx, r.Objects, r.Tessellation.Budget/2, func(i int) float64 { return tolerances[i] })
	return fmt.Sprintf("the objects are simplified to within %.3g pixels, as the camera sees them; a tolerance gives other detail", factor*r.Tessellation.ErrorPx), err
}
