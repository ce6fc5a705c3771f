package render_test

import (
	"maps"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/render/patchtree"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// These tests draw live frames along paths, so that each frame is made from what the one before it has kept.

func lastWork(r *scarp.Renderer) patchtree.Work {
	tessellator, _, err := rendererField[render.Renderer](r, "passes").Tessellator()
	must(0, err)
	return must(tessellator.Work())
}

// wanderingCamera flies low over a terrain, forward and then back, turning and zooming as it goes.
func wanderingCamera(scene *scarp.Scene, frame int) scarp.Camera {
	along := 14 * math.Sin(float64(frame)/12)
	camera := cameraAbove(scene.Terrain, -270+along, -230+along/2, 12+along/3, 100+4*float64(frame), 12)
	camera.FOV += 3 * math.Sin(float64(frame)/5)
	return camera
}

func TestKeptTerrainEqualsAFreshOne(t *testing.T) {
	const width, height, frames = 96, 54, 40
	for name, build := range roughTerrains {
		t.Run(name, func(t *testing.T) {
			ground, moving, fresh := build(t), newRenderer(t), newRenderer(t)
			scene := sceneOf(ground, twoLayers(ground)...)
			scene.Culling = tess.Culling{}
			var diced, patches int
			for i := range frames {
				scene.Camera = wanderingCamera(scene, i)
				must(livePositions(moving, scene, width, height))
				diced, patches = diced+lastWork(moving).Diced, patches+must(moving.Stats()).Patches
				if open := openInnerEdges(t, moving, scene, 0.5); len(open) > 0 {
					t.Fatalf("frame %d: %d open edges, such as %v", i, len(open), open[0])
				}
				if i%4 == 3 {
					must(fresh.Floats(scene, scarp.Depth, width, height))
					if got, want := edgeUses(t, moving), edgeUses(t, fresh); !maps.Equal(got, want) {
						t.Errorf("frame %d: its %d edges differ from a still's %d", i, len(got), len(want))
					}
				}
			}
			t.Logf("%d of %d patches were diced", diced, patches)
			if diced > patches*3/4 {
				t.Fail()
			}
		})
	}
}

// Patches leave the view and come back, and are hidden and uncovered.
func TestKeptTerrainDrawsAStillsPicture(t *testing.T) {
	const width, height, frames = 160, 90, 30
	for _, rasteriser := range []scarp.Rasteriser{scarp.ComputeRasteriser, scarp.HardwareRasteriser} {
		scene, moving, fresh := sceneOf(noisyTerrain(), withoutParallax(cobbles(4, 0.4))), newRenderer(t), newRenderer(t)
		scene.Render.Rasteriser = rasteriser
		for i := range frames {
			scene.Camera = wanderingCamera(scene, 2*i)
			got := must(livePositions(moving, scene, width, height))
			if i%3 == 2 {
				if count := countChangedPositions(got, must(fresh.Floats(scene, scarp.PositionRelative, width, height))); count > 0 {
					t.Errorf("%s, frame %d: %d pixels differ from a still", rasteriser, i, count)
				}
			}
		}
	}
}

// orbitingCamera circles a scene's target, and closes in on it and draws back.
func orbitingCamera(start scarp.Camera, frame int) scarp.Camera {
	distance, angle := start.Eye.Sub(start.Target).Len()*(0.75+0.25*math.Cos(float64(frame)/7)), float64(frame)/40
	start.Eye = start.Target.Add(v3(math.Cos(angle), 0.4, math.Sin(angle)).Unit().Scale(distance))
	return start
}

func TestKeptMeshesAreWatertight(t *testing.T) {
	const width, height = 128, 96
	r := newRenderer(t)
	for name, build := range closedMeshes() {
		t.Run(name, func(t *testing.T) {
			scene := build(t)
			scene.Tessellation.Smoothing, scene.Tessellation.ErrorPx, scene.Culling = tess.PN, 0.4, tess.Culling{}
			start := scene.Camera
			for _, i := range []int{0, 1, 2, 4, 7, 11, 16, 22, 23} { // short steps keep patches, and long ones replace them
				scene.Camera = orbitingCamera(start, i)
				must(livePositions(r, scene, width, height))
				if open := unpairedEdges(t, r); open != nil {
					t.Fatalf("frame %d: %d open edges, such as %v", i, len(open), open[0])
				}
			}
		})
	}
}

func TestKeptTessellationHoldsErrorPx(t *testing.T) {
	const frames = 24
	m := cobbles(3, 0.2)
	m.Mapping, m.Midlevel = "triplanar", 1
	layer := withoutParallax(m)
	ground := sceneOf(flatTerrain(65, 30), layer)
	truth := newTrueSurface(ground.Terrain)
	for name, scene := range map[string]*scarp.Scene{"terrain": ground, "mesh": objectScene(objectOf(mesh.Plane(1920), layer.Material))} {
		r := newRenderer(t)
		for i := range frames {
			scene.Camera = cameraAbove(ground.Terrain, 30+0.04*float64(i), 70, 2+0.5*math.Cos(float64(i)/5), 40+3*float64(i), 20)
			picture := must(livePositions(r, scene, errorWidth, errorHeight))
			if i%8 != 7 {
				continue
			}
			errors := make([]float64, len(picture.Pixels)/7)
			parallel.For(len(errors), func(j int) {
				if p := picture.Pixels[7*j]; !isSky(p) {
					pixel := vecOf(p).Len() * pixelAngle(scene.Camera, errorHeight)
					errors[j] = truth.distance(vecOf(p).Add(scene.Camera.Eye), pixel/3) / pixel
				}
			})
			if p99, p999 := percentile(errors, 0.99), percentile(errors, 0.999); p99 > 1 || p999 > 2 || must(r.Stats()).ErrorPxAchieved != 1 {
				t.Errorf("%s, frame %d: 99%% within %.2f px and 99.9%% within %.2f; %+v", name, i, p99, p999, must(r.Stats()))
			}
		}
	}
}

func TestWorkFollowsWhatHasChanged(t *testing.T) {
	const width, height = 240, 135
	scene, r := sceneOf(noisyTerrain()), newRenderer(t)
	ball := objectAt(mesh.Sphere(1), mesh.Translate(0, 280, -20), withoutParallax(cobbles(1, 0.1)).Material)
	scene.Objects, scene.Culling.Occlusion, scene.Tessellation.ErrorPx = []*scarp.Object{ball}, false, 0.4
	eye := v3(0, 300, 0)
	diced := func(turn float64) (share float64) {
		scene.Camera = scarp.Camera{Eye: eye, Target: eye.Add(v3(math.Sin(turn), -0.6, -math.Cos(turn))), FOV: 50}
		must(livePositions(r, scene, width, height))
		return float64(lastWork(r).Diced) / float64(must(r.Stats()).Patches)
	}
	if share := diced(0); share < 0.5 {
		t.Errorf("the first frame dices %.2f of its patches", share)
	}
	if share := diced(0.02); share > 0.08 {
		t.Errorf("a turn of a degree dices %.2f of the patches", share)
	}
	eye.X += 0.1
	if share := diced(0.02); share > 0.02 {
		t.Errorf("a step of 10 cm dices %.2f of the patches", share)
	}
	ball.Transform = mesh.Translate(0.5, 280, -20)
	if share := diced(0.02); share == 0 || share > 0.3 {
		t.Errorf("moving an object dices %.2f of the patches", share)
	}
}

// The view turns from the sky to rough ground too slowly to be a cut, so only the GPU can keep the budget.
func TestBudgetBindsInASteadyFrame(t *testing.T) {
	const width, height, budget = 160, 90, 6000
	for _, rasteriser := range []scarp.Rasteriser{scarp.ComputeRasteriser, scarp.HardwareRasteriser} {
		scene, r := sceneOf(noisyTerrain(), withoutParallax(cobbles(3, 0.3))), newRenderer(t)
		scene.Render.Rasteriser, scene.Tessellation.Budget, scene.Tessellation.ErrorPx = rasteriser, budget, 0.5
		scene.Culling = tess.Culling{Frustum: true, Occlusion: true}
		fresh, bound := newRenderer(t), 0
		for i := range 24 {
			scene.Camera = cameraAbove(scene.Terrain, -270+0.02*float64(i), -230, 3, 100, math.Min(-80+10*float64(i), 10))
			picture, stats := must(livePositions(r, scene, width, height)), must(r.Stats())
			if stats.TrianglesEmitted > budget {
				t.Errorf("%s, frame %d: %+v", rasteriser, i, stats)
			}
			if stats.ErrorPxAchieved == 0.5 {
				continue
			}
			bound++
			still := *scene
			still.Tessellation.Budget, still.Tessellation.ErrorPx = 99_000, stats.ErrorPxAchieved
			if count := countSkyThroughGround(picture, scene, 3*stats.ErrorPxAchieved); count > 0 {
				t.Errorf("%s, frame %d: %d pixels show sky through the ground", rasteriser, i, count)
			}
			// The height map's filter follows the error, so a still at the error that was reported has the same surface.
			want, differing := must(fresh.Floats(&still, scarp.PositionRelative, width, height)), 0
			for j, p := range picture.Pixels {
				if a, b := vecOf(p).Len(), vecOf(want.Pixels[j]).Len(); isSky(p) != isSky(want.Pixels[j]) || math.Abs(a-b) > 0.01*b {
					differing++
				}
			}
			if differing > width*height/100 {
				t.Errorf("%s, frame %d: %d pixels differ from a still at %.2f px", rasteriser, i, differing, stats.ErrorPxAchieved)
			}
		}
		must(fresh.Floats(scene, scarp.Depth, width, height))
		if stats := must(r.Stats()); bound < 10 || stats.ErrorPxAchieved > 1.2*must(fresh.Stats()).ErrorPxAchieved {
			t.Errorf("%s: the budget binds in %d frames, and the last has %+v", rasteriser, bound, stats)
		}
	}
}

func TestBuffersGrowWithUse(t *testing.T) {
	scene, r, device := sceneOf(noisyTerrain(), withoutParallax(cobbles(3, 0.3))), newRenderer(t), gputest.Device(t)
	scene.Camera, scene.Tessellation.ErrorPx = cameraAbove(scene.Terrain, 0, 0, 3, 0, 20), 8
	before := device.Bytes()
	must(livePositions(r, scene, 160, 90))
	coarse := device.Bytes() - before
	scene.Tessellation.ErrorPx = 0.2
	must(livePositions(r, scene, 160, 90))
	stats, grown := must(r.Stats()), device.Bytes()-before-coarse
	t.Logf("%d bytes, and %d more for %+v", coarse, grown, stats)
	if stats.ErrorPxAchieved != 0.2 || grown <= 0 || grown > 110*int64(stats.TrianglesEmitted) {
		t.Fail()
	}
}

// The view needs a little more than the budget, but much of it is behind a hill.
func TestHiddenPatchesCostNoBudget(t *testing.T) {
	const width, height = 160, 90
	scene, r, fresh := sceneOf(noisyTerrain(), withoutParallax(cobbles(3, 0.3))), newRenderer(t), newRenderer(t)
	camera := func(frame int) scarp.Camera {
		return cameraAbove(scene.Terrain, -270+0.02*float64(frame), -230, 3, 100+0.2*float64(frame), 10)
	}
	scene.Camera, scene.Tessellation.ErrorPx, scene.Culling = camera(0), 0.25, tess.Culling{Frustum: true, Occlusion: true}
	must(fresh.Floats(scene, scarp.Depth, width, height))
	whole, unlimited := must(fresh.Stats()).TrianglesEmitted, scene.Tessellation.Budget
	budget := whole * 9 / 10
	for i := range 9 {
		scene.Camera, scene.Tessellation.Budget = camera(i), budget
		got, stats := must(livePositions(r, scene, width, height)), must(r.Stats())
		t.Logf("frame %d: %d of %d triangles, at %.3f px", i, stats.TrianglesEmitted, whole, stats.ErrorPxAchieved)
		if stats.TrianglesEmitted > budget || i >= 5 && stats.ErrorPxAchieved != 0.25 {
			t.Errorf("frame %d: %+v", i, stats)
		}
		if i >= 5 && i%3 == 2 {
			scene.Tessellation.Budget = unlimited
			if count := countChangedPositions(got, must(fresh.Floats(scene, scarp.PositionRelative, width, height))); count > 0 {
				t.Errorf("frame %d: %d pixels differ from a still that has no limit", i, count)
			}
		}
	}
}

func TestJumpsNeitherWaitNorAllocate(t *testing.T) {
	const width, height = 128, 72
	scene, device := sceneOf(noisyTerrain()), gputest.Device(t)
	scene.Shadows.Resolution, scene.Camera = 256, cameraAbove(scene.Terrain, -270, -230, 40, 100, 12)
	w, stills := newWindow(t, scene, width, height), newWindow(t, scene, width, height)
	w.draw()
	if lastWork(w.Renderer).Waits == 0 {
		t.Error("the first frame has not counted its triangles")
	}
	for _, camera := range []scarp.Camera{cameraAbove(scene.Terrain, 300, 200, 25, 250, 15), scene.Camera} {
		w.fly(2, func() { scene.Camera.Eye.X += 0.05 })
		held := device.Bytes()
		scene.Camera = camera
		got := w.draw()
		if waits, now := lastWork(w.Renderer).Waits, device.Bytes(); waits != 0 || now != held {
			t.Errorf("a jump waits %d times, and %d bytes become %d", waits, held, now)
		}
		if want := stills.still(1); percentile(pixelDifferences(got, want), 0.99) > 2 {
			t.Errorf("after a jump the frame is %.1f from the still", rmsDifference(got, want))
		}
	}
	// Without antialiasing no later frame would replace a coarse picture.
	scene.Render.Antialias = false
	w.draw()
	w.draw()
	scene.Camera = cameraAbove(scene.Terrain, 300, 200, 25, 250, 15)
	w.draw()
	if lastWork(w.Renderer).Waits == 0 {
		t.Error("a final picture has not counted its triangles")
	}
}
