package shadow

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/vec"
)

// viewVolume is where a camera can see a surface: the part of its frustum that is inside the scene's box.
type viewVolume struct {
	camera camera.Camera
	box    vec.Box // from the eye
	sides  [4]vec.Plane
	// caps are directions within the frustum. Planes across them stand in for a sphere around the eye.
	caps [5]vec.V3
	// cornerCosine is the least view depth of a point of the frustum that is a metre from the eye.
	cornerCosine float64
}

// widened returns a camera whose picture takes in some times as much in each direction.
func widened(c camera.Camera, scale float64) camera.Camera {
	c.FOV, c.Span = math.Atan(scale*math.Tan(vec.Radians(c.FOV)/2))*360/math.Pi, scale*c.Span
	return c
}

// withJitter returns a camera that sees two more pixels on each side.
func withJitter(c camera.Camera) camera.Camera {
	return widened(c, 1+4/float64(min(c.Width, c.Height)))
}

func newViewVolume(c camera.Camera, scene vec.Box) viewVolume {
	right, up := c.Axes()
	v := viewVolume{
		camera: c, box: vec.Box{Min: scene.Min.Sub(c.Eye), Max: scene.Max.Sub(c.Eye)}, sides: c.FrustumSides(),
		cornerCosine: 1 / math.Hypot(1, right.Add(up).Len()),
	}
	v.caps[4] = c.Forward
	for i := range 4 { // toward the middle of each outer part of the picture
		v.caps[i] = c.Forward.Add(right.Scale(1.4*float64(i&1) - 0.7)).Add(up.Scale(float64(i>>1) - 0.5)).Unit()
	}
	return v
}

// farthest returns the distance from the eye to the box's farthest corner.
func (v *viewVolume) farthest() float64 {
	b := &v.box
	return vec.V3{X: max(-b.Min.X, b.Max.X), Y: max(-b.Min.Y, b.Max.Y), Z: max(-b.Min.Z, b.Max.Z)}.Len()
}

// footprint projects along a light the part of the volume that lies in a slab and between two distances from the eye, with a margin on all sides.
// The result is in metres from the eye. An orthographic camera's volume is not cut by distance.
func (v *viewVolume) footprint(p *polygon, light *axes, near, far, margin float64, slab gpuscene.Slab) {
	c := &v.camera
	planes := append(make([]vec.Plane, 0, 18), v.sides[:]...)
	if c.Orthographic() {
		far = v.farthest()
		planes = append(planes, vec.Plane{Normal: c.Forward})
	} else {
		planes = append(planes, vec.Plane{Normal: c.Forward, Offset: -near * v.cornerCosine})
		for _, direction := range &v.caps {
			planes = append(planes, vec.Plane{Normal: direction.Scale(-1), Offset: far})
		}
	}
	for _, axis := range [...]vec.V3{{X: 1}, {Y: 1}, {Z: 1}} {
		if low := axis.Dot(v.box.Min); low > -far {
			planes = append(planes, vec.Plane{Normal: axis, Offset: -low})
		}
		if high := axis.Dot(v.box.Max); high < far {
			planes = append(planes, vec.Plane{Normal: axis.Scale(-1), Offset: high})
		}
	}
	if slab != (gpuscene.Slab{}) {
		eye := slab.Normal.Dot(c.Eye)
		planes = append(planes, vec.Plane{Normal: slab.Normal, Offset: eye - slab.Low}, vec.Plane{Normal: slab.Normal.Scale(-1), Offset: slab.High - eye})
	}
	for i, plane := range planes {
		planes[i] = vec.Plane{Normal: light.of(plane.Normal), Offset: plane.Offset + margin}
	}

	// Fourier-Motzkin elimination: a ray of the light meets the volume if it enters every plane before it leaves any.
	p.setSquare(-far-margin, far+margin)
	for _, a := range planes {
		if a.Normal.Z == 0 {
			p.clip(point{a.Normal.X, a.Normal.Y}, a.Offset)
		}
		for i := 0; i < len(planes) && a.Normal.Z > 0; i++ {
			if b := planes[i]; b.Normal.Z < 0 {
				both := a.Scale(-b.Normal.Z).Add(b.Scale(a.Normal.Z))
				p.clip(point{both.Normal.X, both.Normal.Y}, both.Offset)
			}
		}
	}
}

// cameraMotion is how a camera changed in one frame.
type cameraMotion struct {
	step               vec.V3
	azimuth, elevation float64 // in degrees
}

func bearingOf(direction vec.V3) (azimuth, elevation float64) {
	return math.Atan2(direction.X, -direction.Z) * 180 / math.Pi, math.Atan2(direction.Y, math.Hypot(direction.X, direction.Z)) * 180 / math.Pi
}

func motionBetween(from, to *camera.Camera) cameraMotion {
	azimuth, elevation := bearingOf(to.Forward)
	lastAzimuth, lastElevation := bearingOf(from.Forward)
	return cameraMotion{to.Eye.Sub(from.Eye), math.Remainder(azimuth-lastAzimuth, 360), elevation - lastElevation}
}

// How far ahead a camera's motion is followed. Longer makes frames that draw pages rarer, and each of them dearer.
const (
	lookAheadFrames = 30
	lookAheadTurn   = 1.0 / 3 // of the field of view
	lookAheadStep   = 0.3     // of the distance that a map reaches
)

// ahead returns where a camera will be if it carries on, for a share of the time that a map of some reach looks ahead.
func (m *cameraMotion) ahead(c camera.Camera, reach, share float64) camera.Camera {
	frames := share * min(lookAheadFrames, lookAheadTurn*c.FOV/math.Hypot(m.azimuth, m.elevation), lookAheadStep*reach/m.step.Len())
	azimuth, elevation := bearingOf(c.Forward)
	c.Eye = c.Eye.Add(m.step.Scale(frames))
	c.Forward = vec.Bearing(azimuth+frames*m.azimuth, min(max(elevation+frames*m.elevation, -90), 90))
	return c
}
