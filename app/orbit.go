package app

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
)

// Orbit moves a camera about the ground in the middle of its picture: drag or twist to orbit, pan to slide,
// and wheel or pinch to zoom toward the pointer. In open space it moves about the camera's target.
type Orbit struct {
	Ground Ground
	// Depth, if not nil, tells how far ahead of the eye the surface is at a place such as [Input.Pointer].
	// In open space a zoom then closes in on that surface, and never passes it. It is asked once for a whole zoom.
	Depth func(pointer [2]float64) (depth float64, ok bool)

	zoom    float64 // notches still to be played out
	aim     aim
	orbited scarp.Camera // as the last drag left it, with its pivot for a target
}

// aim is what the last zoom in open space went toward.
type aim struct {
	pointer [2]float64
	depth   float64      // over the pivot's, which zooming does not change
	left    scarp.Camera // by that zoom
}

const (
	orbitDegrees = 180  // for a drag of the window's height
	zoomPerNotch = 0.8  // of the distance to the pivot
	zoomSeconds  = 0.07 // time constant of a notch's easing
)

// Update applies input to a camera and reports whether it moved. Without input it leaves the camera as it is.
func (o *Orbit) Update(camera *scarp.Camera, in Input) (moved bool) {
	notches := o.ease(in) - in.Pinch/math.Log(zoomPerNotch)
	slides := notches != 0 || in.Pan != [2]float64{}
	if !slides && in.Drag == [2]float64{} && in.Twist == 0 {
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
	span := 2 * distance * math.Tan(vec.Radians(camera.FOV)/2)
	fixedSpan := camera.Orthographic && camera.Span > 0
	if fixedSpan {
		span = camera.Span
	}
	factor := 1.0
	if notches != 0 {
		anchor, away := o.anchor(camera, pivot, distance, span, in.Pointer)
		factor = max(math.Pow(zoomPerNotch, notches), min(1, 2*o.Ground.clearance()/away))
		pivot = pivot.Add(anchor.Sub(pivot).Scale(1 - factor))
	}
	pivot = pivot.Add(slide.Scale(span))
	if !fixedSpan {
		distance *= factor
	} else if span *= factor; span > 1e-6 && span < 1e8 { // a map's eye stays above the peaks
		camera.Span = span
	}
	if in.Drag != [2]float64{} || in.Twist != 0 { // a map stays exactly vertical until it is turned
		h = h.turned(in.Drag[0]*orbitDegrees-in.Twist, -in.Drag[1]*orbitDegrees)
	}
	free := pivot.Sub(h.forward().Scale(distance))
	eye := o.Ground.lift(free)
	if in.Pan != [2]float64{} {
		pivot.Y += eye.Y - free.Y // ride over a hill without turning
	}
	moved = place(camera, eye, pivot) || fixedSpan && factor != 1
	if !slides {
		o.orbited = *camera
	} else if notches != 0 {
		o.aim.left = *camera
	}
	return moved
}

// anchor returns the point under the pointer, which a zoom leaves in its place, and how far away it is.
// Where nothing is there it lies abreast of the pivot, at which the picture is span metres high.
func (o *Orbit) anchor(camera *scarp.Camera, pivot scarp.Vec3, distance, span float64, pointer [2]float64) (point scarp.Vec3, away float64) {
	h := headingOf(camera)
	point = pivot.Add(h.right().Scale(pointer[0] * span)).Sub(h.right().Cross(h.forward()).Scale(pointer[1] * span))
	eye := pivot.Sub(h.forward().Scale(distance))
	if o.Ground.Height != nil && !camera.Orthographic && pointer != [2]float64{} {
		const reach = 4 // pivots' distances: a zoom toward the horizon would be a leap
		direction := point.Sub(eye).Unit()
		if away, ok := o.Ground.hit(eye, direction, reach*distance); ok {
			return eye.Add(direction.Scale(away)), away
		}
	}
	if o.Ground.Height == nil && o.Depth != nil && !camera.Orthographic {
		const still = 0.03 // heights of the window that the pointer may stray
		if a := &o.aim; a.left != *camera || math.Hypot(pointer[0]-a.pointer[0], pointer[1]-a.pointer[1]) > still {
			a.pointer, a.depth = pointer, 1
			if depth, ok := o.Depth(pointer); ok {
				a.depth = depth / distance
			}
		}
		return eye.Add(point.Sub(eye).Scale(o.aim.depth)), distance * o.aim.depth
	}
	return point, distance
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
