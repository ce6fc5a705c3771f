package display

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/viewer/input"
	"github.com/scarp3d/scarp/internal/vec"
)

// Mark is a line to draw over the picture, or else a label at From. Both are in pixels from its top left corner.
type Mark struct {
	Text string     `json:"text"`
	From [2]float64 `json:"from"`
	To   [2]float64 `json:"to"`
}

// Marks returns an example's labels, and the outline of a frozen camera's frustum, for a picture of some size in pixels.
func (d *Display) Marks(width, height int) (marks []Mark) {
	shown, camera := d.Host.Loader.Shown(), d.Host.Camera.Current()
	if shown == nil || min(width, height) < 1 {
		return nil
	}
	matrix := camera.ClipFromEye(width, height)
	add := func(text string, from, to scarp.Vec3) {
		a, b, visible := clipLine(toClip(matrix, from.Sub(camera.Eye)), toClip(matrix, to.Sub(camera.Eye)))
		pixel := func(p [4]float64) [2]float64 {
			return [2]float64{(1 + p[0]/p[3]) / 2 * float64(width), (1 - p[1]/p[3]) / 2 * float64(height)}
		}
		if visible {
			marks = append(marks, Mark{text, pixel(a), pixel(b)})
		}
	}
	for _, l := range shown.Source.Example.Labels {
		add(l.Text, l.At, l.At)
	}
	if f := d.Host.Camera.Frozen(); f != nil && f.Eye != camera.Eye && !camera.Orthographic {
		corners := frustumCorners(scarp.Camera{Eye: f.Eye, Target: f.Target, FOV: camera.FOV}, float64(width)/float64(height))
		for i, corner := range corners {
			add("", f.Eye, corner)
			add("", corner, corners[(i+1)%len(corners)])
		}
		behind := f.Eye.Add(f.Eye.Sub(f.Target).Scale(0.06)) // clear of the lines; chosen by eye
		add("Frozen camera", behind, behind)
	}
	return marks
}

// frustumCorners returns the corners of a cross-section of a camera's frustum, in world space.
func frustumCorners(c scarp.Camera, aspect float64) [4]scarp.Vec3 {
	const share = 0.2 // of the way from the eye to the target; chosen by eye
	ahead, right, up := input.Axes(c)
	distance := share * c.Target.Sub(c.Eye).Len()
	half, middle := distance*math.Tan(vec.Radians(c.FOV)/2), c.Eye.Add(ahead.Scale(distance))
	right, up = right.Scale(half*aspect), up.Scale(half)
	return [4]scarp.Vec3{middle.Add(right).Add(up), middle.Sub(right).Add(up), middle.Sub(right).Sub(up), middle.Add(right).Sub(up)}
}

// toClip multiplies a point, relative to the eye, by a column-major matrix.
func toClip(m [16]float32, p scarp.Vec3) (clip [4]float64) {
	for i := range clip {
		clip[i] = float64(m[i])*p.X + float64(m[4+i])*p.Y + float64(m[8+i])*p.Z + float64(m[12+i])
	}
	return clip
}

// clipLine clips a line in clip space against the four sides of the frustum and its near plane (depth is reversed).
func clipLine(a, b [4]float64) (from, to [4]float64, visible bool) {
	for _, side := range [][4]float64{{1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}, {0, 0, -1, 1}} {
		inside := func(p [4]float64) float64 { return side[0]*p[0] + side[1]*p[1] + side[2]*p[2] + side[3]*p[3] }
		da, db := inside(a), inside(b)
		if da < 0 && db < 0 {
			return a, b, false
		}
		var crossing [4]float64
		for i := range crossing {
			crossing[i] = a[i] + (b[i]-a[i])*da/(da-db)
		}
		if da < 0 {
			a = crossing
		} else if db < 0 {
			b = crossing
		}
	}
	return a, b, true
}
