package scarp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/scarp3d/scarp/internal/export"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// ExportOptions say how fine an export is. The zero value gives the detail of a picture of 1280x720.
type ExportOptions struct {
	// Tolerance, if above 0, is the error allowed everywhere, in metres. For a terrain's heights it is vertical.
	// The camera, the mode and the budget then play no part.
	Tolerance float64
	// Solid closes the terrain with walls and a flat base.
	Solid bool
	// Width and Height are those of the picture whose detail is wanted, when there is no Tolerance.
	Width, Height int
}

// Export returns the whole scene as the GPU tessellates and displaces it: one mesh in world space, facing
// outward, in which neighbouring triangles share their corners' positions exactly. Materials that lie by UVs
// keep their maps, and projected ones become vertex colours. More than 50 million triangles is an error.
//
// Objects in survey coordinates keep their millimetres: their mesh is measured from a local origin, which its
// instance moves into the world. Sites that lie far apart get a mesh each.
func (r *Renderer) Export(scene *Scene, options ExportOptions) (*mesh.Model, error) {
	return r.ExportContext(context.Background(), scene, options)
}

// ExportContext is [Renderer.Export] that stops before the next run of the tessellator once the context ends.
func (r *Renderer) ExportContext(ctx context.Context, scene *Scene, options ExportOptions) (*mesh.Model, error) {
	if !(options.Tolerance >= 0 && options.Tolerance <= math.MaxFloat32) {
		return nil, fmt.Errorf("a tolerance of %g is not a distance", options.Tolerance)
	}
	if options.Solid && scene.Terrain == nil {
		return nil, errors.New("only a terrain can be made solid, and the scene has none")
	}
	frame, err := r.frame(scene, Shaded, cmp.Or(options.Width, 1280), cmp.Or(options.Height, 720))
	if err != nil {
		return nil, err
	}
	frame.Still = true
	sites, err := export.Sites(frame)
	if err != nil {
		return nil, err
	}

	var builder export.Builder
	for _, site := range sites {
		part := *frame
		part.Terrain, part.Objects, part.Culling = site.Terrain, site.Objects, tess.Culling{}
		part.Eye = Vec3{X: site.Origin[0], Y: site.Origin[1], Z: site.Origin[2]} // positions come back relative to the eye
		if options.Tolerance > 0 {
			err = r.exportWithin(ctx, options.Tolerance, &part, &builder)
		} else {
			err = r.exportAsSeen(&part, &builder)
		}
		if err = cmp.Or(context.Cause(ctx), err); err != nil {
			return nil, err
		}
		if options.Solid && site.Terrain != nil {
			builder.CloseTerrain()
		}
		builder.EndMesh(site.Origin)
	}
	return builder.Model()
}

func (r *Renderer) exportAsSeen(frame *render.Frame, builder *export.Builder) error {
	piece, err := r.passes.Extract(frame, frame.TessView())
	if err != nil {
		return err
	}
	if piece.Scale > 1 {
		builder.Notes = append(builder.Notes, fmt.Sprintf(
			"tessellation.budget=%d made the mesh %.3g times coarser; a tolerance has no budget", frame.Tessellation.Budget, piece.Scale))
	}
	builder.Add(piece)
	return nil
}

func (r *Renderer) exportWithin(ctx context.Context, tolerance float64, frame *render.Frame, builder *export.Builder) error {
	frame.Tolerance = tolerance
	frame.Tessellation.Budget = max(frame.Tessellation.Budget, export.LeastBudget)
	err := export.Gather(frame.TessView(), export.MaxTriangles-builder.Triangles(), builder.Add, func(view tess.View, cull bool) (render.Piece, error) {
		if ctx.Err() != nil {
			return render.Piece{}, context.Cause(ctx)
		}
		frame.Culling.Frustum = cull
		return r.passes.Extract(frame, view)
	})
	if err != nil {
		return fmt.Errorf("at a tolerance of %g m: %w", tolerance, err)
	}
	return nil
}
