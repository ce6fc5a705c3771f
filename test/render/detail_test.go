package render_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/tess"
)

// differing counts the pixels where two pictures of positions are not the same.
func differing(a, b *scarp.Floats) (count int) {
	for i, p := range a.Pixels {
		if q := b.Pixels[i]; p != q && (!isSky(p) || !isSky(q)) {
			count++
		}
	}
	return count
}

func TestCullingKeepsThePicture(t *testing.T) {
	for name, build := range crackTerrains {
		t.Run(name, func(t *testing.T) {
			ground, r, random := build(t), newRenderer(t), rand.New(rand.NewPCG(7, 8))
			scene := sceneOf(ground, twoMaterials(ground)...)
			scene.Tessellation.ErrorPx = 3
			for i := range 12 {
				scene.Camera = randomCamera(random, ground)
				eyeLevel := i < 4
				if eyeLevel {
					scene.Camera = standing(ground, scene.Camera.Eye.X/4, scene.Camera.Eye.Z/4, 1.7, 90*float64(i), 5)
				}
				scene.Culling = tess.Culling{}
				whole, all := must(r.Floats(scene, scarp.PositionRelative, 192, 108)), must(r.Stats())
				scene.Culling = tess.DefaultCulling()
				culled, kept := must(r.Floats(scene, scarp.PositionRelative, 192, 108)), must(r.Stats())
				if all.ErrorPxAchieved != 3 || all.TrianglesDrawn != all.TrianglesEmitted {
					t.Fatalf("camera %d, with no culling: %+v", i, all)
				}
				if count := differing(whole, culled); count > 0 {
					t.Errorf("camera %d: culling changed %d pixels", i, count)
				}
				if removed := 1 - float64(kept.TrianglesDrawn)/float64(all.TrianglesDrawn); eyeLevel {
					t.Logf("at eye level culling removes %.0f%% of %d", 100*removed, all.TrianglesDrawn)
					if removed < 0.6 {
						t.Errorf("camera %d: too few", i)
					}
				}
			}
		})
	}
}

func TestEachCullRemovesTriangles(t *testing.T) {
	scene, r := sceneOf(noise()), newRenderer(t)
	scene.Camera = standing(scene.Terrain, 0, 0, 10, 0, 5)
	drawn := func(c tess.Culling) int {
		scene.Culling = c
		must(r.Floats(scene, scarp.Depth, 192, 108))
		return must(r.Stats()).TrianglesDrawn
	}
	all := drawn(tess.Culling{})
	for _, one := range []tess.Culling{{Frustum: true}, {Backface: true}, {Triangles: true}} {
		if kept := drawn(one); kept > all*9/10 {
			t.Errorf("%+v keeps %d of %d", one, kept, all)
		}
	}
}

func TestBudgetBindsInTheFirstFrame(t *testing.T) {
	const width, height, budget = 640, 360, 5000
	for name, build := range crackTerrains {
		t.Run(name, func(t *testing.T) {
			ground := build(t)
			scene := sceneOf(ground, withoutParallax(cobbles(3, 0.15)))
			scene.Tessellation.Budget = budget
			cameras := camerasOver(ground)
			cameras["touching"] = standing(ground, -500, 100, 0.09, 80, 3)
			r := newRenderer(t)
			for where, camera := range cameras {
				for _, allowed := range []float64{0.01, 0.25} { // the first overflows every list
					scene.Camera, scene.Tessellation.ErrorPx = camera, allowed
					picture, stats := must(r.Floats(scene, scarp.PositionRelative, width, height)), must(r.Stats())
					t.Logf("%s: %d of %d drawn, %.1f px", where, stats.TrianglesDrawn, stats.TrianglesEmitted, stats.ErrorPxAchieved)
					if stats.TrianglesDrawn > budget || stats.TrianglesDrawn < budget/2 || stats.ErrorPxAchieved <= allowed {
						t.Errorf("%s, error_px %g: %+v", where, allowed, stats)
					}
					if count := skyThroughGround(picture, scene, 3*stats.ErrorPxAchieved); count > 0 {
						t.Errorf("%s: %d pixels show sky through the ground", where, count)
					}
					if lone := lonePixels(t, r, scene, picture); lone != nil {
						t.Errorf("%s: pixels %v see through", where, lone)
					}
				}
			}
		})
	}
}

