// Package input turns the user's keys and pointer into a way of looking at the scene: the [Camera], and the [View].
// Neither is part of the document's history. Dropped files are the job of package drop.
package input

import (
	"errors"
	"fmt"
	"slices"
	"weak"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/internal/tool/viewer/notice"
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

// Host is what a camera needs from the rest of the viewer.
type Host struct {
	Notices *notice.Board
	Picker  Picker
	View    *View
	Clock   *Clock

	OnMove func() // is called when the picture must be drawn again
	OnRest func() // is called when the camera has jumped or come to rest, and the inspector should show where it is
}

// Camera is the interactive camera.
type Camera struct {
	host          Host
	shown         *document.Built // nil until a scene has loaded
	width, height int             // of the picture in pixels

	current scarp.Camera
	frozen  *scarp.Camera // if not nil, the camera that decides level of detail and culling
	moving  bool          // in the last update
	moved   bool          // by the user, from where the scene puts it

	mode  Mode
	orbit app.Orbit
	fly   app.Fly
	walk  app.Walk

	// poses has the last pose of each source that is no longer shown. The keys are weak so that the history alone keeps a source alive.
	poses map[weak.Pointer[document.Source]]*Pose
}

// NewCamera returns a camera in orbit mode, with no scene.
func NewCamera(host Host) *Camera {
	return &Camera{host: host, mode: Orbit, poses: map[weak.Pointer[document.Source]]*Pose{}}
}

// Current returns the camera as it is now.
func (c *Camera) Current() scarp.Camera { return c.current }

// Frozen returns the camera that [Camera.Freeze] kept, or nil.
func (c *Camera) Frozen() *scarp.Camera { return c.frozen }

// Mode returns how input moves the camera.
func (c *Camera) Mode() Mode { return c.mode }

// Moved reports whether the user has moved the camera from where the scene puts it.
func (c *Camera) Moved() bool { return c.moved }

// Size returns the picture's size in pixels.
func (c *Camera) Size() (width, height int) { return c.width, c.height }

// Resize sets the picture's size in pixels. It ignores an empty size, as that of a minimised window.
func (c *Camera) Resize(width, height int) {
	if min(width, height) > 0 {
		c.width, c.height = width, height
	}
}

// Scene returns a shallow copy of the shown scene, with this camera.
func (c *Camera) Scene() *scarp.Scene {
	scene := *c.shown.Scene
	scene.Camera, scene.Time = c.current, c.host.Clock.Time()
	if c.frozen != nil {
		scene.Camera.DetailEye, scene.Camera.DetailTarget = &c.frozen.Eye, &c.frozen.Target
	}
	return &scene
}

// LookAt moves the camera.
func (c *Camera) LookAt(eye, target scarp.Vec3) {
	const maxDistance, minSeparation = 1e9, 1e-9 // metres; the first is the range of camera.eye
	if !(max(eye.Len(), target.Len()) < maxDistance && target.Sub(eye).Len() > minSeparation) {
		c.host.Notices.Fail(errors.New("the camera's eye and target must be two different places in the world"))
		return
	}
	camera := c.current
	camera.Eye, camera.Target, c.moved = eye, target, true
	c.jump(camera)
}

// Home takes the camera back to where the scene puts it.
func (c *Camera) Home() {
	if c.shown == nil {
		return
	}
	camera, example, aspect := c.shown.Scene.Camera, c.shown.Source.Example, float64(max(c.width, 1))/float64(max(c.height, 1))
	if t := c.shown.Scene.Terrain; t != nil && camera == scenefile.MapCamera(t, 0) {
		camera = scenefile.MapCamera(t, aspect)
	}
	if observer := example.Observer; observer != nil && c.frozen != nil {
		camera.Eye, camera.Target = observer[0], observer[1]
	}
	if aspect < example.MinAspect && document.SameCameraPlacement(c.shown.Doc, c.shown.Base) { // step back until the whole example fits
		camera.Eye = camera.Target.Add(camera.Eye.Sub(camera.Target).Scale(example.MinAspect / aspect))
	}
	c.moved = false
	c.jump(camera)
}

func (c *Camera) jump(camera scarp.Camera) {
	if c.mode == Walk {
		c.mode = Orbit
	}
	c.current = camera
	c.stopZoom()
	c.host.OnMove()
	c.host.OnRest()
}

// stopZoom ends an animated zoom that is under way.
func (c *Camera) stopZoom() { c.orbit = app.Orbit{Ground: c.orbit.Ground, Depth: c.depthAt} }

// SetMode chooses how input moves the camera. Walking starts on the ground in the middle of the picture.
func (c *Camera) SetMode(mode Mode) {
	switch {
	case !slices.Contains(Modes(), mode):
		c.host.Notices.Fail(fmt.Errorf("there is no mode %q; the modes are %v", mode, Modes()))
	case mode == Walk && c.walk.Ground.Height == nil:
		c.host.Notices.Tell("Walking needs a terrain")
	case mode != c.mode:
		c.mode = mode
		c.stopZoom()
		if mode == Walk {
			c.walk.Land(&c.current)
			c.moving, c.moved = true, true
			c.host.OnMove()
		}
	}
}

// Freeze keeps the level of detail and the culling of the camera as it is now, so that they can be seen from elsewhere.
func (c *Camera) Freeze(on bool) {
	if on == (c.frozen != nil) {
		return
	}
	c.frozen = nil
	if on {
		c.frozen = new(c.current)
	}
	c.host.OnMove()
}

// Update moves the camera by one frame's input.
func (c *Camera) Update(in app.Input) {
	if c.shown == nil {
		return
	}
	if in.Focus {
		c.focus(in.Pointer)
	}
	var moving bool
	switch c.mode {
	case Orbit:
		moving = c.orbit.Update(&c.current, in)
	case Fly:
		moving = c.fly.Update(&c.current, in)
	case Walk:
		moving = c.walk.Update(&c.current, in)
	}
	if moving {
		c.moved = true
		c.host.OnMove()
	} else if c.moving {
		c.host.OnRest()
	}
	c.moving = moving
}
