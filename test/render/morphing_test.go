package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/tess"
)

// largestPop keeps the view fixed and moves Camera.DetailEye from half to twice the eye's distance, in steps of 0.1%.
// It returns the largest movement of the surface in one step, in pixels, ignoring silhouettes.
// It stops at the first step of more than a pixel. Live frames keep their tessellation, and stills do not.
func largestPop(t *testing.T, scene *scarp.Scene, live bool) (largest float64) {
	const width, height = 128, 72
	r, from := newRenderer(t), scene.Camera.Eye.Sub(scene.Camera.Target)
	scene.Tessellation.ErrorPx = 8
	var before *scarp.Floats
	for scale := 0.5; scale < 2 && largest <= 1; scale *= 1.001 {
		eye := scene.Camera.Target.Add(from.Scale(scale))
		scene.Camera.DetailEye = &eye
		var now *scarp.Floats
		if live {
			now = must(livePositions(r, scene, width, height))
		} else {
			now = must(r.Floats(scene, scarp.PositionRelative, width, height))
		}
		for i := 0; before != nil && i < width*height; i++ {
			largest = max(largest, surfaceMovement(before, now, i%width, i/width)/pixelAngle(scene.Camera, height))
		}
		before = now
	}
	return largest
}

// surfaceMovement returns how far a pixel's point moved along the surface normal, divided by its distance from the eye.
// It returns 0 at a silhouette.
func surfaceMovement(before, now *scarp.Floats, x, y int) float64 {
	if x == 0 || y == 0 || x == now.Width-1 || y == now.Height-1 {
		return 0
	}
	smallest := math.Inf(1)
	for _, f := range [2]*scarp.Floats{before, now} {
		here, left, right, up, down := vecOf(f.At(x, y)), vecOf(f.At(x-1, y)), vecOf(f.At(x+1, y)), vecOf(f.At(x, y-1)), vecOf(f.At(x, y+1))
		normal := right.Sub(left).Cross(down.Sub(up)).Unit()
		if !(math.Abs(normal.Dot(here.Unit())) > 0.25) { // negated so that the sky's NaN passes too
			return 0
		}
		smallest = min(smallest, math.Abs(vecOf(now.At(x, y)).Sub(vecOf(before.At(x, y))).Dot(normal))/here.Len())
	}
	return smallest
}

func TestTerrainDoesNotPop(t *testing.T) {
	scene := sceneOf(noisyTerrain(), withoutParallax(cobbles(90, 12)))
	scene.Camera = scarp.Camera{Eye: v3(500, 700, 800), Target: v3(600, 0, 300), FOV: 50} // with the borders in view
	smooth := max(largestPop(t, scene, false), largestPop(t, scene, true))
	scene.Tessellation.Partition = tess.Integer
	abrupt := largestPop(t, scene, true)
	t.Logf("the largest step is %.2f px with morphing, and at least %.2f without", smooth, abrupt)
	if smooth > 1 || abrupt <= 1 {
		t.Fail()
	}
}

func TestMeshDoesNotPop(t *testing.T) {
	bumpy := withoutParallax(cobbles(5, 0.25)).Material
	scene := objectScene(objectOf(octahedron(), bumpy))
	scene.Tessellation.Smoothing, scene.Camera.FOV = tess.PN, 14
	smooth := max(largestPop(t, scene, false), largestPop(t, scene, true))
	scene.Tessellation.Partition = tess.Pow2
	abrupt := largestPop(t, scene, true)
	t.Logf("the largest step is %.2f px with morphing, and at least %.2f without", smooth, abrupt)
	if smooth > 1 || abrupt <= 1 {
		t.Fail()
	}
}
