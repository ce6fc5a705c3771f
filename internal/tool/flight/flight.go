// Package flight makes camera paths, one camera a frame: a [Turntable] around a target, or a spline [Through] key cameras.
// Both keep the eye above the terrain. A leg is the part of a path between two successive key cameras.
package flight

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
)

// Ground returns the terrain's height in metres at a world position, or NaN where there is no terrain. It may be nil.
type Ground func(x, z float64) float64

// altitude returns a point's height above the ground, or NaN where there is none.
func (g Ground) altitude(p scarp.Vec3) float64 {
	if g == nil {
		return math.NaN()
	}
	return p.Y - g(p.X, p.Z)
}

// liftNeeded returns how far a point must rise to reach an altitude. It is 0 if either altitude is NaN.
func (g Ground) liftNeeded(p scarp.Vec3, altitude float64) float64 {
	if liftNeeded := altitude - g.altitude(p); liftNeeded > 0 {
		return liftNeeded
	}
	return 0
}

// clearance returns the altitude to keep between some cameras: half that of the lowest, and at most a tenth of any
// camera's distance to its target. It is NaN, which disables lifting, if a camera was placed under the ground.
func (g Ground) clearance(cameras ...scarp.Camera) float64 {
	lowest := math.Inf(1)
	for _, c := range cameras {
		lowest = min(lowest, c.Target.Sub(c.Eye).Len()/10)
		if altitude := g.altitude(c.Eye); altitude < 0 {
			return math.NaN()
		} else if altitude/2 < lowest {
			lowest = altitude / 2
		}
	}
	return lowest
}

// Turntable returns one turn of a camera about the vertical through its target, anticlockwise from above.
// The frames loop. If the ground is in the way, the whole circle is raised, by the returned distance in metres.
func Turntable(camera scarp.Camera, frames int, ground Ground) (path []scarp.Camera, raised float64, err error) {
	offset := camera.Eye.Sub(camera.Target)
	if math.Hypot(offset.X, offset.Z) <= 1e-9*offset.Len() {
		return nil, 0, errors.New("a camera that looks straight up or down has no circle to follow")
	}
	clearance := ground.clearance(camera)
	for i := range frames {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(frames))
		if i > 0 {
			camera.Eye = camera.Target.Add(scarp.Vec3{X: offset.X*cos + offset.Z*sin, Y: offset.Y, Z: offset.Z*cos - offset.X*sin})
		}
		path, raised = append(path, camera), max(raised, ground.liftNeeded(camera.Eye, clearance))
	}
	for i := range path {
		path[i].Eye.Y += raised
	}
	return path, raised, nil
}

// Through returns a smooth path that has each key camera as one of its frames, and clears the ground between them.
// It starts and ends at rest, unless the last key equals the first: then the frames loop.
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
	pivotAt := pivotFraction(keys)
	route := newSpline(posesOf(keys, pivotAt), keyFrames(keys, last), loop)
	var path []scarp.Camera
	for leg, key := range keys[:len(keys)-1] {
		at := func(progress float64) scarp.Camera { return route.at(leg, progress).camera(key, pivotAt) }
		clearance := ground.clearance(key, keys[leg+1])
		lift := smoothEnvelope(func(progress float64) float64 { return ground.liftNeeded(at(progress).Eye, clearance) })
		path = append(path, key)
		for i, steps := 1, route.frames[leg+1]-route.frames[leg]; i < steps; i++ {
			progress := float64(i) / float64(steps)
			camera := at(progress)
			camera.Eye.Y += max(lift(progress), ground.liftNeeded(camera.Eye, clearance))
			path = append(path, camera)
		}
	}
	return append(path, keys[len(keys)-1])[:frames], nil
}

// smoothEnvelope returns a function on 0..1 that is at least rough at each of 255 samples, and has value and slope 0
// at both ends. It is the maximum of one smoothstep hump for each sample.
func smoothEnvelope(rough func(progress float64) float64) func(progress float64) float64 {
	var samples [256]float64
	for i := 1; i < len(samples); i++ {
		samples[i] = rough(float64(i) / float64(len(samples)))
	}
	return func(progress float64) (lift float64) {
		for i := 1; i < len(samples); i++ {
			peak := float64(i) / float64(len(samples))
			t := min(progress/peak, (1-progress)/(1-peak))
			lift = max(lift, samples[i]*t*t*(3-2*t))
		}
		return lift
	}
}

