// Command objects rolls boulders down a hill, in a window. They are added, moved and removed between frames.
package main

import (
	"log"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/gpu"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	slide, err := newRockslide()
	if err != nil {
		return err
	}
	window, err := app.Open(app.Options{Title: "Boulders"})
	if err != nil {
		return err
	}
	defer window.Close()
	device, err := gpu.Open()
	if err != nil {
		return err
	}
	defer device.Close()
	renderer, err := scarp.NewRenderer(device)
	if err != nil {
		return err
	}
	defer renderer.Release()

	orbit := app.Orbit{Ground: app.GroundOf(slide.scene.Terrain)}
	update := func(in app.Input) bool {
		orbit.Update(&slide.scene.Camera, in)
		slide.advance(in.Seconds)
		return true
	}
	return window.Run(device, update, func(target gpu.Target) error { return renderer.Draw(target, slide.scene, scarp.Shaded) })
}
