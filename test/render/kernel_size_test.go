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

// On a real GPU the default sizes are the "gpu" ones, so there the first case shows only that results are repeatable.
func TestKernelSizesChangeNoResult(t *testing.T) {
	t.Run("gpu", func(t *testing.T) { compareKernels(t, "gpu", 9) })
	t.Run("metal", func(t *testing.T) { compareKernels(t, "metal", 3) })
}

// compareKernels draws the same views with this adapter's default kernel sizes and with those of another kind of adapter.
func compareKernels(t *testing.T, kind string, cameras int) {
	t.Helper()
	const width, height = 400, 300 // large enough for triangles between the two values of RasterPx, and above both
	ground, random := noisyTerrain(), rand.New(rand.NewPCG(13, 14))
	scene := sceneOf(ground)
	ball := objectOf(mesh.Sphere(1), withoutParallax(cobbles(1, 0.1)).Material)
	scene.Objects, scene.Culling = []*scarp.Object{ball}, tess.Culling{Frustum: true}

	var renderers []*scarp.Renderer
	for _, sizes := range []string{"", kind} {
		t.Setenv(kernelsize.Variable, sizes)
		r := newRenderer(t)
		must(r.Floats(scene, scarp.Depth, 8, 8)) // the first frame reads the variable
		renderers = append(renderers, r)
	}
	if sizes := kernelsize.For(gputest.Device(t).Info()); sizes.DiceThreads != 128 || sizes.RasterPx != 256 || (kind == "metal" && !sizes.AtomicBroadcast) {
		t.Fatalf("the sizes are %+v", sizes)
	}
	for i := range cameras {
		scene.Camera, scene.Tessellation.ErrorPx = randomCamera(random, ground), []float64{0.5, 4, 40}[i%3]
		ahead := scene.Camera.Eye.Add(scene.Camera.Target.Sub(scene.Camera.Eye).Unit().Scale(4))
		ball.Transform = mesh.Translate(ahead.X, ahead.Y, ahead.Z)
		fromDefault, fromKind := must(renderers[0].Floats(scene, scarp.PositionRelative, width, height)), must(renderers[1].Floats(scene, scarp.PositionRelative, width, height))
		if !maps.Equal(edgeUses(t, renderers[0]), edgeUses(t, renderers[1])) {
			t.Errorf("camera %d: the triangles differ", i)
		}
		differing := 0
		for j, p := range fromDefault.Pixels {
			if a, b := vecOf(p).Len(), vecOf(fromKind.Pixels[j]).Len(); isSky(p) != isSky(fromKind.Pixels[j]) || math.Abs(a-b) > 1e-3*a {
				differing++
			}
		}
		// The compute rasteriser dilates triangles by under 0.01 px, so a silhouette moves when it takes over larger ones.
		if lone := findPinholes(t, renderers[1], scene, fromKind); differing > (width+height)/20 || lone != nil {
			t.Errorf("camera %d: %d pixels differ, and %v see through", i, differing, lone)
		}
	}
}
