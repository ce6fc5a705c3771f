package app

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
)

func TestCamerasInOpenSpace(t *testing.T) {
	target := scarp.Vec3{X: 0.001, Y: -0.002}
	camera := scarp.Camera{Eye: target.Add(scarp.Vec3{Z: 0.01}), Target: target, FOV: 40}
	distance := func() float64 { return camera.Eye.Sub(target).Len() }

	orbit := Orbit{Ground: GroundOf(nil)}
	orbit.Update(&camera, Input{Drag: [2]float64{0.3, -0.2}})
	if camera.Target.Sub(target).Len() > 1e-9 || math.Abs(distance()-0.01) > 1e-9 || camera.Eye.Y >= target.Y {
		t.Errorf("a drag upward should circle under the target: %+v", camera)
	}
	orbit.Update(&camera, Input{Wheel: 1, Seconds: 10})
	if math.Abs(distance()-0.01*zoomPerNotch) > 1e-9 {
		t.Errorf("a notch left the eye %g m away", distance())
	}

	fly := Fly{Ground: GroundOf(nil)}
	if before := distance(); !fly.Update(&camera, Input{Wheel: 1}) || distance() >= before || distance() < before/2 {
		t.Errorf("flying went from %g m to %g m", before, distance())
	}
}
