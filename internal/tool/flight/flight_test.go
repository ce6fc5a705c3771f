package flight

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
)

func cameraAt(x, y, z float64, target scarp.Vec3) scarp.Camera {
	return scarp.Camera{Eye: scarp.Vec3{X: x, Y: y, Z: z}, Target: target, FOV: 40}
}

func fly(t *testing.T, frames int, ground Ground, keys ...scarp.Camera) []scarp.Camera {
	t.Helper()
	path, err := Through(keys, frames, ground)
	if err != nil || len(path) != frames {
		t.Fatalf("%d frames of %d, %v", len(path), frames, err)
	}
	return path
}

// velocityJump returns the largest change of the eye's velocity from one frame to the next, over its largest speed.
func velocityJump(path []scarp.Camera) float64 {
	var speed, change float64
	for i := 2; i < len(path); i++ {
		before, after := path[i-1].Eye.Sub(path[i-2].Eye), path[i].Eye.Sub(path[i-1].Eye)
		speed, change = max(speed, after.Len()), max(change, after.Sub(before).Len())
	}
	return change / speed
}

func ridge(x, _ float64) float64 { return 80 * math.Exp(-x*x/400) }

func TestTurntable(t *testing.T) {
	target := scarp.Vec3{X: 1, Y: 2, Z: 3}
	path, raised, err := Turntable(cameraAt(1, 5, 7, target), 4, nil)
	if err != nil || raised != 0 || len(path) != 4 {
		t.Fatal(path, raised, err)
	}
	for i, want := range []scarp.Vec3{{X: 1, Y: 5, Z: 7}, {X: 5, Y: 5, Z: 3}, {X: 1, Y: 5, Z: -1}, {X: -3, Y: 5, Z: 3}} {
		if path[i].Eye.Sub(want).Len() > 1e-9 || path[i].Target != target {
			t.Errorf("frame %d is %v, want an eye at %v", i, path[i], want)
		}
	}
	path, raised, _ = Turntable(cameraAt(100, 10, 0, scarp.Vec3{}), 40, ridge)
	if math.Abs(raised-75) > 0.01 || path[0].Eye.Y != path[10].Eye.Y {
		t.Errorf("raised by %g m, to heights of %g and %g", raised, path[0].Eye.Y, path[10].Eye.Y)
	}
}

func TestFlightIsSmoothAndMeetsItsCameras(t *testing.T) {
	keys := []scarp.Camera{
		cameraAt(0, 10, 50, scarp.Vec3{}), cameraAt(40, 20, 10, scarp.Vec3{X: 5}),
		cameraAt(45, 5, -30, scarp.Vec3{X: 90, Z: -40}), cameraAt(-10, 60, -20, scarp.Vec3{X: -10, Z: -20}),
	}
	keys[1].FOV = 15
	path, at := fly(t, 600, nil, keys...), -1
	for i, key := range keys {
		next := slices.Index(path, key)
		if next <= at {
			t.Fatalf("camera %d is frame %d, after frame %d", i, next, at)
		}
		at = next
	}
	if path[0] != keys[0] || at != 599 || velocityJump(path) > 0.04 || path[1].Eye.Sub(path[0].Eye).Len() > 0.01 {
		t.Errorf("it ends at frame %d, jolts by %g, and starts with a step of %v", at, velocityJump(path), path[1].Eye.Sub(path[0].Eye))
	}
	for i, c := range path[1:] {
		turn := c.Target.Sub(c.Eye).Unit().Sub(path[i].Target.Sub(path[i].Eye).Unit()).Len()
		if turn > 0.03 || c.FOV < 15-1e-9 || c.FOV > 40+1e-9 {
			t.Fatalf("frame %d turns by %g, with a field of view of %g", i+1, turn, c.FOV)
		}
	}
	loop := fly(t, 800, nil, append(keys, keys[0])...)
	if step := loop[0].Eye.Sub(loop[799].Eye).Len(); velocityJump(append(loop, loop...)) > 0.04 || step < 0.01 {
		t.Errorf("a loop jolts by %g, and closes with a step of %g", velocityJump(append(loop, loop...)), step)
	}
}

func TestFlightCirclesASharedTargetAndPansFromASharedEye(t *testing.T) {
	for _, c := range fly(t, 20, nil, cameraAt(0, 3, 4, scarp.Vec3{}), cameraAt(0, 3, -4, scarp.Vec3{})) {
		if math.Abs(c.Eye.Len()-5) > 1e-9 || c.Target.Len() > 1e-9 {
			t.Errorf("circling: %v", c)
		}
	}
	for _, c := range fly(t, 20, nil, cameraAt(0, 0, 0, scarp.Vec3{X: -1, Z: 9}), cameraAt(0, 0, 0, scarp.Vec3{X: 1, Z: 30})) {
		if c.Eye.Len() > 1e-9 || c.Target.Z < 8 {
			t.Errorf("panning the short way: %v", c)
		}
	}
}

func TestFlightClearsTheGround(t *testing.T) {
	path := fly(t, 300, ridge, cameraAt(-100, 10, 0, scarp.Vec3{X: -100, Z: -200}), cameraAt(150, 10, 0, scarp.Vec3{X: 150, Z: -200}))
	for _, c := range path {
		if altitude := c.Eye.Y - ridge(c.Eye.X, 0); altitude < 4.99 || c.Eye.Y > 100 {
			t.Fatalf("%v is %g m above the ground", c.Eye, altitude)
		}
	}
	if velocityJump(path) > 0.06 {
		t.Errorf("it jolts by %g", velocityJump(path))
	}
}

func TestRefusals(t *testing.T) {
	a, b := cameraAt(0, 0, 1, scarp.Vec3{}), cameraAt(0, 1, 0, scarp.Vec3{})
	flat := b
	flat.Orthographic = true
	for cause, keys := range map[string][]scarp.Camera{"two cameras": {a}, "orthographic": {a, flat}, "3 frames cannot show 4": {a, b, a, b}} {
		if _, err := Through(keys, 3, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	if _, _, err := Turntable(b, 3, nil); err == nil {
		t.Error("a camera that looks straight down turns")
	}
}
