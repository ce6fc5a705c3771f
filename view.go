package scarp

import "github.com/scarp3d/scarp/internal/render/views"

// View is what a picture shows.
type View string

// Views. In [Renderer.Floats] each has the values described here, and the sky is NaN in all but the first three.
const (
	Shaded           View = "shaded"            // linear radiance
	Wireframe        View = "wireframe"         // the same with the triangles' edges drawn in
	Patches          View = "patches"           // the same with a colour for each patch
	Albedo           View = "albedo"            // linear
	Normal           View = "normal"            // the shading normal in world space
	Weights          View = "weights"           // of the X, Y and Z projections
	Depth            View = "depth"             // metres ahead of the eye, in all three channels
	Position         View = "position"          // in the world, of what the pixel's centre sees, parallax included
	PositionRelative View = "position-relative" // the same less the eye, at full precision
)

// Views lists the views.
func Views() (all []View) {
	for _, v := range views.All {
		all = append(all, View(v.Name))
	}
	return all
}
