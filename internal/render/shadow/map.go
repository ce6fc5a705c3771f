package shadow

import (
	"image"

	"github.com/scarp3d/scarp/internal/vec"
)

// shadowMap is one square view from a light, and its place in the atlas.
type shadowMap struct {
	origin             vec.V3 // in the world: the light, or the centre of a cascade
	right, up, toLight vec.V3 // its unit axes
	perspective        bool
	// halfWidth is in metres for a cascade, and in perspective at a distance of one metre.
	halfWidth float64
	// depthScale is the metres that a cascade's depths span, or in perspective the near plane.
	depthScale float64

	texels, layer int // its side, which is the atlas's or half of that
	corner        image.Point
}

// mapFacing returns a map with axes for a light in some direction.
func mapFacing(toLight vec.V3) shadowMap {
	right := vec.V3{X: toLight.Z, Z: -toLight.X}
	if right.Len() < 1e-9 { // straight up or down
		right = vec.V3{X: 1}
	}
	right = right.Unit()
	return shadowMap{right: right, up: toLight.Cross(right), toLight: toLight}
}

// area returns the map's texels within its layer.
func (m *shadowMap) area() image.Rectangle { return image.Rect(0, 0, m.texels, m.texels).Add(m.corner) }

// projection returns the rows of the matrix from the camera's eye space to the map's clip space. Depth is reversed.
func (m *shadowMap) projection(eye vec.V3) [4]vec.Plane {
	along := func(axis vec.V3) vec.Plane { return vec.PlaneThrough(m.origin.Sub(eye), axis) }
	x, y := along(m.right).Scale(1/m.halfWidth), along(m.up).Scale(1/m.halfWidth)
	if m.perspective {
		return [4]vec.Plane{x, y, {Offset: m.depthScale}, along(m.toLight).Scale(-1)}
	}
	return [4]vec.Plane{x, y, along(m.toLight).Add(vec.Plane{Offset: m.halfWidth}).Scale(1 / m.depthScale), {Offset: 1}}
}
