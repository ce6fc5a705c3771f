package app

import (
	"cmp"

	"github.com/scarp3d/scarp"
)

// Walk keeps a camera at a person's height above the ground. W, A, S and D or the arrows move it, Shift runs,
// the wheel, a pinch or a pan takes steps, and a drag turns it. In open space it does nothing.
type Walk struct {
	Ground    Ground
	EyeHeight float64 // in metres; 0 for 1.7
}

// Speeds and distances in eye heights, which are a matter of feel.
const (
	walkPerSecond      = 2
	walkPerNotch       = 1
	walkPerPan         = 10
	walkTargetDistance = 10 // to the camera's target
)

// Land puts a camera on the ground in the middle of its picture, or else under itself, and points it ahead.
func (w *Walk) Land(camera *scarp.Camera) {
	if w.Ground.Height == nil {
		return
	}
	h, eye := headingOf(camera), w.Ground.clampAbove(camera.Eye)
	if distance, ok := w.Ground.raycast(eye, h.forward(), 50*w.Ground.altitude(eye)); ok {
		eye = eye.Add(h.forward().Scale(distance))
	}
	eye = w.atEyeHeight(eye)
	ahead := w.atEyeHeight(eye.Add(h.horizontalForward().Scale(walkTargetDistance * w.eyeHeight())))
	ahead.Y = max(ahead.Y, eye.Y) // look up a rising slope, but not down a falling one
	moveCamera(camera, eye, ahead)
}

// Update applies input to a camera and reports whether it moved, which also happens if the ground has changed.
func (w *Walk) Update(camera *scarp.Camera, in Input) (moved bool) {
	if w.Ground.Height == nil {
		return false
	}
	h, view := headingOf(camera), camera.Target.Sub(camera.Eye)
	turned := in.Drag != [2]float64{} || in.Twist != 0
	if turned {
		h = h.turned(in.Drag[0]*camera.FOV-in.Twist, -in.Drag[1]*camera.FOV)
		view = h.forward().Scale(view.Len())
	}
	step := keyDirection(heading{azimuth: h.azimuth}, in).Scale(walkPerSecond * in.Seconds).
		Add(h.horizontalForward().Scale(walkPerNotch*in.Wheel + walkPerPan*(in.Pinch+in.Pan[1]))).
		Sub(h.right().Scale(walkPerPan * in.Pan[0]))
	eye := w.atEyeHeight(camera.Eye.Add(step.Scale(w.eyeHeight())))
	return (turned || eye != camera.Eye) && moveCamera(camera, eye, eye.Add(view))
}

func (w *Walk) eyeHeight() float64 { return cmp.Or(w.EyeHeight, 1.7) }

// atEyeHeight returns the position of the eye above the ground at p.
func (w *Walk) atEyeHeight(p scarp.Vec3) scarp.Vec3 {
	p.Y = w.Ground.Height(p.X, p.Z) + w.eyeHeight()
	return w.Ground.clampAbove(p)
}
