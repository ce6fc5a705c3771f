package web

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
)

// The browser in which tests run has a software adapter, which would otherwise never get the kernels that users do.
func TestKernelsOfAGPUsSize(t *testing.T) {
	t.Setenv(kernelsize.Variable, "gpu")
	device := gputest.Device(t)
	if sizes := kernelsize.For(device.Info()); sizes.DiceThreads != 128 || sizes.RasterPx != 256 {
		t.Fatalf("the sizes are %+v", sizes)
	}
	renderer, err := scarp.NewRenderer(device)
	must(t, err)
	defer renderer.Release()

	const size = 400
	scene := newScene(t)
	scene.Terrain.Layers[0].Material = material.New(nil)
	pixel := 2 * math.Tan(scene.Camera.FOV*math.Pi/360) / size
	// The first fills the dicing kernel's workgroups, and the others make triangles from tens of pixels wide to hundreds.
	for _, scene.Tessellation.ErrorPx = range []float64{0.1, 4, 60} {
		var pictures [2]*scarp.Floats
		for i, rasteriser := range []scarp.Rasteriser{scarp.ComputeRasteriser, scarp.HardwareRasteriser} {
			scene.Render.Rasteriser = rasteriser
			pictures[i], err = renderer.Floats(scene, scarp.Position, size, size)
			must(t, err)
		}
		stats, err := renderer.Stats()
		must(t, err)
		for i, p := range pictures[0].Pixels {
			point := scarp.Vec3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
			metres := pixel * point.Sub(scene.Camera.Eye).Len()
			offGround := math.Abs(point.Y-scene.Terrain.HeightAt(point.X, point.Z)) * scene.Terrain.NormalAt(point.X, point.Z).Y / metres
			offHardware := math.Abs(float64(p[1]-pictures[1].Pixels[i][1])) / metres
			if !(offGround < 2*stats.ErrorPxAchieved && offHardware < 0.25) { // the sky is NaN
				t.Fatalf("at %g px, pixel %d is %.2f px off the ground and %.2f off the hardware's", scene.Tessellation.ErrorPx, i, offGround, offHardware)
			}
		}
		t.Logf("at %g px, %d triangles", stats.ErrorPxAchieved, stats.TrianglesDrawn)
	}
}
