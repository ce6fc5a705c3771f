package viewer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/scenefile"
)

// Mode is the way that input moves the camera.
type Mode string

// Modes.
const (
	Orbit Mode = "orbit"
	Fly   Mode = "fly"
	Walk  Mode = "walk" // on a terrain only
)

// Modes lists the modes.
func Modes() []Mode { return []Mode{Orbit, Fly, Walk} }

// steering is the camera, which is no part of the history: the document has it only once it is saved.
type steering struct {
	camera scarp.Camera
	frozen *scarp.Camera // that detail and culling go by, if not that one
	mode   Mode
	orbit  app.Orbit
	fly    app.Fly
	walk   app.Walk
	moving bool // in the last update
	moved  bool // by the user, since it was where the scene has it
}

// placingKeys are the settings that moving the camera changes.
var placingKeys = []string{"camera.eye", "camera.target", "camera.span"}

// Camera returns the camera as it is now.
func (v *Viewer) Camera() scarp.Camera { return v.camera }

// Moving reports whether the camera moved in the last update, or a setting is being dragged.
func (v *Viewer) Moving() bool { return v.moving || v.sliding != "" }

// Stale reports whether the scene must be drawn again.
func (v *Viewer) Stale() bool { return v.stale }

// SetCamera moves the camera.
func (v *Viewer) SetCamera(eye, target scarp.Vec3) {
	if !(max(eye.Len(), target.Len()) < 1e9 && target.Sub(eye).Len() > 1e-9) {
		v.Fail(errors.New("the camera's eye and target must be two different places in the world"))
		return
	}
	camera := v.camera
	camera.Eye, camera.Target, v.moved = eye, target, true
	v.jump(camera)
}

// Home takes the camera back to where the scene has it.
func (v *Viewer) Home() {
	if v.shown == nil {
		return
	}
	camera, example, aspect := v.shown.Scene.Camera, v.shown.origin.example, float64(max(v.width, 1))/float64(max(v.height, 1))
	if t := v.shown.Scene.Terrain; t != nil && camera == scenefile.MapCamera(t, 0) {
		camera = scenefile.MapCamera(t, aspect)
	}
	if outside := example.outside; outside != nil && v.frozen != nil {
		camera.Eye, camera.Target = outside[0], outside[1]
	}
	if aspect < example.aspect && maps.Equal(placing(v.shown.doc), placing(v.shown.base)) { // step back until it all shows
		camera.Eye = camera.Target.Add(camera.Eye.Sub(camera.Target).Scale(example.aspect / aspect))
	}
	v.moved = false
	v.jump(camera)
}

func (v *Viewer) jump(camera scarp.Camera) {
	if v.mode == Walk {
		v.mode = Orbit
	}
	v.camera, v.orbit, v.stale = camera, v.restingOrbit(), true
	v.inspectAgain()
}

// restingOrbit drops a zoom that is under way.
func (v *Viewer) restingOrbit() app.Orbit { return app.Orbit{Ground: v.orbit.Ground, Depth: v.depthAt} }

// SetMode chooses how input moves the camera. Walking starts on the ground in the middle of the picture.
func (v *Viewer) SetMode(mode Mode) {
	switch {
	case !slices.Contains(Modes(), mode):
		v.Fail(fmt.Errorf("there is no mode %q; the modes are %v", mode, Modes()))
	case mode == Walk && v.walk.Ground.Height == nil:
		v.Tell("Walking needs a terrain")
	case mode != v.mode:
		v.mode, v.orbit = mode, v.restingOrbit()
		if mode == Walk {
			v.walk.Land(&v.camera)
			v.stale, v.moving, v.moved = true, true, true
		}
	}
}

// Freeze keeps the level of detail and the culling of the camera as it is now, so that they can be seen from elsewhere.
func (v *Viewer) Freeze(on bool) {
	if camera := v.camera; on != (v.frozen != nil) {
		if v.frozen, v.stale = nil, true; on {
			v.frozen = &camera
		}
	}
}

