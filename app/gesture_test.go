package app

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
)

func TestTwoFingersPinchAndTwist(t *testing.T) {
	var e events
	e.touch(1, 100, 100, 200)
	e.touch(1, 120, 100, 200)
	if in := e.take(0); in.Drag != [2]float64{0.1, 0} || in.Pinch != 0 {
		t.Errorf("one finger gives %+v", in)
	}
	e.touch(2, 140, 100, 200)
	e.touch(2, 120, 140, 200) // twice as far from the first, and a quarter turn clockwise
	if in := e.take(0); math.Abs(in.Pinch-math.Ln2) > 1e-9 || math.Abs(in.Twist-90) > 1e-9 || in.Drag != [2]float64{} {
		t.Errorf("two fingers give %+v", in)
	}
	e.endTouch(2)
	e.touch(1, 120, 120, 400)
	if in := e.take(0); in.Pinch != 0 || in.Twist != 0 {
		t.Errorf("the finger that is left gives %+v", in)
	}
}

func TestZoomKeepsTheGroundUnderThePointer(t *testing.T) {
	orbit := Orbit{Ground: Ground{Height: func(_, _ float64) float64 { return 0 }}}
	camera := scarp.Camera{Eye: at(0, 100, 100), FOV: 90}
	orbit.Update(&camera, Input{Wheel: 1, Seconds: 10, Pointer: [2]float64{0.25, 0}})
	under := at(math.Hypot(100, 100)/2, 0, 0) // half way to the right of a square picture
	wantAt(t, "the eye", camera.Eye, under.Add(at(0, 100, 100).Sub(under).Scale(zoomPerNotch)))
}

func TestWalkingFollowsTheGround(t *testing.T) {
	walk := Walk{Ground: Ground{Height: func(_, z float64) float64 { return -z / 10 }}}
	camera := scarp.Camera{Eye: at(0, 100, 100), FOV: 40}
	walk.Land(&camera)
	wantAt(t, "landed", camera.Eye, at(0, 1.7, 0))
	walk.Update(&camera, Input{Held: []Key{"KeyW"}, Seconds: 1})
	wantAt(t, "a second later", camera.Eye, at(0, 1.7+0.34, -3.4))
}
