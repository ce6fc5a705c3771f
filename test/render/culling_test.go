package render_test

import (
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

func TestCullingKeepsThePicture(t *testing.T) {
	for name, build := range roughTerrains {
		t.Run(name, func(t *testing.T) {
			ground, r, random := build(t), newRenderer(t), rand.New(rand.NewPCG(7, 8))
			scene := sceneOf(ground, twoLayers(ground)...)
			scene.Tessellation.ErrorPx = 3
			for i := range 12 {
				scene.Camera = randomCamera(random, ground)
				eyeLevel := i < 4
				if eyeLevel {
					scene.Camera = cameraAbove(ground, scene.Camera.Eye.X/4, scene.Camera.Eye.Z/4, 1.7, 90*float64(i), 5)
				}
				scene.Culling = tess.Culling{}
				whole, all := must(r.Floats(scene, scarp.PositionRelative, 192, 108)), must(r.Stats())
				scene.Culling = tess.DefaultCulling()
				culled, kept := must(r.Floats(scene, scarp.PositionRelative, 192, 108)), must(r.Stats())
				if all.ErrorPxAchieved != 3 || all.TrianglesDrawn != all.TrianglesEmitted {
					t.Fatalf("camera %d, with no culling: %+v", i, all)
				}
				if count := countChangedPositions(whole, culled); count > 0 {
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
	scene, r := sceneOf(noisyTerrain()), newRenderer(t)
	scene.Camera = cameraAbove(scene.Terrain, 0, 0, 10, 0, 5)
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

// A patch outside the frustum must not be culled if displacement raises it into view.
func TestReliefRisesIntoView(t *testing.T) {
	spikes := cobbles(40, 30)
	spikes.Midlevel = 0
	scene, r := sceneOf(flatTerrain(33, 10), withoutParallax(spikes)), newRenderer(t)
	// The whole of the undisplaced plain is below the frustum.
	scene.Camera = scarp.Camera{Eye: v3(0, 5, 200), Target: v3(0, 45, 0), FOV: 20}
	culled := must(r.Floats(scene, scarp.PositionRelative, 128, 72))
	scene.Culling = tess.Culling{}
	whole := must(r.Floats(scene, scarp.PositionRelative, 128, 72))
	if isSky(culled.At(64, 71)) || countChangedPositions(culled, whole) > 0 {
		t.Errorf("%d pixels differ; the lowest shows %v", countChangedPositions(culled, whole), culled.At(64, 71))
	}
}

func TestMeshReliefRisesIntoView(t *testing.T) {
	spikes := withoutParallax(cobbles(40, 30)).Material
	spikes.Midlevel, spikes.Mapping = 0, material.MappingTriplanar
	scene, r := objectScene(objectOf(mesh.Plane(320), spikes)), newRenderer(t)
	scene.Camera = scarp.Camera{Eye: v3(0, 5, 200), Target: v3(0, 45, 0), FOV: 20}
	for _, scene.Tessellation.Mode = range []tess.Mode{tess.ModeError, tess.ModeUniform} {
		scene.Tessellation.Factor = 100
		if isSky(must(r.Floats(scene, scarp.Depth, 128, 72)).At(64, 71)) {
			t.Errorf("%s: the relief was culled with its patch", scene.Tessellation.Mode)
		}
	}
}

func TestCullModesAndWindings(t *testing.T) {
	r := newRenderer(t)
	for _, c := range []struct {
		cull    material.Cull
		winding material.Winding
		wall    float64 // the z of the wall that shows
	}{
		{material.CullBack, material.CounterClockwise, 0.5},
		{material.CullFront, material.CounterClockwise, -0.5},
		{material.CullNone, material.CounterClockwise, 0.5},
		{material.CullBack, material.Clockwise, -0.5},
		{material.CullFront, material.Clockwise, 0.5},
	} {
		for _, transform := range []mesh.Transform{mesh.Identity(), mesh.Scale(-1, 1, 1), mesh.Scale(-2, -3, 1), mesh.Scale(1, 0.5, -1)} {
			for _, culling := range []tess.Culling{{}, tess.DefaultCulling()} {
				m := material.New(nil)
				m.Cull, m.FrontFace = c.cull, c.winding
				scene := objectScene(&scarp.Object{Mesh: mesh.Box(1), Transform: transform, Materials: []material.Material{m}})
				scene.Camera, scene.Culling = scarp.Camera{Eye: v3(0.1, 0.05, 4), Target: v3(0.1, 0.05, 0), FOV: 30}, culling
				if at, normal := centerPixel(r, scene, scarp.Position), centerPixel(r, scene, scarp.Normal); !near(at, v3(0.1, 0.05, c.wall), 1e-3) || !near(normal, v3(0, 0, 1), 1e-3) {
					t.Errorf("%+v under %v: sees %v with normal %v", c, transform, at, normal)
				}
			}
		}
	}
}

func TestConesCullPatchesThatFaceAway(t *testing.T) {
	scene, r := objectScene(objectOf(mesh.Sphere(1))), newRenderer(t)
	scene.Tessellation.Smoothing, scene.Tessellation.ErrorPx = tess.PN, 0.05
	emitted := func(backface bool) (*scarp.Floats, int) {
		scene.Culling = tess.Culling{Backface: backface}
		return must(r.Floats(scene, scarp.Position, 128, 128)), must(r.Stats()).TrianglesEmitted
	}
	whole, all := emitted(false)
	culled, kept := emitted(true)
	if kept > all*3/4 || countChangedPositions(whole, culled) > 0 {
		t.Errorf("cones keep %d of %d triangles and change %d pixels", kept, all, countChangedPositions(whole, culled))
	}
}

func TestOcclusionCullingChangesNoPixel(t *testing.T) {
	for _, rasteriser := range []scarp.Rasteriser{scarp.ComputeRasteriser, scarp.HardwareRasteriser} {
		scene, with, without, random := sceneOf(noisyTerrain()), newLiveView(t), newLiveView(t), rand.New(rand.NewPCG(7, 8))
		scene.Render.Rasteriser, scene.Tessellation.ErrorPx = rasteriser, 0.3
		var all, kept int
		for i := range 24 {
			// The camera moves along a valley. Then it jumps at random, so that the previous frame's depth is misleading.
			scene.Camera = cameraAbove(scene.Terrain, -270+3*float64(i), -230, 4, 100+2*float64(i), -3)
			if i >= 12 {
				scene.Camera = randomCamera(random, scene.Terrain)
			}
			scene.Culling.Occlusion = true
			got, culled := with.draw(t, scene, scarp.Normal)
			scene.Culling.Occlusion = false
			want, unculled := without.draw(t, scene, scarp.Normal)
			if count := countDifferingBytes(got, want, 1); count > 0 {
				t.Errorf("%s, frame %d: %d bytes differ", rasteriser, i, count)
			}
			if i > 0 && i < 12 {
				all, kept = all+unculled.TrianglesDrawn, kept+culled.TrianglesDrawn
			}
		}
		t.Logf("%s: %d of %d triangles are drawn in the valley", rasteriser, kept, all)
		if kept > all*3/4 {
			t.Fail()
		}
	}
}

func TestObjectsOutOfViewCostNothing(t *testing.T) {
	ball, r := mesh.Sphere(1), newRenderer(t)
	var objects []*scarp.Object
	for i := range 2*tess.MaxRoots/len(ball.Faces) + 1 {
		objects = append(objects, &scarp.Object{Mesh: ball, Transform: mesh.Translate(10*float64(i), 0, 0)})
	}
	scene := objectScene(objects...)
	for _, i := range []int{0, 7, len(objects) - 1} {
		scene.Camera = scarp.Camera{Eye: v3(10*float64(i), 0, 5), Target: v3(10*float64(i), 0, 0), FOV: 30}
		if hit := must(r.Pick(scene, 65, 65, 32, 32)); hit == nil || hit.Object != objects[i] {
			t.Errorf("in front of object %d, the middle pixel shows %+v", i, hit)
		}
	}
	scene.Culling.Frustum = false
	if hit := must(r.Pick(scene, 65, 65, 32, 32)); hit == nil || hit.Object != objects[len(objects)-1] {
		t.Errorf("without frustum culling, the middle pixel shows %+v", hit)
	}
}
