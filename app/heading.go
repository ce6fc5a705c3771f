package app

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
)

// heading is the direction of a camera without roll, in degrees: clockwise from north, and above the horizon.
type heading struct{ azimuth, elevation float64 }

func headingOf(c *scarp.Camera) heading {
	d := c.Target.Sub(c.Eye).Unit()
	horizontal := math.Hypot(d.X, d.Z)
	h := heading{elevation: math.Atan2(d.Y, horizontal) / vec.Radians(1)}
	if horizontal > 1e-9 { // looking straight down, the renderer puts north at the top
		h.azimuth = math.Atan2(d.X, -d.Z) / vec.Radians(1)
	}
	return h
}

// turned returns the heading after a turn in degrees. It stops short of the vertical, where the picture would flip.
func (h heading) turned(right, up float64) heading {
	const maxElevation = 89.5
	return heading{h.azimuth + right, min(max(h.elevation+up, -maxElevation), maxElevation)}
}

// forward is the unit view direction. horizontalForward and right are horizontal unit vectors.
func (h heading) forward() scarp.Vec3           { return vec.Bearing(h.azimuth, h.elevation) }
func (h heading) horizontalForward() scarp.Vec3 { return vec.Bearing(h.azimuth, 0) }
func (h heading) right() scarp.Vec3             { return vec.Bearing(h.azimuth+90, 0) }

// moveCamera sets a camera's eye and target, unless a scene's validation would reject them.
func moveCamera(c *scarp.Camera, eye, target scarp.Vec3) (moved bool) {
	const maxDistance = 1e8 // metres
	if !(max(eye.Len(), target.Len()) < maxDistance && target.Sub(eye).Len() > 1e-6) {
		return false
	}
	moved = eye != c.Eye || target != c.Target
	c.Eye, c.Target = eye, target
	return moved
}
