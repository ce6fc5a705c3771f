// Package flight moves a camera from frame to frame: around its target, or through a list of cameras.
package flight

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
)

// Ground returns the height that a camera must stay above, or NaN where there is none.
type Ground func(x, z float64) float64

// altitude is NaN where there is no ground.
func (g Ground) altitude(p scarp.Vec3) float64 {
	if g == nil {
		return math.NaN()
	}
	return p.Y - g(p.X, p.Z)
}

// lack returns how far a point must rise to have some altitude.
func (g Ground) lack(p scarp.Vec3, altitude float64) float64 {
	if lack := altitude - g.altitude(p); lack > 0 {
		return lack
	}
	return 0
}

// clearance is the altitude to keep between some cameras: half that of the lowest. It is NaN,
// which asks for nothing, if one is under the ground on purpose.
func (g Ground) clearance(cameras ...scarp.Camera) float64 {
	least := math.Inf(1)
	for _, c := range cameras {
		least = min(least, c.Target.Sub(c.Eye).Len()/10)
		if altitude := g.altitude(c.Eye); altitude < 0 {
			return math.NaN()
		} else if altitude/2 < least {
			least = altitude / 2
		}
	}
	return least
}

// Turntable returns one turn of a camera about the vertical through its target, anticlockwise from above.
// The frame after the last would be the first. If ground is in the way, the whole circle is raised over it.
func Turntable(camera scarp.Camera, frames int, ground Ground) (path []scarp.Camera, raised float64, err error) {
	arm := camera.Eye.Sub(camera.Target)
	if math.Hypot(arm.X, arm.Z) <= 1e-9*arm.Len() {
		return nil, 0, errors.New("a camera that looks straight up or down has no circle to follow")
	}
	clearance := ground.clearance(camera)
	for i := range frames {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(frames))
		if i > 0 {
			camera.Eye = camera.Target.Add(scarp.Vec3{X: arm.X*cos + arm.Z*sin, Y: arm.Y, Z: arm.Z*cos - arm.X*sin})
		}
		path, raised = append(path, camera), max(raised, ground.lack(camera.Eye, clearance))
	}
	for i := range path {
		path[i].Eye.Y += raised
	}
	return path, raised, nil
}

// Through returns a smooth flight that has each of some cameras as one of its frames, and clears the ground between them.
// It starts and ends at rest, unless the last camera is the first again: then it is a loop, whose last frame leads to its first.
func Through(keys []scarp.Camera, frames int, ground Ground) ([]scarp.Camera, error) {
	if len(keys) < 2 {
		return nil, fmt.Errorf("a flight needs two cameras or more, not %d", len(keys))
	}
	loop, last := len(keys) > 2 && keys[0] == keys[len(keys)-1], frames-1
	if loop {
		last++
	}
	if last < len(keys)-1 {
		return nil, fmt.Errorf("%d frames cannot show %d cameras", frames, len(keys)+frames-1-last)
	}
	for _, key := range keys {
		if key.Orthographic != keys[0].Orthographic {
			return nil, errors.New("a flight cannot pass between an orthographic camera and one in perspective")
		}
	}
	reach := pivotReach(keys)
	route := newSpline(posesOf(keys, reach), schedule(keys, last), loop)
	var path []scarp.Camera
	for leg, key := range keys[:len(keys)-1] {
		at := func(share float64) scarp.Camera { return route.at(leg, share).camera(key, reach) }
		clearance := ground.clearance(key, keys[leg+1])
		lift := arch(func(share float64) float64 { return ground.lack(at(share).Eye, clearance) })
		path = append(path, key)
		for i, steps := 1, route.frames[leg+1]-route.frames[leg]; i < steps; i++ {
			share := float64(i) / float64(steps)
			camera := at(share)
			camera.Eye.Y += max(lift(share), ground.lack(camera.Eye, clearance))
			path = append(path, camera)
		}
	}
	return append(path, keys[len(keys)-1])[:frames], nil
}

