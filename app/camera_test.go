package app

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

const frameSeconds = 1.0 / 60

var (
	flat  = Ground{Height: func(_, _ float64) float64 { return 0 }, Clearance: 0.3}
	hills = Ground{Height: func(x, z float64) float64 { return 500 + 300*math.Sin(x/200)*math.Cos(z/310) }, Clearance: 0.3}
)

type controller interface {
	Update(*scarp.Camera, Input) bool
}

func controllers(g Ground) map[string]controller {
	return map[string]controller{"orbit": &Orbit{Ground: g}, "fly": &Fly{Ground: g}}
}

func at(x, y, z float64) scarp.Vec3 { return scarp.Vec3{X: x, Y: y, Z: z} }

func wantAt(t *testing.T, what string, got, want scarp.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-4) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestNoInputLeavesTheCameraExactly(t *testing.T) {
	buried := scarp.Camera{Eye: at(0.1, -7, 0.3), Target: at(5, 1, 2), FOV: 45}
	for name, c := range controllers(hills) {
		camera := buried
		if c.Update(&camera, Input{Seconds: frameSeconds, Held: []Key{"ShiftLeft", "KeyW", "KeyS"}}) || camera != buried {
			t.Errorf("%s moved the camera to %v", name, camera)
		}
	}
}

func TestAnyInputKeepsTheEyeAboveGround(t *testing.T) {
	keys := []Key{"KeyW", "KeyA", "KeyS", "KeyD", "KeyQ", "KeyQ", "ShiftLeft"}
	for name, c := range controllers(hills) {
		random := rand.New(rand.NewPCG(1, 2))
		sometimesNonzero := func() float64 { return float64(random.IntN(2)) * random.NormFloat64() / 5 }
		camera, lowest := scarp.Camera{Eye: at(0, 2000, 0), Target: at(0, 0, 0), FOV: 45}, math.Inf(1)
		for i := range 3000 {
			c.Update(&camera, Input{
				Seconds: random.Float64() / 4, Drag: [2]float64{sometimesNonzero(), sometimesNonzero()}, Pan: [2]float64{sometimesNonzero(), sometimesNonzero()},
				Wheel: 1 + 20*sometimesNonzero(), Held: []Key{keys[random.IntN(len(keys))], keys[random.IntN(len(keys))]},
			})
			above := camera.Eye.Y - hills.Height(camera.Eye.X, camera.Eye.Z)
			lowest = min(lowest, above)
			if !(above > 0.999*hills.Clearance && camera.Target.Sub(camera.Eye).Len() > 0) {
				t.Fatalf("%s, step %d: %v is %g m above the ground", name, i, camera, above)
			}
		}
		if lowest > 1 {
			t.Errorf("%s never came nearer than %g m, so nothing was tested", name, lowest)
		}
	}
}

func TestCameraCannotLeaveTheWorld(t *testing.T) {
	for name, c := range controllers(flat) {
		camera := scarp.Camera{Eye: at(0, 100, 100), FOV: 45}
		for range 1000 {
			c.Update(&camera, Input{Seconds: 0.25, Wheel: -5, Held: []Key{"KeyE"}})
		}
		if far := camera.Eye.Len(); !(far > 1e6 && far < 1e9) {
			t.Errorf("%s ended %g m away", name, far)
		}
	}
}

func TestOrbitTurnsAboutTheGroundAhead(t *testing.T) {
	camera := scarp.Camera{Eye: at(0, 30, 40), Target: at(0, 15, 20), FOV: 45}
	orbit := Orbit{Ground: flat}
	orbit.Update(&camera, Input{Drag: [2]float64{0.5, 0}})
	wantAt(t, "the pivot", camera.Target, at(0, 0, 0))
	wantAt(t, "the eye", camera.Eye, at(-40, 30, 0))
	orbit.Update(&camera, Input{Drag: [2]float64{0, 5}})
	if eye := camera.Eye; eye.Y < 49.9 || eye.X >= 0 {
		t.Errorf("the eye is at %v, want just short of overhead", eye)
	}
}

func TestPanKeepsTheGroundUnderThePointer(t *testing.T) {
	camera := scarp.Camera{Eye: at(0, 100, 0), FOV: 90} // sees 200 m from top to bottom, north up
	(&Orbit{Ground: flat}).Update(&camera, Input{Pan: [2]float64{0.1, 0.25}})
	wantAt(t, "the target", camera.Target, at(-20, 0, -50))
}

func TestZoomGoesSmoothlyFromHighUpToTheGround(t *testing.T) {
	camera := scarp.Camera{Eye: at(-1500, 3000, 3000), Target: at(0, 1500, 0), FOV: 45} // the target is far above the ground
	orbit := Orbit{Ground: hills}
	altitude := func() float64 { return camera.Eye.Y - hills.Height(camera.Eye.X, camera.Eye.Z) }
	for i := range 300 {
		before, above := camera.Eye, altitude()
		orbit.Update(&camera, Input{Seconds: frameSeconds, Wheel: float64(1 - min(i%5, 1))})
		if step := camera.Eye.Sub(before).Len(); step > above/2 {
			t.Fatalf("update %d jumps %g m at an altitude of %g m", i, step, above)
		}
	}
	if altitude() > 1 {
		t.Errorf("sixty notches end %g m above the ground", altitude())
	}
	for range 60 {
		orbit.Update(&camera, Input{Seconds: frameSeconds})
	}
	if orbit.Update(&camera, Input{Seconds: frameSeconds}) {
		t.Error("the zoom does not come to rest")
	}
}

func TestFlightScalesWithAltitude(t *testing.T) {
	for key, direction := range map[Key]scarp.Vec3{
		"KeyW": at(1, 0, 0), "KeyS": at(-1, 0, 0), "KeyD": at(0, 0, 1), "KeyA": at(0, 0, -1), "KeyE": at(0, 1, 0), "KeyQ": at(0, -1, 0),
	} {
		for _, altitude := range []float64{10, 1000} {
			camera := scarp.Camera{Eye: at(0, altitude, 0), Target: at(7, altitude, 0), FOV: 45}
			(&Fly{Ground: flat}).Update(&camera, Input{Seconds: 0.1, Held: []Key{key}})
			wantAt(t, string(key)+": the step", camera.Eye.Sub(at(0, altitude, 0)), direction.Scale(0.12*altitude))
			wantAt(t, string(key)+": the view", camera.Target.Sub(camera.Eye), at(7, 0, 0))
		}
	}
}

func TestFlightLooksWhereTheDragGoes(t *testing.T) {
	camera := scarp.Camera{Eye: at(0, 10, 0), Target: at(0, 10, -2), FOV: 90}
	(&Fly{Ground: flat}).Update(&camera, Input{Drag: [2]float64{1, 0.5}})
	wantAt(t, "the eye", camera.Eye, at(0, 10, 0))
	wantAt(t, "the target", camera.Target, at(math.Sqrt2, 10-math.Sqrt2, 0))
}

func TestGroundOfClearsTheRelief(t *testing.T) {
	grid, err := terrain.NewGrid(2, 2, []float32{0, 10, 0, 10})
	if err != nil {
		t.Fatal(err)
	}
	ramp, rocks := terrain.New(grid, 10, 1), material.New(nil)
	rocks.Relief, rocks.Midlevel = 2, 0.25
	ramp.Layers = []terrain.Layer{{Material: rocks}}
	wantAt(t, "an eye on a slope of 45 degrees", GroundOf(ramp).clampAbove(at(0, 0, 0)), at(0, 5+(1.5+0.25)*math.Sqrt2, 0))
}
