package viewer

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
)

// Mark is a line to draw over the picture, or else a label at From. Both are in pixels from its top left corner.
type Mark struct {
	Text string     `json:"text"`
	From [2]float64 `json:"from"`
	To   [2]float64 `json:"to"`
}

// Marks returns an example's labels, and the outline of a frozen camera's view, for a picture of some size.
func (v *Viewer) Marks(width, height int) (marks []Mark) {
	if v.shown == nil || min(width, height) < 1 {
		return nil
	}
	matrix := v.camera.ClipFromEye(width, height)
	add := func(text string, from, to scarp.Vec3) {
		a, b, seen := clipLine(toClip(matrix, from.Sub(v.camera.Eye)), toClip(matrix, to.Sub(v.camera.Eye)))
		pixel := func(p [4]float64) [2]float64 {
			return [2]float64{(1 + p[0]/p[3]) / 2 * float64(width), (1 - p[1]/p[3]) / 2 * float64(height)}
		}
		if seen {
			marks = append(marks, Mark{text, pixel(a), pixel(b)})
		}
	}
	for _, l := range v.shown.origin.example.labels {
		add(l.text, l.at, l.at)
	}
	if f := v.frozen; f != nil && f.Eye != v.camera.Eye && !v.camera.Orthographic {
		corners := viewCorners(scarp.Camera{Eye: f.Eye, Target: f.Target, FOV: v.camera.FOV}, float64(width)/float64(height))
		for i, corner := range corners {
			add("", f.Eye, corner)
			add("", corner, corners[(i+1)%len(corners)])
		}
		behind := f.Eye.Add(f.Eye.Sub(f.Target).Scale(0.06))
		add("Frozen camera", behind, behind)
	}
	return marks
}

// viewCorners returns the corners of a camera's picture, a part of the way to its target.
func viewCorners(c scarp.Camera, aspect float64) [4]scarp.Vec3 {
	const share = 0.2
	ahead, right, up := axesOf(c)
	distance := share * c.Target.Sub(c.Eye).Len()
	half, middle := distance*math.Tan(vec.Radians(c.FOV)/2), c.Eye.Add(ahead.Scale(distance))
	right, up = right.Scale(half*aspect), up.Scale(half)
	return [4]scarp.Vec3{middle.Add(right).Add(up), middle.Sub(right).Add(up), middle.Sub(right).Sub(up), middle.Add(right).Sub(up)}
}

func axesOf(c scarp.Camera) (ahead, right, up scarp.Vec3) {
	ahead = c.Target.Sub(c.Eye).Unit()
	if right = (scarp.Vec3{X: -ahead.Z, Z: ahead.X}); right.Len() < 1e-9 {
		right = scarp.Vec3{X: 1}
	}
	right = right.Unit()
	return ahead, right, right.Cross(ahead)
}

func toClip(m [16]float32, p scarp.Vec3) (clip [4]float64) {
	for i := range clip {
		clip[i] = float64(m[i])*p.X + float64(m[4+i])*p.Y + float64(m[8+i])*p.Z + float64(m[12+i])
	}
	return clip
}

// clipLine cuts a line in clip space down to the part that is in the picture.
func clipLine(a, b [4]float64) (from, to [4]float64, seen bool) {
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