// arch returns a smooth function from 0 to 1 that is level and 0 at both ends, and covers a rough one.
func arch(rough func(share float64) float64) func(share float64) float64 {
	var needs [256]float64
	for i := 1; i < len(needs); i++ {
		needs[i] = rough(float64(i) / float64(len(needs)))
	}
	return func(share float64) (lift float64) {
		for i := 1; i < len(needs); i++ {
			peak := float64(i) / float64(len(needs))
			t := min(share/peak, (1-share)/(1-peak))
			lift = max(lift, needs[i]*t*t*(3-2*t))
		}
		return lift
	}
}

// pivotReach returns where between the eye (0) and the target (1) the camera turns. Cameras that
// stand around one subject then circle it, where a straight path would go through it.
func pivotReach(keys []scarp.Camera) float64 {
	var eyes, targets float64
	for i, key := range keys[1:] {
		eyes, targets = eyes+key.Eye.Sub(keys[i].Eye).Len(), targets+key.Target.Sub(keys[i].Target).Len()
	}
	if eyes <= targets {
		return 0
	}
	return 1 - targets/eyes
}

// schedule gives each camera a frame from 0 to last. A leg's time is the root of how much it changes
// the picture, as in a centripetal spline, whose path makes no loops.
func schedule(keys []scarp.Camera, last int) []int {
	const pause = 0.05 // the change that a leg counts for at the least, so that a repeated camera is held
	times := make([]float64, len(keys))
	for i, b := range keys[1:] {
		a := keys[i]
		sightA, sightB := a.Target.Sub(a.Eye), b.Target.Sub(b.Eye)
		change := 2*b.Eye.Sub(a.Eye).Len()/(sightA.Len()+sightB.Len()) + sightB.Unit().Sub(sightA.Unit()).Len() + math.Abs(math.Log(b.FOV/a.FOV))
		times[i+1] = times[i] + math.Sqrt(max(change, pause))
	}
	frames, spare := make([]int, len(keys)), float64(last-(len(keys)-1))
	for i, time := range times {
		frames[i] = i + int(math.Round(spare*time/times[len(keys)-1]))
	}
	return frames
}

// pose is a camera as numbers that can be blended. Sizes are logarithms, so that a zoom looks even.
type pose [9]float64

const (
	pivotX = iota
	pivotY
	pivotZ
	azimuth // in degrees, and within half a turn of the pose before
	elevation
	logDistance
	logFOV
	logSpan
	near
)

func posesOf(keys []scarp.Camera, reach float64) []pose {
	poses := make([]pose, len(keys))
	for i, c := range keys {
		sight := c.Target.Sub(c.Eye)
		pivot, level, bearing := c.Eye.Add(sight.Scale(reach)), math.Hypot(sight.X, sight.Z), 0.0
		if level > 1e-9*sight.Len() { // looking straight down, north is at the top
			bearing = math.Atan2(sight.X, -sight.Z) / vec.Radians(1)
		}
		if i > 0 {
			bearing = poses[i-1][azimuth] + math.Remainder(bearing-poses[i-1][azimuth], 360)
		}
		poses[i] = pose{
			pivotX: pivot.X, pivotY: pivot.Y, pivotZ: pivot.Z, azimuth: bearing, elevation: math.Atan2(sight.Y, level) / vec.Radians(1),
			logDistance: math.Log(sight.Len()), logFOV: math.Log(c.FOV), near: c.Near,
			logSpan: math.Log(cmp.Or(c.Span, 2*sight.Len()*math.Tan(vec.Radians(c.FOV)/2))),
		}
	}
	return poses
}

// camera takes what a pose does not hold from another camera.
func (p pose) camera(c scarp.Camera, reach float64) scarp.Camera {
	sight := vec.Bearing(p[azimuth], p[elevation]).Scale(math.Exp(p[logDistance]))
	c.Eye = scarp.Vec3{X: p[pivotX], Y: p[pivotY], Z: p[pivotZ]}.Sub(sight.Scale(reach))
	c.Target, c.FOV, c.Near = c.Eye.Add(sight), math.Exp(p[logFOV]), max(p[near], 0)
	if c.Orthographic {
		c.Span = math.Exp(p[logSpan])
	}
	return c
}