// pivotFraction returns the point between the eye (0) and the target (1) that follows the spline. It is near the target
// when the targets move less than the eyes, so that cameras around one subject orbit it and do not fly through it.
func pivotFraction(keys []scarp.Camera) float64 {
	var eyes, targets float64
	for i, key := range keys[1:] {
		eyes, targets = eyes+key.Eye.Sub(keys[i].Eye).Len(), targets+key.Target.Sub(keys[i].Target).Len()
	}
	if eyes <= targets {
		return 0
	}
	return 1 - targets/eyes
}

// keyFrames gives each key camera a frame from 0 to last. A leg's duration is the square root of how much the view
// changes along it. That is centripetal parameterisation (Lee 1989), which avoids loops and cusps.
func keyFrames(keys []scarp.Camera, last int) []int {
	const pause = 0.05 // the minimum change of a leg, so that repeating a camera gives a pause
	times := make([]float64, len(keys))
	for i, b := range keys[1:] {
		a := keys[i]
		viewA, viewB := a.Target.Sub(a.Eye), b.Target.Sub(b.Eye)
		// Movement relative to the distance to the target, plus the turn, plus the zoom. Each is about 1 for a wholly new view.
		change := 2*b.Eye.Sub(a.Eye).Len()/(viewA.Len()+viewB.Len()) + viewB.Unit().Sub(viewA.Unit()).Len() + math.Abs(math.Log(b.FOV/a.FOV))
		times[i+1] = times[i] + math.Sqrt(max(change, pause))
	}
	frames, spare := make([]int, len(keys)), float64(last-(len(keys)-1))
	for i, time := range times {
		frames[i] = i + int(math.Round(spare*time/times[len(keys)-1]))
	}
	return frames
}

// pose is a camera as numbers that can be interpolated. Sizes are logarithms, so that a zoom looks even.
type pose [9]float64

const (
	pivotX = iota // the pivot's world position, in metres
	pivotY
	pivotZ
	azimuth     // of the view direction, in degrees; unwrapped to within 180 of the previous pose
	elevation   // of the view direction, in degrees
	logDistance // from the eye to the target
	logFOV
	logSpan // of an orthographic view
	near    // the near plane's distance
)

func posesOf(keys []scarp.Camera, pivotAt float64) []pose {
	poses := make([]pose, len(keys))
	for i, c := range keys {
		view := c.Target.Sub(c.Eye)
		pivot, level, bearing := c.Eye.Add(view.Scale(pivotAt)), math.Hypot(view.X, view.Z), 0.0
		if level > 1e-9*view.Len() { // looking straight down, north is at the top
			bearing = math.Atan2(view.X, -view.Z) / vec.Radians(1)
		}
		if i > 0 {
			bearing = poses[i-1][azimuth] + math.Remainder(bearing-poses[i-1][azimuth], 360)
		}
		poses[i] = pose{
			pivotX: pivot.X, pivotY: pivot.Y, pivotZ: pivot.Z, azimuth: bearing, elevation: math.Atan2(view.Y, level) / vec.Radians(1),
			logDistance: math.Log(view.Len()), logFOV: math.Log(c.FOV), near: c.Near,
			logSpan: math.Log(cmp.Or(c.Span, 2*view.Len()*math.Tan(vec.Radians(c.FOV)/2))),
		}
	}
	return poses
}

// camera returns c with the values of the pose.
func (p pose) camera(c scarp.Camera, pivotAt float64) scarp.Camera {
	view := vec.Bearing(p[azimuth], p[elevation]).Scale(math.Exp(p[logDistance]))
	c.Eye = scarp.Vec3{X: p[pivotX], Y: p[pivotY], Z: p[pivotZ]}.Sub(view.Scale(pivotAt))
	c.Target, c.FOV, c.Near = c.Eye.Add(view), math.Exp(p[logFOV]), max(p[near], 0)
	if c.Orthographic {
		c.Span = math.Exp(p[logSpan])
	}
	return c
}
