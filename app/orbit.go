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
	// Depth, if not nil, returns how far ahead of the eye the surface is at a position such as [Input.Pointer].
	// In open space a zoom then closes in on that surface, and never passes it. It is called once for a whole zoom.
	Depth func(pointer [2]float64) (depth float64, ok bool)

	pendingZoom float64 // notches of the wheel that easing has yet to apply
	zoomTarget  zoomTarget
	afterDrag   scarp.Camera // the camera after the last drag; its target is the pivot
}

// zoomTarget caches the result of [Orbit.Depth] for the duration of a zoom in open space.
type zoomTarget struct {
	pointer       [2]float64
	relativeDepth float64      // the surface's depth divided by the pivot's, which zooming does not change
	afterZoom     scarp.Camera // if the camera differs from this, something else has moved it
}

// Rates, which are a matter of feel.
const (
	orbitDegrees = 180  // for a drag of the window's height
	zoomPerNotch = 0.8  // factor on the distance to the pivot
	zoomSeconds  = 0.07 // time constant of a notch's easing
)

// Update applies input to a camera and reports whether it moved. Without input it leaves the camera as it is.
func (o *Orbit) Update(camera *scarp.Camera, in Input) (moved bool) {
	notches := o.easeZoom(in) - in.Pinch/math.Log(zoomPerNotch)
	movesPivot := notches != 0 || in.Pan != [2]float64{}
	if !movesPivot && in.Drag == [2]float64{} && in.Twist == 0 {
		return false
	}
	h := headingOf(camera)
	pivot, distance := camera.Target, camera.Target.Sub(camera.Eye).Len()
	if movesPivot || *camera != o.afterDrag { // a drag keeps its pivot, even if a ridge passes in front of it
		eye := o.Ground.clampAbove(camera.Eye)
		distance = o.pivotDistance(eye, h.forward(), distance)
		pivot = eye.Add(h.forward().Scale(distance))
	}

	slide := groundPan(h, in.Pan)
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
		anchor, anchorDistance := o.zoomAnchor(camera, pivot, distance, span, in.Pointer)
		factor = max(math.Pow(zoomPerNotch, notches), min(1, 2*o.Ground.clearance()/anchorDistance))
		pivot = pivot.Add(anchor.Sub(pivot).Scale(1 - factor))
	}
	pivot = pivot.Add(slide.Scale(span))
	if !fixedSpan {
		distance *= factor
	} else if zoomed := span * factor; zoomed > 1e-6 && zoomed < 1e8 { // a map zooms by its span, so its eye stays above the peaks
		camera.Span = zoomed
	}
	if in.Drag != [2]float64{} || in.Twist != 0 { // a map stays exactly vertical until it is turned
		h = h.turned(in.Drag[0]*orbitDegrees-in.Twist, -in.Drag[1]*orbitDegrees)
	}
	unclamped := pivot.Sub(h.forward().Scale(distance))
	eye := o.Ground.clampAbove(unclamped)
	if in.Pan != [2]float64{} {
		pivot.Y += eye.Y - unclamped.Y // rise over a hill without tilting
	}
	moved = moveCamera(camera, eye, pivot) || fixedSpan && factor != 1
	if !movesPivot {
		o.afterDrag = *camera
	} else if notches != 0 {
		o.zoomTarget.afterZoom = *camera
	}
	return moved
}

// zoomAnchor returns the point under the pointer, which a zoom keeps fixed on screen, and its distance.
// If no surface is there, the point is at the pivot's depth, where the picture is span metres high.
func (o *Orbit) zoomAnchor(camera *scarp.Camera, pivot scarp.Vec3, distance, span float64, pointer [2]float64) (point scarp.Vec3, anchorDistance float64) {
	h := headingOf(camera)
	point = pivot.Add(h.right().Scale(pointer[0] * span)).Sub(h.right().Cross(h.forward()).Scale(pointer[1] * span))
	eye := pivot.Sub(h.forward().Scale(distance))
	if o.Ground.Height != nil && !camera.Orthographic && pointer != [2]float64{} {
		const maxDistance = 4 // times the pivot's distance; a zoom toward the horizon would jump
		direction := point.Sub(eye).Unit()
		if anchorDistance, ok := o.Ground.raycast(eye, direction, maxDistance*distance); ok {
			return eye.Add(direction.Scale(anchorDistance)), anchorDistance
		}
	}
	if o.Ground.Height == nil && o.Depth != nil && !camera.Orthographic {
		const maxDrift = 0.03 // how far the pointer may move during one zoom, in heights of the window
		if a := &o.zoomTarget; a.afterZoom != *camera || math.Hypot(pointer[0]-a.pointer[0], pointer[1]-a.pointer[1]) > maxDrift {
			a.pointer, a.relativeDepth = pointer, 1
			if depth, ok := o.Depth(pointer); ok {
				a.relativeDepth = depth / distance
			}
		}
		return eye.Add(point.Sub(eye).Scale(o.zoomTarget.relativeDepth)), distance * o.zoomTarget.relativeDepth
	}
	return point, distance
}

// easeZoom returns the notches to apply in this update, by exponential smoothing of the wheel's movement.
func (o *Orbit) easeZoom(in Input) (notches float64) {
	const negligible = 0.01 // notches; a smaller remainder is applied at once, so that the zoom ends
	o.pendingZoom += in.Wheel
	notches = o.pendingZoom
	if math.Abs(notches) > negligible {
		notches *= 1 - math.Exp(-in.Seconds/zoomSeconds)
	}
	o.pendingZoom -= notches
	return notches
}

// pivotDistance returns how far ahead the ground is. For the sky or the far horizon
// it returns a few altitudes, so that movement stays in scale with nearby ground. The multiples are a matter of feel.
func (o *Orbit) pivotDistance(eye, forward scarp.Vec3, previous float64) float64 {
	if o.Ground.Height == nil {
		return previous
	}
	altitude := o.Ground.altitude(eye)
	if distance, ok := o.Ground.raycast(eye, forward, max(2*previous, 50*altitude)); ok {
		return distance
	}
	return 4 * altitude
}

// groundPan returns the horizontal movement that keeps the ground under the pointer, in heights of the picture at the pivot.
func groundPan(h heading, pan [2]float64) scarp.Vec3 {
	const minForeshortening = 0.25 // near the horizon, following the pointer exactly would move the camera very far
	foreshortening := max(math.Abs(h.forward().Y), minForeshortening)
	return h.horizontalForward().Scale(pan[1] / foreshortening).Sub(h.right().Scale(pan[0]))
}
