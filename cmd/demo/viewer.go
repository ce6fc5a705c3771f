//go:build js

package main

import (
	"fmt"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
)

// controls pairs each gesture or key with what it does.
var controls = [][2]string{
	{"drag", "orbit, or look around in flight"},
	{"right or Shift drag", "pan"},
	{"wheel", "zoom"},
	{"F", "switch between orbit and fly"},
	{"W A S D, Q E", "fly, sink and rise; Shift hurries"},
	{"X", "wireframe"},
	{"V", "next view"},
	{"R", "reset"},
}

// viewer is a scene and the way that the user is looking at it.
type viewer struct {
	scene  *scarp.Scene
	view   scarp.View
	plain  scarp.View // what the wireframe key goes back to
	flying bool
	orbit  app.Orbit
	fly    app.Fly

	firstCamera scarp.Camera
	firstView   scarp.View
}

func newViewer(scene *scarp.Scene, view scarp.View) *viewer {
	v := &viewer{scene: scene, fly: app.Fly{Ground: app.GroundOf(scene.Terrain)}, firstCamera: scene.Camera, firstView: view}
	v.reset()
	return v
}

func (v *viewer) reset() {
	v.scene.Camera, v.view, v.plain = v.firstCamera, v.firstView, scarp.Shaded
	v.orbit = app.Orbit{Ground: v.fly.Ground}
}

// update applies input and reports whether the picture changed.
func (v *viewer) update(in app.Input) (changed bool) {
	camera, view := v.scene.Camera, v.view
	for _, key := range in.Pressed {
		v.press(key)
	}
	if v.flying {
		v.fly.Update(&v.scene.Camera, in)
	} else {
		v.orbit.Update(&v.scene.Camera, in)
	}
	return v.scene.Camera != camera || v.view != view
}

func (v *viewer) press(key app.Key) {
	switch key {
	case "KeyF":
		v.flying = !v.flying
		v.orbit = app.Orbit{Ground: v.fly.Ground} // drops a zoom that is under way
	case "KeyX":
		if v.view == scarp.Wireframe {
			v.view = v.plain
		} else {
			v.plain, v.view = v.view, scarp.Wireframe
		}
	case "KeyV":
		views := scarp.Views()
		v.view = views[(slices.Index(views, v.view)+1)%len(views)]
	case "KeyR":
		v.reset()
	}
}

func (v *viewer) title() string {
	mode := "orbit"
	if v.flying {
		mode = "fly"
	}
	return fmt.Sprintf("Scarp: %s, %s", mode, v.view)
}
