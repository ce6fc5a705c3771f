package main

import (
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

func TestKeys(t *testing.T) {
	grid, err := terrain.NewGrid(2, 2, make([]float32, 4))
	if err != nil {
		t.Fatal(err)
	}
	ground := terrain.New(grid, 100, 1)
	ground.Layers = []terrain.Layer{{Material: material.New(nil)}}
	scene, err := scarp.NewScene(ground)
	if err != nil {
		t.Fatal(err)
	}
	first, v := scene.Camera, newViewer(scene, scarp.PositionRelative)
	for i, step := range []struct {
		key            app.Key
		title          string
		changed, moved bool
	}{
		{"KeyW", "orbit, position-relative", false, false},
		{"KeyX", "orbit, wireframe", true, false},
		{"KeyX", "orbit, position-relative", true, false},
		{"KeyV", "orbit, shaded", true, false},
		{"KeyF", "fly, shaded", false, false},
		{"KeyW", "fly, shaded", true, true},
		{"KeyF", "orbit, shaded", false, true},
		{"KeyR", "orbit, position-relative", true, false},
	} {
		keys := []app.Key{step.key}
		changed := v.update(app.Input{Seconds: 0.1, Pressed: keys, Held: keys})
		if moved := scene.Camera != first; changed != step.changed || moved != step.moved || v.title() != "Scarp: "+step.title {
			t.Errorf("step %d gives %q, changed %t, moved %t; want %+v", i, v.title(), changed, moved, step)
		}
	}
}
