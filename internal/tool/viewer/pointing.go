package viewer

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// focus turns the camera to what is under the pointer, which it then orbits.
func (v *Viewer) focus(pointer [2]float64) {
	if v.stage.renderer == nil || v.height == 0 || v.mode != Orbit {
		return
	}
	x, y := v.width/2+int(pointer[0]*float64(v.height)), v.height/2+int(pointer[1]*float64(v.height))
	picked, err := v.stage.renderer.Pick(v.scene(), v.width, v.height, min(max(x, 0), v.width-1), min(max(y, 0), v.height-1))
	switch {
	case err != nil:
		v.Fail(err)
	case picked != nil && v.camera.Orthographic: // a map stays vertical
		v.SetCamera(v.camera.Eye.Add(picked.Position.Sub(v.camera.Target)), picked.Position)
	case picked != nil:
		v.SetCamera(v.camera.Eye, picked.Position)
	}
}

// depthAt returns how far ahead the surface under the pointer is. It draws only the few pixels about that ray.
func (v *Viewer) depthAt(pointer [2]float64) (depth float64, ok bool) {
	const side = 9 // pixels
	if v.stage.renderer == nil || v.good != v.shown {
		return 0, false
	}
	scene := v.scene()
	c := &scene.Camera
	ahead, right, up := axesOf(*c)
	span := 2 * math.Tan(vec.Radians(c.FOV)/2)
	ray := ahead.Add(right.Scale(span * pointer[0])).Sub(up.Scale(span * pointer[1]))
	c.Target, c.FOV, c.DetailTarget = c.Eye.Add(ray.Scale(c.Target.Sub(c.Eye).Len())), max(c.FOV*side/float64(max(v.height, side)), 0.01), nil
	picked, err := v.stage.renderer.Pick(scene, side, side, side/2, side/2)
	if v.stale = true; picked == nil || err != nil { // the next frame meets any failure again
		return 0, false
	}
	return picked.Position.Sub(c.Eye).Dot(ahead), true
}
