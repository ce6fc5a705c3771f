package scarp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/scarp3d/scarp/internal/export"
	"github.com/scarp3d/scarp/mesh"
)

// ExportOptions say how fine an export is. The zero value gives the detail of a picture of 1280x720.
type ExportOptions struct {
	// Tolerance, if above 0, is the error allowed everywhere, in metres. For a terrain's heights it is vertical.
	// The camera, the mode and the budget then play no part.
	Tolerance float64
	// Solid closes the terrain with walls and a flat base.
	Solid bool
	// Scatter adds the scattered copies as instances, which only glTF can hold. Without it they are left out, with a note.
	Scatter bool
	// Width and Height are those of the picture whose detail is wanted, when there is no Tolerance.
	Width, Height int
}

// Export returns the whole scene as the GPU tessellates and displaces it: one mesh in world space, facing
// outward, in which neighbouring triangles share their corners' positions exactly. Materials that are mapped by UVs
// keep their maps, and projected ones become vertex colours. More than 50 million triangles is an error.
// A mesh of more than 8,192 faces that is neither displaced nor smoothed is simplified to the tolerance.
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
	frame, err := r.untiledFrame(scene, Shaded, cmp.Or(options.Width, 1280), cmp.Or(options.Height, 720))
	if err != nil {
		return nil, err
	}
	if err := validateObjects(scene.Objects); err != nil {
		return nil, err
	}
	frame.Tolerance = options.Tolerance
	return export.Model(ctx, r.scene, frame.Request, options.Solid, options.Scatter)
}
