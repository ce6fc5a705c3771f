package input

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
)

// Picker finds the surface at a pixel, on the GPU.
type Picker interface {
	// Pick is [scarp.Renderer.Pick]. It finds nothing while there is no device.
	Pick(scene *scarp.Scene, width, height, x, y int) (*scarp.Picked, error)
	// HasDrawnShown reports whether the shown scene has been drawn, so that a pick is cheap.
	HasDrawnShown() bool
}

// focus turns the camera to the surface under the pointer, which it then orbits.
// The pointer is measured from the picture's middle, in picture heights.
func (c *Camera) focus(pointer [2]float64) {
	if c.height == 0 || c.mode != Orbit {
		return
	}
	x, y := c.width/2+int(pointer[0]*float64(c.height)), c.height/2+int(pointer[1]*float64(c.height))
	picked, err := c.host.Picker.Pick(c.Scene(), c.width, c.height, min(max(x, 0), c.width-1), min(max(y, 0), c.height-1))
	switch {
	case err != nil:
		c.host.Notices.Fail(err)
	case picked != nil && c.current.Orthographic: // pan, so that a map stays vertical
		c.LookAt(c.current.Eye.Add(picked.Position.Sub(c.current.Target)), picked.Position)
	case picked != nil:
		c.LookAt(c.current.Eye, picked.Position)
	}
}

// depthAt returns the view-space depth, in metres, of the surface under the pointer. It draws only a few pixels around that ray.
func (c *Camera) depthAt(pointer [2]float64) (depth float64, ok bool) {
	const side = 9      // pixels
	const minFOV = 0.01 // degrees; the limit of camera.fov
	if !c.host.Picker.HasDrawnShown() {
		return 0, false
	}
	scene := c.Scene()
	probe := &scene.Camera
	ahead, right, up := Axes(*probe)
	span := 2 * math.Tan(vec.Radians(probe.FOV)/2)
	ray := ahead.Add(right.Scale(span * pointer[0])).Sub(up.Scale(span * pointer[1]))
	probe.Target = probe.Eye.Add(ray.Scale(probe.Target.Sub(probe.Eye).Len()))
	probe.FOV, probe.DetailTarget = max(probe.FOV*side/float64(max(c.height, side)), minFOV), nil
	picked, err := c.host.Picker.Pick(scene, side, side, side/2, side/2)
	c.host.OnMove()
	if picked == nil || err != nil { // the next frame reports any failure
		return 0, false
	}
	return picked.Position.Sub(probe.Eye).Dot(ahead), true
}

// HeightsInView returns the terrain's heights under a grid of pixels, in metres before exaggeration and in rising order.
// It leaves out ground above the eye. If the camera sees too little ground, it samples the whole terrain. It returns nil without one.
func (c *Camera) HeightsInView() []float64 {
	const across = 24 // samples
	if c.shown == nil || c.shown.Scene.Terrain == nil {
		return nil
	}
	t, camera := c.shown.Scene.Terrain, c.current
	sample := func(heightAt func(x, y float64) float64) (heights []float64) { // x and y run from -0.5 to 0.5
		for i := range across * across {
			if h := heightAt((float64(i%across)+0.5)/across-0.5, (float64(i/across)+0.5)/across-0.5); !math.IsNaN(h) {
				heights = append(heights, h/cmp.Or(t.Exaggeration, 1))
			}
		}
		slices.Sort(heights)
		return heights
	}
	ahead, right, up := Axes(camera)
	slope := 2 * math.Tan(vec.Radians(camera.FOV)/2)
	visible := sample(func(x, y float64) float64 {
		offset := right.Scale(x).Add(up.Scale(y))
		origin, direction := camera.Eye, ahead.Add(offset.Scale(slope))
		if camera.Orthographic {
			origin, direction = camera.Eye.Add(offset.Scale(cmp.Or(camera.Span, slope*camera.Target.Sub(camera.Eye).Len()))), ahead
		}
		if point, hit := t.Raycast(origin, direction, math.Inf(1)); hit && point.Y < origin.Y {
			return point.Y
		}
		return math.NaN()
	})
	if len(visible) >= across {
		return visible
	}
	width, depth := t.Extent()
	return sample(func(x, z float64) float64 { return t.HeightAt(x*width, z*depth) })
}

// Axes returns a camera's unit axes in world space.
func Axes(c scarp.Camera) (ahead, right, up scarp.Vec3) {
	ahead = c.Target.Sub(c.Eye).Unit()
	right = scarp.Vec3{X: -ahead.Z, Z: ahead.X}
	if right.Len() < 1e-9 { // it looks straight up or down
		right = scarp.Vec3{X: 1}
	}
	right = right.Unit()
	return ahead, right, right.Cross(ahead)
}
