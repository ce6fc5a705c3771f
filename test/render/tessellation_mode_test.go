package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

func TestFlatGroundStaysCoarse(t *testing.T) {
	scene, r := sceneOf(flatTerrain(4097, 10)), newRenderer(t)
	for where, camera := range camerasOver(scene.Terrain) {
		scene.Camera = camera
		must(r.Floats(scene, scarp.Depth, 640, 360))
		stats := must(r.Stats())
		t.Logf("%s: %d triangles", where, stats.TrianglesDrawn)
		if stats.TrianglesDrawn == 0 || stats.TrianglesDrawn >= 2000 {
			t.Errorf("%s: %d triangles", where, stats.TrianglesDrawn)
		}
	}
}

// The modes are compared at equal measured error: edge mode gets the longest edges that match error mode's result.
func TestErrorModeNeedsFewerTriangles(t *testing.T) {
	scene := sceneOf(pyrenees(t))
	truth, byError, byEdge := newTrueSurface(scene.Terrain), newRenderer(t), newRenderer(t)
	for _, where := range []string{"2m level", "low air", "high air", "whole map"} {
		scene.Camera, scene.Tessellation = camerasOver(scene.Terrain)[where], tess.DefaultSettings()
		reached := percentile(pixelErrors(t, byError, scene, truth, 0.3), 0.99)
		errorModeCount := must(byError.Stats()).TrianglesDrawn

		scene.Tessellation.Mode = tess.ModeEdge
		for scene.Tessellation.EdgePx = 32; percentile(pixelErrors(t, byEdge, scene, truth, 0.9*reached), 0.99) > reached; {
			scene.Tessellation.EdgePx /= 1.1
		}
		edgeModeCount := must(byEdge.Stats()).TrianglesDrawn
		t.Logf("%s: %.2f px takes %d triangles by error and %d by edge (%.1f px): %.2f",
			where, reached, errorModeCount, edgeModeCount, scene.Tessellation.EdgePx, float64(errorModeCount)/float64(edgeModeCount))
		if errorModeCount >= edgeModeCount {
			t.Errorf("%s: error mode draws %d triangles and edge mode %d", where, errorModeCount, edgeModeCount)
		}
	}
}

// Triangles are counted as the benchmark does: error mode has the default culling of a moving picture, and edge mode
// has frustum culling alone, as a hardware tessellator would.
func TestErrorModeDrawsAThirdOfEdgeMode(t *testing.T) {
	slow.SkipIfShort(t)
	for name, c := range map[string]struct {
		build  func(testing.TB) *terrain.Terrain
		ratios map[string]float64
	}{
		// From 8 km up the Pyrenees are about equally rough everywhere and little is hidden, which suits edge mode.
		"pyrenees":  {pyrenees, map[string]float64{"low air": 3, "high air": 2.8}},
		"mountains": {func(testing.TB) *terrain.Terrain { return mountainTerrain(mountainPeriod/2 + 1) }, map[string]float64{"high air": 3}},
	} {
		t.Run(name, func(t *testing.T) {
			scene, byError, byEdge := sceneOf(bilinear(c.build(t))), newRenderer(t), newRenderer(t)
			for where, want := range c.ratios {
				scene.Camera = camerasOver(scene.Terrain)[where]
				if ratio := savingOverEdgeMode(t, byError, byEdge, *scene, newTrueSurface(scene.Terrain)); !(ratio >= want) {
					t.Errorf("%s: edge mode draws only %.2f times as many", where, ratio)
				}
			}
		})
	}
}

// savingOverEdgeMode returns the triangles of the longest edges that reach error mode's measured error, over error mode's own.
func savingOverEdgeMode(t *testing.T, byError, byEdge *scarp.Renderer, scene scarp.Scene, truth *trueSurface) float64 {
	const width, height = 480, 270
	const finest, coarsest = 4.0, 20.0 // pixels
	measure := func(r *scarp.Renderer, floor float64) (p99 float64, drawn int) {
		return percentile(pixelErrorsAt(t, r, &scene, truth, floor, width, height), 0.99), must(r.Stats()).TrianglesDrawn
	}
	reached, inStill := measure(byError, 0.6)
	for range 2 { // occlusion culling starts from the frame before
		scene.Camera.Eye.X += 0.01
		must(livePositions(byError, &scene, width, height))
	}
	errorCount := must(byError.Stats()).TrianglesDrawn

	scene.Tessellation.Mode, scene.Culling = tess.ModeEdge, tess.Culling{Frustum: true}
	edgeCount, fine, coarse := 0, finest, coarsest
	for coarse > 1.015*fine {
		scene.Tessellation.EdgePx = math.Sqrt(fine * coarse)
		if p99, drawn := measure(byEdge, reached); p99 <= reached {
			fine, edgeCount = scene.Tessellation.EdgePx, drawn
		} else {
			coarse = scene.Tessellation.EdgePx
		}
	}
	if reached > 1 || errorCount == 0 || fine == finest || coarse == coarsest {
		t.Fatalf("error mode reaches %.2f px with %d triangles, and edge mode with edges of %.1f px", reached, errorCount, fine)
	}
	ratio := float64(edgeCount) / float64(errorCount)
	t.Logf("from %.0f m: %.2f px takes %d triangles by error and %d by edge, which is %.2f times as many; in a still, %.2f times",
		scene.Camera.Eye.Y, reached, errorCount, edgeCount, ratio, float64(edgeCount)/float64(inStill))
	return ratio
}

func TestDistanceModeFollowsItsRamp(t *testing.T) {
	scene, r := objectScene(objectOf(mesh.Plane(1))), newRenderer(t)
	s := &scene.Tessellation
	s.Mode, s.Partition, s.Distance, scene.Culling = tess.ModeDistance, tess.Pow2, tess.Ramp{Near: 100, Far: 250, Max: 16}, tess.Culling{}
	for distance, segments := range map[float64]int{50: 16, 200: 8, 243: 2, 300: 1} {
		scene.Camera = scarp.Camera{Eye: v3(0, distance, 0), Target: v3(0, 0, 0), FOV: 1}
		must(r.Floats(scene, scarp.Depth, 32, 32))
		if border := len(unpairedEdges(t, r)); border != 4*segments {
			t.Errorf("from %g m the square's border has %d segments, not 4 x %d", distance, border, segments)
		}
	}
}
