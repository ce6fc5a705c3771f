package render_test

import (
	"testing"

	"github.com/scarp3d/scarp"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

func TestBudgetBindsInTheFirstFrame(t *testing.T) {
	const width, height, budget = 640, 360, 5000
	for name, build := range roughTerrains {
		t.Run(name, func(t *testing.T) {
			ground := build(t)
			scene := sceneOf(ground, withoutParallax(cobbles(3, 0.15)))
			scene.Tessellation.Budget = budget
			cameras := camerasOver(ground)
			cameras["touching"] = cameraAbove(ground, -500, 100, 0.09, 80, 3)
			r := newRenderer(t)
			for where, camera := range cameras {
				for _, allowed := range []float64{0.01, 0.25} { // 0.01 px overflows all the tessellator's lists
					scene.Camera, scene.Tessellation.ErrorPx = camera, allowed
					picture, stats := must(r.Floats(scene, scarp.PositionRelative, width, height)), must(r.Stats())
					t.Logf("%s: %d of %d drawn, %.1f px", where, stats.TrianglesDrawn, stats.TrianglesEmitted, stats.ErrorPxAchieved)
					if stats.TrianglesDrawn > budget || stats.TrianglesDrawn < budget/2 || stats.ErrorPxAchieved <= allowed {
						t.Errorf("%s, error_px %g: %+v", where, allowed, stats)
					}
					if count := countSkyThroughGround(picture, scene, 3*stats.ErrorPxAchieved); count > 0 {
						t.Errorf("%s: %d pixels show sky through the ground", where, count)
					}
					if lone := findPinholes(t, r, scene, picture); lone != nil {
						t.Errorf("%s: pixels %v see through", where, lone)
					}
				}
			}
		})
	}
}

func TestAnyBudgetCoversTheGround(t *testing.T) {
	scene, r := sceneOf(noisyTerrain()), newRenderer(t)
	scene.Camera = cameraAbove(scene.Terrain, 0, 0, 500, 0, 89)
	scene.Tessellation.ErrorPx = 0.05
	for _, budget := range []int{100_000, 1000, 100, 10, 1} {
		scene.Tessellation.Budget = budget
		picture, stats := must(r.Floats(scene, scarp.Depth, 128, 128)), must(r.Stats())
		if stats.TrianglesDrawn > max(budget, gputerrain.Roots) || (budget >= 100 && stats.TrianglesDrawn < budget/2) {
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
	scene, r := sceneOf(noisyTerrain()), newRenderer(t)
	scene.Camera, scene.Tessellation.Budget = camerasOver(scene.Terrain)["high air"], 3000
	p99 := percentile(pixelErrors(t, r, scene, newTrueSurface(scene.Terrain), 0.5), 0.99)
	if achieved := must(r.Stats()).ErrorPxAchieved; p99 > achieved || p99 < achieved/3 || achieved <= 1 {
		t.Errorf("measured %.2f px, reported %.2f", p99, achieved)
	}
}

func TestMeshesKeepTheBudget(t *testing.T) {
	scene, r := closedMeshes()["box of two materials"](t), newRenderer(t)
	scene.Tessellation.ErrorPx = 0.02
	for _, budget := range []int{150_000, 5000, 300} {
		scene.Tessellation.Budget, scene.Culling = budget, tess.Culling{}
		must(r.Floats(scene, scarp.Depth, 256, 256))
		if stats := must(r.Stats()); stats.TrianglesDrawn > budget || stats.TrianglesDrawn < budget/2 || unpairedEdges(t, r) != nil {
			t.Errorf("budget %d: %+v, and %d open edges", budget, stats, len(unpairedEdges(t, r)))
		}
	}
	scene = objectScene(objectOf(mesh.Torus(1, 0.4), cobbles(1, 0.1)))
	scene.Tessellation.Budget, scene.Culling = 10, tess.Culling{}
	must(r.Floats(scene, scarp.Depth, 256, 256))
	if drawn := must(r.Stats()).TrianglesDrawn; drawn != scene.Objects[0].Mesh.Triangles() {
		t.Errorf("a budget under the mesh's own count draws %d of its %d triangles", drawn, scene.Objects[0].Mesh.Triangles())
	}
}

// The tessellator starts its search for a scale of detail from the previous frame's, which is far off after a camera cut.
func TestCameraCutsKeepTheBudgetAndTheDetail(t *testing.T) {
	ground := noisyTerrain()
	scene, moving, fresh := sceneOf(ground, withoutParallax(cobbles(3, 0.4))), newLiveView(t), newLiveView(t)
	scene.Tessellation.Budget, scene.Culling.Occlusion = 100_000, false
	high, low := cameraAbove(ground, 0, 900, 1500, 0, 60), cameraAbove(ground, 0, 0, 3, 0, 20)
	for i, camera := range []scarp.Camera{high, high, low, low, high, high} {
		scene.Camera, scene.Tessellation.ErrorPx = camera, map[bool]float64{true: 1, false: 0.05}[camera == high]
		scene.Camera.Eye.X += float64(i) / 100
		got, stats := moving.draw(t, scene, scarp.Normal)
		want, still := must(fresh.Image(scene, scarp.Normal, 203, 117)), must(fresh.Stats())
		if stats.TrianglesEmitted > 100_000 || stats.ErrorPxAchieved > 1.1*still.ErrorPxAchieved || (camera == low) != (stats.TrianglesEmitted > 60_000) {
			t.Errorf("frame %d: %+v, and in a still %+v", i, stats, still)
		}
		if camera == high && (countDifferingBytes(got, want.Pix, 1) > 0 || stats.Patches != still.Patches) {
			t.Errorf("frame %d: %d bytes differ from a still, with %d patches to its %d", i, countDifferingBytes(got, want.Pix, 1), stats.Patches, still.Patches)
		}
	}
}
