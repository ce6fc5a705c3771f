package app

import "github.com/scarp3d/scarp"

// Fly moves a camera freely, and faster the higher it is above the ground. W, A, S and D or the arrows move it,
// Q and E lower and raise it, Shift speeds it up, the wheel or a pinch moves it forward and back, and a drag turns it.
type Fly struct{ Ground Ground }

// Speeds, which are a matter of feel. Distances are in multiples of the camera's altitude.
const (
	flyPerSecond   = 1.2
	flyPerNotch    = 0.2
	flyMinAltitude = 4 // in clearances; a lower camera moves as if at this altitude, which is a walking pace
	shiftSpeedup   = 4
)

// Update applies input to a camera and reports whether it moved. Without input it leaves the camera as it is.
func (f *Fly) Update(camera *scarp.Camera, in Input) (moved bool) {
	turn := [2]float64{in.Drag[0] + in.Pan[0], in.Drag[1] + in.Pan[1]}
	h, view := headingOf(camera), camera.Target.Sub(camera.Eye)
	if turn != [2]float64{} {
		h = h.turned(turn[0]*camera.FOV, -turn[1]*camera.FOV)
		view = h.forward().Scale(view.Len())
	}
	step := keyDirection(h, in).Scale(flyPerSecond * in.Seconds).Add(h.forward().Scale(flyPerNotch*in.Wheel + in.Pinch))
	if step == (scarp.Vec3{}) && turn == [2]float64{} {
		return false
	}
	scale := view.Len() / 2 // in open space, the distance to the target replaces the altitude
	if f.Ground.Height != nil {
		scale = max(f.Ground.altitude(camera.Eye), flyMinAltitude*f.Ground.clearance())
	}
	eye := f.Ground.clampAbove(camera.Eye.Add(step.Scale(scale)))
	if eye == camera.Eye && turn == [2]float64{} {
		return false
	}
	return moveCamera(camera, eye, eye.Add(view))
}

// keyDirection returns the unit direction that the held keys select, times shiftSpeedup if Shift is held. With no keys it is zero.
func keyDirection(h heading, in Input) scarp.Vec3 {
	var sum scarp.Vec3
	addAxis := func(axis scarp.Vec3, plus, minus bool) {
		if plus && !minus {
			sum = sum.Add(axis)
		} else if minus && !plus {
			sum = sum.Sub(axis)
		}
	}
	addAxis(h.forward(), in.anyHeld("KeyW", "ArrowUp"), in.anyHeld("KeyS", "ArrowDown"))
	addAxis(h.right(), in.anyHeld("KeyD", "ArrowRight"), in.anyHeld("KeyA", "ArrowLeft"))
	addAxis(scarp.Vec3{Y: 1}, in.anyHeld("KeyE"), in.anyHeld("KeyQ"))
	sum = sum.Scale(1 / max(sum.Len(), 1))
	if in.anyHeld("ShiftLeft", "ShiftRight") {
		return sum.Scale(shiftSpeedup)
	}
	return sum
}
