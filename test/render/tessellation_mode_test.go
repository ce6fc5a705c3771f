package render_test

import (
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/mesh"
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
