package input

import (
	"maps"
	"weak"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
)

// Pose is how the user was looking at a scene. It is restored when undo returns to that scene from another.
type Pose struct {
	Camera scarp.Camera
	Frozen *scarp.Camera
	View   scarp.View
	Mode   Mode
	Moved  bool
}

// PoseOf returns how the user is looking, or last looked, at a source. It is nil for one that has never been shown.
func (c *Camera) PoseOf(source *document.Source) *Pose {
	if c.shown != nil && c.shown.Source == source {
		return &Pose{c.current, c.frozen, c.host.View.Current(), c.mode, c.moved}
	}
	return c.poses[weak.Make(source)]
}

// SetPoseOf sets the pose to take when a source is next shown.
func (c *Camera) SetPoseOf(source *document.Source, pose *Pose) {
	maps.DeleteFunc(c.poses, func(key weak.Pointer[document.Source], _ *Pose) bool { return key.Value() == nil })
	c.poses[weak.Make(source)] = pose
}

// SetScene decides where the camera goes when a scene is shown. After an edit it stays where it is,
// unless the edit has moved the scene's own camera.
func (c *Camera) SetScene(now *document.Built) {
	const eyeHeight = 1.7 // metres
	ground := app.GroundOf(now.Scene.Terrain)
	c.orbit.Ground, c.fly.Ground, c.walk = ground, ground, app.Walk{Ground: ground}
	if t := now.Scene.Terrain; t != nil {
		c.walk.EyeHeight = min(eyeHeight, max(t.Extent())/50) // lower on a miniature
	} else if c.mode == Walk {
		c.mode = Orbit
	}
	before := c.shown
	if before == nil || before.Source != now.Source {
		c.enter(now)
		return
	}
	c.shown = now
	// A camera that the user has not moved follows the scene's automatic framing. For objects it does so only after a
	// large change in size, since following an object as it is dragged would make the object seem to stand still.
	const largeChange = 4.0
	oldHome, home := before.Scene.Camera, now.Scene.Camera
	ratio := home.Target.Sub(home.Eye).Len() / oldHome.Target.Sub(oldHome.Eye).Len()
	reframe := c.current == oldHome && (now.Scene.Terrain != nil || ratio > largeChange || ratio < 1/largeChange)
	if reframe || !document.SameCameraPlacement(before.Doc, now.Doc) {
		c.Home()
		return
	}
	home.Eye, home.Target, home.Span = c.current.Eye, c.current.Target, c.current.Span
	c.current = home
}

// enter switches to the scene of another source. It restores that source's last pose, or else starts from its own camera.
func (c *Camera) enter(now *document.Built) {
	before, pose, view := c.shown, c.PoseOf(now.Source), c.host.View
	if before != nil {
		c.SetPoseOf(before.Source, c.PoseOf(before.Source))
	}
	c.shown = now
	if pose != nil {
		c.frozen = pose.Frozen
		view.Set(pose.View)
		c.jump(pose.Camera)
		c.mode, c.moved = pose.Mode, pose.Moved
		return
	}
	example := now.Source.Example
	c.frozen = nil
	if example.Observer != nil {
		c.frozen = new(now.Scene.Camera)
	}
	if example.View != "" {
		view.Set(example.View)
	} else if before != nil && (example.Name != "" || before.Source.Example.View == view.Current()) {
		view.Set(scarp.Shaded)
	}
	c.Home()
}
