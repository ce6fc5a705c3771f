package render_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp"
)

func TestRasterisersAgree(t *testing.T) {
	const width, height = 200, 120
	ground, r, random := noisyTerrain(), newRenderer(t), rand.New(rand.NewPCG(9, 10))
	scene := sceneOf(ground)
	for i := range 12 {
		scene.Camera, scene.Tessellation.ErrorPx = randomCamera(random, ground), []float64{0.2, 1, 6}[i%3]
		scene.Render.Rasteriser = scarp.ComputeRasteriser
		computed := must(r.Floats(scene, scarp.PositionRelative, width, height))
		scene.Render.Rasteriser = scarp.HardwareRasteriser
		drawn := must(r.Floats(scene, scarp.PositionRelative, width, height))
		// Only silhouettes may differ, and only by the compute rasteriser covering more.
		var differing int
		for j, p := range drawn.Pixels {
			a, b := vecOf(computed.Pixels[j]).Len(), vecOf(p).Len()
			if !isSky(p) && !(a < 1.02*b) {
				t.Fatalf("camera %d: pixel %d sees %g m, past a surface at %g", i, j, a, b)
			}
			if isSky(p) != isSky(computed.Pixels[j]) || math.Abs(a-b) > 1e-3*b {
				differing++
			}
		}
		if differing > width*height/100 {
			t.Errorf("camera %d: %d pixels differ", i, differing)
		}
	}
}
