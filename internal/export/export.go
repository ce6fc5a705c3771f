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
	sites, err := Sites(&request)
	if err != nil {
		return nil, err
	}
	scope := scene.Device().NewScope()
	defer scope.Release()
	e := newExtractor(scope, scene)
	var builder Builder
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
			builder.CloseTerrain()
		}
		builder.EndMesh(site.Origin)
	}
	return builder.Model()
}

func (e *extractor) addAsSeen(r *gpuscene.Request, builder *Builder) error {
	piece, err := e.extract(r, r.TessView())
	if err != nil {
		return err
	}
	if piece.Scale > 1 {
		builder.Notes = append(builder.Notes, fmt.Sprintf(
			"tessellation.budget=%d made the mesh %.3g times coarser; a tolerance has no budget", r.Tessellation.Budget, piece.Scale))
	}
	builder.Add(piece)
	return nil
}

func (e *extractor) addWithinTolerance(ctx context.Context, r *gpuscene.Request, builder *Builder) error {
	r.Tessellation.Budget = max(r.Tessellation.Budget, LeastBudget)
	err := Gather(r.TessView(), MaxTriangles-builder.Triangles(), builder.Add, func(view tess.View, cull bool) (Piece, error) {
		if ctx.Err() != nil {
			return Piece{}, context.Cause(ctx)
		}
		r.Culling.Frustum = cull
		return e.extract(r, view)
	})
	if err != nil {
		return fmt.Errorf("at a tolerance of %g m: %w", r.Tolerance, err)
	}
	return nil
}