func TestAnyBudgetCoversTheGround(t *testing.T) {
	scene, r := sceneOf(noise()), newRenderer(t)
	scene.Camera = standing(scene.Terrain, 0, 0, 500, 0, 89)
	scene.Tessellation.ErrorPx = 0.05
	for _, budget := range []int{100_000, 1000, 100, 10, 1} {
		scene.Tessellation.Budget = budget
		picture, stats := must(r.Floats(scene, scarp.Depth, 128, 128)), must(r.Stats())
		if stats.TrianglesDrawn > max(budget, terraingpu.Roots) || (budget >= 100 && stats.TrianglesDrawn < budget/2) {
			t.Errorf("budget %d: %+v", budget, stats)
		}
		for i, p := range picture.Pixels {
			if isSky(p) {
				t.Fatalf("budget %d: pixel %d shows sky", budget, i)
			}
		}
	}
}

func TestErrorAchievedIsTrue(t *testing.T) {
	scene, r := sceneOf(noise()), newRenderer(t)
	scene.Camera, scene.Tessellation.Budget = camerasOver(scene.Terrain)["high air"], 3000
	p99 := percentile(pixelErrors(t, r, scene, newTrueSurface(scene.Terrain), 0.5), 0.99)
	if achieved := must(r.Stats()).ErrorPxAchieved; p99 > achieved || p99 < achieved/3 || achieved <= 1 {
		t.Errorf("measured %.2f px, reported %.2f", p99, achieved)
	}
}

// largestPop holds the view, draws the detail eye back to four times its distance in steps of 0.1%,
// and returns the farthest that the surface moved in one step, in pixels, away from outlines.
// It stops at the first step of more than a pixel.
func largestPop(t *testing.T, scene *scarp.Scene) (largest float64) {
	const width, height = 128, 72
	r, from := newRenderer(t), scene.Camera.Eye.Sub(scene.Camera.Target)
	scene.Tessellation.ErrorPx = 8
	var before *scarp.Floats
	for scale := 0.5; scale < 2 && largest <= 1; scale *= 1.001 {
		eye := scene.Camera.Target.Add(from.Scale(scale))
		scene.Camera.DetailEye = &eye
		now := must(r.Floats(scene, scarp.PositionRelative, width, height))
		for i := 0; before != nil && i < width*height; i++ {
			largest = max(largest, surfaceMoved(before, now, i%width, i/width)/pixelAngle(scene.Camera, height))
		}
		before = now
	}
	return largest
}

// surfaceMoved returns how far a pixel's point moved square to the surface, over its distance; 0 at an outline.
func surfaceMoved(before, now *scarp.Floats, x, y int) float64 {
	if x == 0 || y == 0 || x == now.Width-1 || y == now.Height-1 {
		return 0
	}
	least := math.Inf(1)
	for _, f := range [2]*scarp.Floats{before, now} {
		here, left, right, up, down := vecOf(f.At(x, y)), vecOf(f.At(x-1, y)), vecOf(f.At(x+1, y)), vecOf(f.At(x, y-1)), vecOf(f.At(x, y+1))
		normal := right.Sub(left).Cross(down.Sub(up)).Unit()
		if !(math.Abs(normal.Dot(here.Unit())) > 0.25) { // also for the sky's NaN
			return 0
		}
		least = min(least, math.Abs(vecOf(now.At(x, y)).Sub(vecOf(before.At(x, y))).Dot(normal))/here.Len())
	}
	return least
}

func TestTerrainDoesNotPop(t *testing.T) {
	scene := sceneOf(noise(), withoutParallax(cobbles(90, 12)))
	scene.Camera = scarp.Camera{Eye: v3(500, 700, 800), Target: v3(600, 0, 300), FOV: 50} // with the borders in view
	smooth := largestPop(t, scene)
	scene.Tessellation.Partition = tess.Integer
	abrupt := largestPop(t, scene)
	t.Logf("the largest step is %.2f px with morphing, and at least %.2f without", smooth, abrupt)
	if smooth > 1 || abrupt <= 1 {
		t.Fail()
	}
}

func TestReliefRisesIntoView(t *testing.T) {
	spikes := cobbles(40, 30)
	spikes.Midlevel = 0
	scene, r := sceneOf(flat(33, 10), withoutParallax(spikes)), newRenderer(t)
	// The whole of the undisplaced plain is below the frustum.
	scene.Camera = scarp.Camera{Eye: v3(0, 5, 200), Target: v3(0, 45, 0), FOV: 20}
	culled := must(r.Floats(scene, scarp.PositionRelative, 128, 72))
	scene.Culling = tess.Culling{}
	whole := must(r.Floats(scene, scarp.PositionRelative, 128, 72))
	if isSky(culled.At(64, 71)) || differing(culled, whole) > 0 {
		t.Errorf("%d pixels differ; the lowest shows %v", differing(culled, whole), culled.At(64, 71))
	}
}
