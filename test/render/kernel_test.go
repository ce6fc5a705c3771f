package render_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/gpuutil/kernelsize"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// On a GPU both renderers have its sizes, and the first case shows only that its results repeat.
func TestKernelSizesChangeNoResult(t *testing.T) {
	t.Run("gpu", func(t *testing.T) { compareKernels(t, "gpu", 9) })
	t.Run("metal", func(t *testing.T) { compareKernels(t, "metal", 3) })
}

func compareKernels(t *testing.T, kind string, cameras int) {
	t.Helper()
	const width, height = 400, 300 // room for triangles between the two rasterisers' limits, and beyond both
	ground, random := noise(), rand.New(rand.NewPCG(13, 14))
	scene := sceneOf(ground)
	ball := objectOf(mesh.Sphere(1), withoutParallax(cobbles(1, 0.1)).Material)
	scene.Objects, scene.Culling = []*scarp.Object{ball}, tess.Culling{Frustum: true}

	var renderers []*scarp.Renderer
	for _, sizes := range []string{"", kind} {
		t.Setenv(kernelsize.Variable, sizes)
		r := newRenderer(t)
		must(r.Floats(scene, scarp.Depth, 8, 8)) // which makes its tessellator
		renderers = append(renderers, r)
	}
	if sizes := kernelsize.For(gputest.Device(t).Info()); sizes.DiceThreads != 128 || sizes.RasterPx != 256 || (kind == "metal" && !sizes.AtomicBroadcast) {
		t.Fatalf("the sizes are %+v", sizes)
	}
	for i := range cameras {
		scene.Camera, scene.Tessellation.ErrorPx = randomCamera(random, ground), []float64{0.5, 4, 40}[i%3]
		ahead := scene.Camera.Eye.Add(scene.Camera.Target.Sub(scene.Camera.Eye).Unit().Scale(4))
		ball.Transform = mesh.Translate(ahead.X, ahead.Y, ahead.Z)
		own, gpus := must(renderers[0].Floats(scene, scarp.PositionRelative, width, height)), must(renderers[1].Floats(scene, scarp.PositionRelative, width, height))
		if !maps.Equal(edgeUses(t, renderers[0]), edgeUses(t, renderers[1])) {
			t.Errorf("camera %d: the triangles differ", i)
		}
		apart := 0
		for j, p := range own.Pixels {
			if a, b := vecOf(p).Len(), vecOf(gpus.Pixels[j]).Len(); isSky(p) != isSky(gpus.Pixels[j]) || math.Abs(a-b) > 1e-3*a {
				apart++
			}
		}
		// A wider triangle in the compute rasteriser moves an outline by its fringe, of under a hundredth of a pixel.
		if lone := lonePixels(t, renderers[1], scene, gpus); apart > (width+height)/20 || lone != nil {
			t.Errorf("camera %d: %d pixels differ, and %v see through", i, apart, lone)
		}
	}
}
