package scarp

import "math"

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
func Views() []View {
	return []View{Shaded, Wireframe, Patches, Albedo, Normal, Weights, Depth, Position, PositionRelative}
}

func (v View) hasSky() bool { return v == Shaded || v == Wireframe || v == Patches }

// value turns a pixel that the passes left into what the view promises.
func (v View) value(p [4]float32, eye Vec3) [3]float32 {
	switch ahead := p[3]; {
	case ahead == 0 && !v.hasSky():
		nan := float32(math.NaN())
		return [3]float32{nan, nan, nan}
	case v == Depth:
		return [3]float32{ahead, ahead, ahead}
	case v == Position:
		return eye.Add(Vec3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}).Float32()
	}
	return [3]float32(p[:3])
}
