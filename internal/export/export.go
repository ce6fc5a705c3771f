// Package export turns the triangles that the tessellator emits into a mesh.Model, which the mesh writers can store.
//
// [Model] divides the scene into sites, each with its own origin (sites.go). For each site it runs the tessellator and reads
// the vertices back with their attributes (extract.go), in several boxes if they do not fit the GPU's buffers (partition.go).
// A builder (builder.go) welds those pieces into one mesh (weld.go), converts their materials (material.go, image.go),
// and can close a terrain into a solid (solid.go).
package export

import (
	"cmp"
	"context"
	"fmt"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// Model tessellates all of a request's contents, at its tolerance or else at its camera's level of detail.
// If solid is set, the terrain gets walls and a base. It stops before the next run of the tessellator once the context ends.
func Model(ctx context.Context, scene *gpuscene.Scene, request gpuscene.Request, solid bool) (*mesh.Model, error) {
	sites, err := sitesOf(&request)
	if err != nil {
		return nil, err
	}
	scope := scene.Device().NewScope()
	defer scope.Release()
	e := newExtractor(scope, scene)
	var builder modelBuilder
	for _, site := range sites {
		part := request
		part.Terrain, part.Objects, part.Culling, part.Still = site.Terrain, site.Objects, tess.Culling{}, true
		part.Camera.Eye = vec.Of(site.Origin) // positions come back relative to the eye
		if request.Tolerance > 0 {
			err = e.addWithinTolerance(ctx, &part, &builder)
		} else {
			err = e.addAsSeen(&part, &builder)
		}
		if err := cmp.Or(context.Cause(ctx), err); err != nil {
			return nil, err
		}
		if solid && site.Terrain != nil {
			builder.closeTerrain()
		}
		builder.EndMesh(site.Origin)
	}
	return builder.Model()
}

// addAsSeen adds a site at the camera's level of detail, within the triangle budget.
func (e *extractor) addAsSeen(r *gpuscene.Request, builder *modelBuilder) error {
	piece, err := e.extract(r, r.TessView())
	if err != nil {
		return err
	}
	if piece.BudgetScale > 1 {
		builder.Notes = append(builder.Notes, fmt.Sprintf(
			"tessellation.budget=%d made the mesh %.3g times coarser; a tolerance has no budget", r.Tessellation.Budget, piece.BudgetScale))
	}
	builder.Add(piece)
	return nil
}

// addWithinTolerance adds a site at the request's tolerance, in as many runs of the tessellator as that takes.
func (e *extractor) addWithinTolerance(ctx context.Context, r *gpuscene.Request, builder *modelBuilder) error {
	r.Tessellation.Budget = min(max(r.Tessellation.Budget, minBudget), maxBudget)
	err := extractAll(r.TessView(), maxTriangles-builder.Triangles(), builder.Add, func(view tess.View, cull bool) (meshPiece, error) {
		if ctx.Err() != nil {
			return meshPiece{}, context.Cause(ctx)
		}
		r.Culling.Frustum = cull
		return e.extract(r, view)
	})
	if err != nil {
		return fmt.Errorf("at a tolerance of %g m: %w", r.Tolerance, err)
	}
	return nil
}
