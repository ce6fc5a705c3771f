package app_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/terrain"
)

// The built-in landscape turns under the mouse, until Escape is pressed.
func Example() {
	device, err := gpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer device.Close()
	renderer, err := scarp.NewRenderer(device)
	if err != nil {
		log.Panic(err)
	}
	defer renderer.Release()
	window, err := app.Open(app.Options{Title: "Hills"})
	if err != nil {
		log.Panic(err)
	}
	defer window.Close()

	scene := scarp.Landscape()
	orbit := app.Orbit{Ground: app.GroundOf(scene.Terrain)}
	update := func(in app.Input) bool {
		if slices.Contains(in.Pressed, "Escape") {
			window.Quit()
		}
		return orbit.Update(&scene.Camera, in)
	}
	draw := func(target gpu.Target) error { return renderer.Draw(target, scene, scarp.Shaded) }
	if err := window.Run(device, update, draw); err != nil {
		log.Panic(err)
	}
}

// The cameras need no window, so input can come from anywhere. Here W is held for ten seconds, up a ramp.
func ExampleWalk() {
	ramp, err := terrain.FromFunc(101, 101, 1, func(x, _ float64) float64 { return x / 10 })
	if err != nil {
		log.Fatal(err)
	}
	walk := app.Walk{Ground: app.GroundOf(ramp), EyeHeight: 2}
	camera := scarp.Camera{Target: scarp.Vec3{X: 10}, FOV: 50}
	walk.Update(&camera, app.Input{Seconds: 10, Held: []app.Key{"KeyW"}})
	fmt.Printf("%.0f m east, with the eye at %.0f m\n", camera.Eye.X, camera.Eye.Y)
	// Output: 40 m east, with the eye at 6 m
}
