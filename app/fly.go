package app

import "github.com/scarp3d/scarp"

// Fly moves a camera freely, and faster the higher it is above the ground. W, A, S and D or the arrows move it,
// Q and E lower and raise it, Shift hurries, the wheel or a pinch moves it forward and back, and a drag turns it.
type Fly struct{ Ground Ground }

// Distances are in altitudes.
const (
	flyPerSecond = 1.2
	flyPerNotch  = 0.2
	flyHurry     = 4
	flySlowest   = 4 // clearances stand in for the altitude when it is less: a walking pace
)

// Update applies input to a camera and reports whether it moved. Without input it leaves the camera as it is.
func (f *Fly) Update(camera *scarp.Camera, in Input) (moved bool) {
	look := [2]float64{in.Drag[0] + in.Pan[0], in.Drag[1] + in.Pan[1]}
	h, view := headingOf(camera), camera.Target.Sub(camera.Eye)
	if look != [2]float64{} {
		h = h.turned(look[0]*camera.FOV, -look[1]*camera.FOV)
		view = h.forward().Scale(view.Len())
	}
	step := course(h, in).Scale(flyPerSecond * in.Seconds).Add(h.forward().Scale(flyPerNotch*in.Wheel + in.Pinch))
	if step == (scarp.Vec3{}) && look == [2]float64{} {
		return false
	}
	scale := view.Len() / 2
	if f.Ground.Height != nil {
		scale = max(f.Ground.altitude(camera.Eye), flySlowest*f.Ground.clearance())
	}
	eye := f.Ground.lift(camera.Eye.Add(step.Scale(scale)))
	if eye == camera.Eye && look == [2]float64{} {
		return false
	}
	return place(camera, eye, eye.Add(view))
}

// course returns the direction that the keys ask for, longer in a hurry, or zero.
func course(h heading, in Input) scarp.Vec3 {
	var sum scarp.Vec3
	along := func(axis scarp.Vec3, plus, minus bool) {
		if plus && !minus {
			sum = sum.Add(axis)
		} else if minus && !plus {
			sum = sum.Sub(axis)
		}
	}
	along(h.forward(), in.holds("KeyW", "ArrowUp"), in.holds("KeyS", "ArrowDown"))
	along(h.right(), in.holds("KeyD", "ArrowRight"), in.holds("KeyA", "ArrowLeft"))
	along(scarp.Vec3{Y: 1}, in.holds("KeyE"), in.holds("KeyQ"))
	sum = sum.Scale(1 / max(sum.Len(), 1))
	if in.holds("ShiftLeft", "ShiftRight") {
		return sum.Scale(flyHurry)
	}
	return sum
}
