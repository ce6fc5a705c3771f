package render

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// change is how a live frame differs from the one before. A greater value outweighs a lesser.
type change int

const (
	unchanged change = iota
	streamed         // pages of terrain or of clusters have arrived
	retuned          // the tessellation's error differs, as a governor makes it
	moved            // the camera, objects or lights have moved a little
	cut              // the earlier picture is of no use: something has jumped, or has been edited
)

// The least changes from one frame to the next that count as a cut. At 60 frames a second, each is far faster than the eye can follow.
const (
	cutTurn       = 1.0 / 3 // of the field of view, or of an orthographic picture's height
	cutZoom       = 1.25    // as a factor
	cutJerk       = 0.3     // the change of the eye's step, over the distance to the nearest surface
	cutLightTurn  = 0.02    // radians, of a light's axis, or of its position as seen from the eye
	cutLightColor = 0.05    // of its colour
)

// continuity compares each live frame with the one before.
type continuity struct {
	fixed    fixedInputs
	errorPx  float64
	revision gpuscene.Revision
	camera   camera.Camera
	eyeStep  vec.V3 // into that frame
	lights   []light.Light
	objects  gpuscene.Motion
	relit    bool // lights or objects, and so shadows, have moved
	swayed   bool // the wind has moved some of those
	jumped   bool // the camera has, and nothing was edited
}

// fixedInputs is what cannot change without a cut.
type fixedInputs struct {
	contents     gpuscene.Contents
	settings     pass.Settings
	tessellation tess.Settings // without the error
	culling      tess.Culling
}

// advance makes a frame the latest, and returns how it differs. The scene has been updated for it.
func (c *continuity) advance(f *pass.Frame, scene *gpuscene.Scene, bounds gpuscene.Bounds) (largest change) {
	note := func(kind change, happened bool) {
		if happened {
			largest = max(largest, kind)
		}
	}
	fixed := fixedInputs{scene.Contents(&f.Request), f.Settings, f.Tessellation, f.Culling}
	fixed.tessellation.ErrorPx, fixed.tessellation.EdgePx = 0, 0
	objectsMoved, objectJumped := c.objects.Advance(scene, &f.Request)
	lights := c.advanceLights(f)
	c.swayed = scene.Revision().Wind() != c.revision.Wind()
	objectsMoved = objectsMoved || c.swayed
	c.relit = objectsMoved || lights != unchanged

	note(streamed, scene.Revision() != c.revision)
	note(retuned, f.Tessellation.Pixels() != c.errorPx)
	note(moved, objectsMoved || f.Camera != c.camera)
	note(lights, true)
	c.jumped = fixed == c.fixed && f.Camera.Output == c.camera.Output && c.cameraJumps(&f.Camera, bounds.Nearest)
	note(cut, fixed != c.fixed || objectJumped || c.cameraJumps(&f.Camera, bounds.Nearest))
	c.eyeStep = f.Camera.Eye.Sub(c.camera.Eye)
	c.fixed, c.errorPx, c.revision, c.camera = fixed, f.Tessellation.Pixels(), scene.Revision(), f.Camera
	return largest
}

func (c *continuity) cameraJumps(to *camera.Camera, nearest float64) bool {
	from := &c.camera
	zoom := to.HeightAt(1) / from.HeightAt(1)
	if to.Output != from.Output || to.Orthographic() != from.Orthographic() || max(zoom, 1/zoom) > cutZoom {
		return true
	}
	fromRight, _ := from.Axes()
	toRight, _ := to.Axes()
	if min(to.Forward.Dot(from.Forward), toRight.Unit().Dot(fromRight.Unit())) < math.Cos(cutTurn*vec.Radians(to.FOV)) {
		return true
	}
	// A fast step is no cut if it carries on from the last.
	step, limit := to.Eye.Sub(from.Eye), cutJerk*nearest
	if to.Orthographic() {
		limit = max(limit, cutTurn*to.Span)
	}
	return min(step.Len(), step.Sub(c.eyeStep).Len()) > limit
}

func (c *continuity) advanceLights(f *pass.Frame) (kind change) {
	sun := light.Light{Axis: f.ToSun}
	switch {
	case len(c.lights) != 1+len(f.Lights) || lightJumps(c.lights[0], sun, f.Camera.Eye):
		kind = cut
	case c.lights[0] != sun || !slices.Equal(c.lights[1:], f.Lights):
		kind = moved
		for i, l := range f.Lights {
			if lightJumps(c.lights[1+i], l, f.Camera.Eye) {
				kind = cut
			}
		}
	}
	c.lights = append(append(c.lights[:0], sun), f.Lights...)
	return kind
}

func lightJumps(from, to light.Light, eye vec.V3) bool {
	return from.Shadows != to.Shadows || from.Inner != to.Inner || from.Outer != to.Outer ||
		math.Abs(to.Range-from.Range) > cutLightColor*to.Range || to.Color.Sub(from.Color).Len() > cutLightColor*to.Color.Len() ||
		to.Axis.Sub(from.Axis).Len() > cutLightTurn || to.Position.Sub(from.Position).Len() > cutLightTurn*to.Position.Sub(eye).Len()
}
