package app

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
)

// Orbit moves a camera about the ground in the middle of its picture: drag to orbit, pan to slide, wheel to zoom.
// In open space it moves about the camera's target.
type Orbit struct {
	Ground Ground

	zoom    float64      // notches still to be played out
	orbited scarp.Camera // as the last drag left it, with its pivot for a target
}

const (
	orbitDegrees = 180  // for a drag of the window's height
	zoomPerNotch = 0.8  // of the distance to the pivot
	zoomSeconds  = 0.07 // time constant of a notch's easing
)

// Update applies input to a camera and reports whether it moved. Without input it leaves the camera as it is.
func (o *Orbit) Update(camera *scarp.Camera, in Input) (moved bool) {
	notches := o.ease(in)
	slides := notches != 0 || in.Pan != [2]float64{}
	if !slides && in.Drag == [2]float64{} {
		return false
	}
	h := headingOf(camera)
	pivot, distance := camera.Target, camera.Target.Sub(camera.Eye).Len()
	if slides || *camera != o.orbited { // a ridge that passes in front must not take over a drag
		eye := o.Ground.lift(camera.Eye)
		distance = o.pivotDistance(eye, h.forward(), distance)
		pivot = eye.Add(h.forward().Scale(distance))
	}

	slide := panned(h, in.Pan)
	if o.Ground.Height == nil { // with no ground to follow, the picture itself follows the pointer
		slide = h.right().Cross(h.forward()).Scale(in.Pan[1]).Sub(h.right().Scale(in.Pan[0]))
	}
	pivot = pivot.Add(slide.Scale(2 * distance * math.Tan(vec.Radians(camera.FOV)/2)))
	distance = max(distance*math.Pow(zoomPerNotch, notches), min(distance, 2*o.Ground.clearance()))
	h = h.turned(in.Drag[0]*orbitDegrees, -in.Drag[1]*orbitDegrees)
	free := pivot.Sub(h.forward().Scale(distance))
	eye := o.Ground.lift(free)
	if in.Pan != [2]float64{} {
		pivot.Y += eye.Y - free.Y // ride over a hill without turning
	}
	moved = place(camera, eye, pivot)
	if !slides {
		o.orbited = *camera
	}
	return moved
}

// ease returns the part of the wheel's movement that belongs to this update.
func (o *Orbit) ease(in Input) (notches float64) {
	const unnoticed = 0.01
	o.zoom += in.Wheel
	notches = o.zoom
	if math.Abs(notches) > unnoticed {
		notches *= 1 - math.Exp(-in.Seconds/zoomSeconds)
	}
	o.zoom -= notches
	return notches
}

// pivotDistance returns how far ahead the ground is. For the sky or the far horizon
// it returns a few altitudes, so that movement keeps in scale with what is near.
func (o *Orbit) pivotDistance(eye, forward scarp.Vec3, previous float64) float64 {
	if o.Ground.Height == nil {
		return previous
	}
	altitude := o.Ground.altitude(eye)
	if distance, ok := o.Ground.hit(eye, forward, max(2*previous, 50*altitude)); ok {
		return distance
	}
	return 4 * altitude
}

// panned returns the level movement, in heights of the picture at the pivot, with which the ground follows the pointer.
func panned(h heading, pan [2]float64) scarp.Vec3 {
	const flattest = 0.25 // toward the horizon, following it would take the camera out of sight
	foreshortening := max(math.Abs(h.forward().Y), flattest)
	return h.ahead().Scale(pan[1] / foreshortening).Sub(h.right().Scale(pan[0]))
}
