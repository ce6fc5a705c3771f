package app

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
)

// heading is a level camera's direction in degrees: clockwise from north, and above the horizon.
type heading struct{ azimuth, elevation float64 }

func headingOf(c *scarp.Camera) heading {
	d := c.Target.Sub(c.Eye).Unit()
	level := math.Hypot(d.X, d.Z)
	h := heading{elevation: math.Atan2(d.Y, level) / vec.Radians(1)}
	if level > 1e-9 { // looking straight down, the renderer puts north at the top
		h.azimuth = math.Atan2(d.X, -d.Z) / vec.Radians(1)
	}
	return h
}

// turned stops short of the vertical, past which the picture would flip.
func (h heading) turned(right, up float64) heading {
	const steepest = 89.5
	return heading{h.azimuth + right, min(max(h.elevation+up, -steepest), steepest)}
}

func (h heading) forward() scarp.Vec3 { return vec.Bearing(h.azimuth, h.elevation) }
func (h heading) ahead() scarp.Vec3   { return vec.Bearing(h.azimuth, 0) }
func (h heading) right() scarp.Vec3   { return vec.Bearing(h.azimuth+90, 0) }

// place moves a camera, unless that would take it to where a scene no longer accepts it.
func place(c *scarp.Camera, eye, target scarp.Vec3) (moved bool) {
	const farthest = 1e8 // metres
	if !(max(eye.Len(), target.Len()) < farthest && target.Sub(eye).Len() > 1e-6) {
		return false
	}
	moved = eye != c.Eye || target != c.Target
	c.Eye, c.Target = eye, target
	return moved
}
