// Package export turns the triangles that the tessellator emits into a mesh.Model, which the mesh writers can store.
//
// [Model] simplifies large meshes (simplify.go), and divides the scene into sites, each with its own origin (sites.go).
// For each site it runs the tessellator and reads the vertices back with their attributes (extract.go): in several batches if the objects
// do not fit the GPU's buffers (batches.go), and in several boxes if their triangles do not (partition.go).
// A builder (builder.go) welds those pieces into one mesh (weld.go), converts their materials (material.go, image.go),
// and can close a terrain into a solid (solid.go). Scattered copies become instances (scatter.go).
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
// If solid is set, the terrain gets walls and a base. Unless withScatter is, the scatters are left out.
// It stops before the next run of the tessellator once the context ends.
func Model(ctx context.Context, scene *gpuscene.Scene, request gpuscene.Request, solid, withScatter bool) (*mesh.Model, error) {
	if err := validateMeshes(request.Objects); err != nil {
		return nil, err
	}
	var builder modelBuilder
	note, err := simplifyObjects(ctx, &request)
	if err != nil {
		return nil, err
	}
	if note != "" {
		builder.Notes = append(builder.Notes, note)
	}
	scope := scene.Device().NewScope()
	defer scope.Release()
	e := newExtractor(scope, scene)
	for _, site := range sitesOf(&request) {
		part := request
		part.Terrain, part.Objects, part.Culling, part.Still = site.Terrain, site.Objects, tess.Culling{}, true
		part.Camera.Eye = vec.Of(site.Origin) // positions come back relative to the eye
		if err := e.addSite(ctx, part, &builder); err != nil {
			return nil, err
		}
		if solid && site.Terrain != nil {
			builder.closeTerrain()
		}
		builder.EndMesh(site.Origin)
	}
	if len(request.Scatter) > 0 && !withScatter {
		builder.Notes = append(builder.Notes, "the scattered copies are left out: only glTF carries them")
	} else if len(request.Scatter) > 0 {
		if err := e.addScatter(ctx, request, &builder); err != nil {
			return nil, err
		}
	}
	return builder.Model()
}

func (e *extractor) addSite(ctx context.Context, site gpuscene.Request, builder *modelBuilder) error {
	return eachBatch(ctx, site, func(r *gpuscene.Request) (err error) {
		clear(builder.materials.byIndex) // each batch numbers its materials anew
		if r.Tolerance > 0 {
			err = e.addWithinTolerance(ctx, r, builder)
		} else {
			err = e.addAsSeen(r, builder)
		}
		return cmp.Or(context.Cause(ctx), err)
	})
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
	err := extractAll(r.TessView(), maxTriangles-builder.Triangles()-len(builder.welder.mesh.Faces), builder.Add, func(view tess.View, cull bool) (meshPiece, error) {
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
