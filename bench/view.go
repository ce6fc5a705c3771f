//go:build linux && (amd64 || arm64)

package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/bench"
	"github.com/scarp3d/scarp/internal/vec"
)

// uniforms is Frame in frame.glsl.
type uniforms struct {
	clip                 [16]float32
	planes               [4][4]float32
	eyeInTiles           [3]float32
	eyeHeight            float32
	eyeCell, eyeFraction [2]float32
	segmentAngle         float32
	cubicRange           float32
	reliefRange          float32
	staticStep           float32
}

// view is a camera in the form that frustum culling needs.
type view struct {
	eye        vec.V3
	pixelAngle float64 // radians
	clip       [16]float32
	planes     [4]vec.V3 // the frustum's unit normals, inward
}

func newView(t *bench.Trial, c scarp.Camera) *view {
	v := &view{eye: c.Eye, pixelAngle: t.PixelAngle(c), clip: c.ClipFromEye(t.Width, t.Height)}
	row := func(i int) vec.V3 { return bench.Widen([3]float32{v.clip[i], v.clip[4+i], v.clip[8+i]}) }
	v.planes = [4]vec.V3{row(3).Add(row(0)).Unit(), row(3).Sub(row(0)).Unit(), row(3).Add(row(1)).Unit(), row(3).Sub(row(1)).Unit()}
	return v
}

func (v *view) uniforms() uniforms {
	u := uniforms{clip: v.clip}
	for i, plane := range v.planes {
		u.planes[i] = vec4(plane)
	}
	return u
}

// box is an axis-aligned bounding box.
type box struct{ centre, half vec.V3 }

func boxAround(low, high vec.V3, margin float64) box {
	return box{low.Add(high).Scale(0.5), high.Sub(low).Scale(0.5).Add(vec.V3{X: margin, Y: margin, Z: margin})}
}

func abs(v vec.V3) vec.V3 { return vec.V3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)} }

func (v *view) inFrustum(b box) bool {
	for _, plane := range v.planes {
		if plane.Dot(b.centre.Sub(v.eye))+abs(plane).Dot(b.half) < 0 {
			return false
		}
	}
	return true
}

func (v *view) distance(b box) float64 {
	gap := abs(b.centre.Sub(v.eye)).Sub(b.half)
	return vec.V3{X: max(gap.X, 0), Y: max(gap.Y, 0), Z: max(gap.Z, 0)}.Len()
}

// nearToFar returns the indices of the boxes in the frustum, nearest first.
func (v *view) nearToFar(boxes []box) (visible []int) {
	distances := make([]float64, len(boxes))
	for i, b := range boxes {
		if v.inFrustum(b) {
			visible, distances[i] = append(visible, i), v.distance(b)
		}
	}
	slices.SortFunc(visible, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	return visible
}