func (v *Viewer) steer(in app.Input) {
	if v.shown == nil {
		return
	}
	if in.Focus {
		v.focus(in.Pointer)
	}
	var moved bool
	switch v.mode {
	case Orbit:
		moved = v.orbit.Update(&v.camera, in)
	case Fly:
		moved = v.fly.Update(&v.camera, in)
	case Walk:
		moved = v.walk.Update(&v.camera, in)
	}
	if v.moving && !moved {
		v.inspectAgain()
	}
	v.moving, v.stale, v.moved = moved, v.stale || moved, v.moved || moved
}

// follow decides where the camera goes when one scene takes the place of another, which may be nil.
func (v *Viewer) follow(before, now *built) {
	ground := app.GroundOf(now.Scene.Terrain)
	v.orbit.Ground, v.fly.Ground, v.walk = ground, ground, app.Walk{Ground: ground}
	if t := now.Scene.Terrain; t != nil {
		v.walk.EyeHeight = min(1.7, max(t.Extent())/50) // on a miniature
	} else if v.mode == Walk {
		v.mode = Orbit
	}
	if before == nil || before.origin != now.origin {
		v.enter(before, now)
		return
	}
	old, home := before.Scene.Camera, now.Scene.Camera
	// Following an object as it is dragged would make it seem to stand still.
	ratio := home.Target.Sub(home.Eye).Len() / old.Target.Sub(old.Eye).Len()
	refitted := v.camera == old && (now.Scene.Terrain != nil || ratio > 4 || ratio < 0.25)
	if refitted || !maps.Equal(placing(before.doc), placing(now.doc)) {
		v.Home()
		return
	}
	home.Eye, home.Target, home.Span = v.camera.Eye, v.camera.Target, v.camera.Span
	v.camera = home
}

func (v *Viewer) pose() *pose { return &pose{v.camera, v.frozen, v.view, v.mode, v.moved} }

// enter looks at an input as the user last did, or else as it asks.
func (v *Viewer) enter(before, now *built) {
	if before != nil {
		before.origin.left = v.pose()
	}
	if left := now.origin.left; left != nil {
		v.frozen = left.frozen
		v.SetView(left.view)
		v.jump(left.camera)
		v.mode, v.moved = left.mode, left.moved
		return
	}
	example, home := now.origin.example, now.Scene.Camera
	if v.frozen = nil; example.outside != nil {
		v.frozen = &home
	}
	if example.view != "" {
		v.SetView(example.view)
	} else if before != nil && (example.Name != "" || before.origin.example.view == v.view) {
		v.SetView(scarp.Shaded)
	}
	v.Home()
}

// placing returns the settings of a document that say where its camera is.
func placing(doc *scenefile.Document) map[string]string {
	values := valuesOf(doc)
	maps.DeleteFunc(values, func(key, _ string) bool {
		return !slices.Contains(placingKeys, key) && key != "camera.name" && key != "camera.view" && !strings.HasPrefix(key, "cameras.")
	})
	return values
}

// putCamera writes the camera's place into a document.
func (v *Viewer) putCamera(doc *scenefile.Document) error {
	c := v.camera
	err := errors.Join(doc.Set("camera.eye", join(c.Eye.X, c.Eye.Y, c.Eye.Z)), doc.Set("camera.target", join(c.Target.X, c.Target.Y, c.Target.Z)))
	if c.Span != 0 {
		err = errors.Join(err, doc.Set("camera.span", join(c.Span)))
	}
	return err
}

// scene returns what is to be drawn. The built scene itself stays as it was loaded.
func (v *Viewer) scene() *scarp.Scene {
	scene := *v.shown.Scene
	if scene.Camera = v.camera; v.frozen != nil {
		scene.Camera.DetailEye, scene.Camera.DetailTarget = &v.frozen.Eye, &v.frozen.Target
	}
	return &scene
}
