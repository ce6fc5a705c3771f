package scarp

import "github.com/scarp3d/scarp/internal/gpuscene/camera"

// Camera is a perspective or orthographic camera. It keeps the horizon level. Looking straight down, it has north at the top.
type Camera struct {
	Eye    Vec3    `key:"eye" range:"-1000000000,1000000000" unit:"m" level:"advanced" help:"Where the camera is"`
	Target Vec3    `key:"target" range:"-1000000000,1000000000" unit:"m" level:"advanced" help:"The point in the middle of the picture"`
	FOV    float64 `key:"fov" range:"0.01,170" unit:"degrees" when:"orthographic=false || span=0" help:"Vertical field of view"`
	Near   float64 `key:"near" range:"0,1000000" unit:"m" level:"advanced" help:"Distance to the near plane; 0 for a centimetre, or less when the target is close"`

	// An orthographic camera sees from its eye to four times as far as its target, and a hundred spans more.
	Orthographic bool    `key:"orthographic" help:"Parallel rays, as for a map"`
	Span         float64 `key:"span" range:"0,1000000000" unit:"m" when:"orthographic=true" help:"The height of an orthographic picture; 0 for what the field of view spans at the target"`

	// DetailEye, if not nil, is where the level of detail is judged from in place of Eye.
	DetailEye *Vec3
	// DetailTarget, if not nil, is what a camera at DetailEye looks at. Only the patches in its view are drawn,
	// which shows culling from outside. An orthographic camera ignores it.
	DetailTarget *Vec3
}

func (c Camera) resolve(width, height int) camera.Camera {
	return camera.New(camera.Settings(c), width, height)
}

// ClipFromEye returns the matrix that a picture of some size is drawn with, column by column as WGSL's mat4x4f.
// It takes world positions less Eye, which keep their precision if the subtraction is done in float64.
// In perspective, clip w is the distance ahead of the eye, and depth is the near plane's distance over that.
// An orthographic camera's depth falls evenly from 1 at the eye.
func (c Camera) ClipFromEye(width, height int) [16]float32 {
	resolved := c.resolve(width, height)
	return resolved.TessView().Clip
}
