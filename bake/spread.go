package bake

import (
	"github.com/scarp3d/scarp/internal/recentre"
)

// noteSpread warns of objects that lie too far apart for one origin. Rays are traced in single precision.
func (b *baker) noteSpread() {
	fromOrigin, reach := recentre.From([3]float64{b.origin.X, b.origin.Y, b.origin.Z}), 0.0
	for _, object := range b.scene.Objects {
		if m := object.Mesh; len(m.Faces) > 0 {
			corner := recentre.Widen(m.Vertices[m.Faces[0].Corners[0]].Position)
			reach = max(reach, recentre.Reach(fromOrigin.Mul(object.Transform).Apply(corner)))
		}
	}
	if step := recentre.Step(reach); reach >= recentre.Remote && step > b.objectTexel*objectTolerance {
		b.notef("warning: objects lie %.0f km from the scene's middle, where rays round to %.2g m and the light is blotchy; bake each site as a scene of its own", reach/1000, step)
	}
}
