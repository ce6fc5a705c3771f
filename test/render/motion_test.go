package render_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// These tests are of what a moving picture takes from earlier frames, and of the two rasterisers.

// screen draws frames as a window does.
type screen struct {
	*scarp.Renderer
	target *gpu.Texture
}

func newScreen(t *testing.T) screen {
	return screen{newRenderer(t), gputest.Scope(t).Texture(gpu.TextureSpec{Label: "screen", Width: 203, Height: 117, Format: gpu.RGBA8, Usage: gpu.Attachment})}
}

func (s screen) show(t *testing.T, scene *scarp.Scene, view scarp.View) ([]byte, scarp.Stats) {
	t.Helper()
	if err := s.Draw(s.target, scene, view); err != nil {
		t.Fatal(err)
	}
	return must(s.target.Read()), must(s.Stats())
}

// bytesApart counts the bytes that differ by more than some amount.
func bytesApart(a, b []byte, by int) (count int) {
	for i := range a {
		if int(max(a[i], b[i])-min(a[i], b[i])) > by {
			count++
		}
	}
	return count
}

func TestOcclusionCullingChangesNoPixel(t *testing.T) {
	for _, rasteriser := range []scarp.Rasteriser{scarp.ComputeRasteriser, scarp.HardwareRasteriser} {
		scene, with, without, random := sceneOf(noise()), newScreen(t), newScreen(t), rand.New(rand.NewPCG(7, 8))
		scene.Render.Rasteriser, scene.Tessellation.ErrorPx = rasteriser, 0.3
		var all, kept int
		for i := range 24 {
			// It walks along a valley, and then cuts from place to place, so that the last frame misleads.
			if scene.Camera = standing(scene.Terrain, -270+3*float64(i), -230, 4, 100+2*float64(i), -3); i >= 12 {
				scene.Camera = randomCamera(random, scene.Terrain)
			}
			scene.Culling.Occlusion = true
			got, some := with.show(t, scene, scarp.Normal)
			scene.Culling.Occlusion = false
			want, every := without.show(t, scene, scarp.Normal)
			if count := bytesApart(got, want, 1); count > 0 {
				t.Errorf("%s, frame %d: %d bytes differ", rasteriser, i, count)
			}
			if i > 0 && i < 12 {
				all, kept = all+every.TrianglesDrawn, kept+some.TrianglesDrawn
			}
		}
		if t.Logf("%s: %d of %d triangles are drawn in the valley", rasteriser, kept, all); kept > all*3/4 {
			t.Fail()
		}
	}
}

func TestRasterisersAgree(t *testing.T) {
	const width, height = 200, 120
	ground, r, random := noise(), newRenderer(t), rand.New(rand.NewPCG(9, 10))
	scene := sceneOf(ground)
	for i := range 12 {
		scene.Camera, scene.Tessellation.ErrorPx = randomCamera(random, ground), []float64{0.2, 1, 6}[i%3]
		scene.Render.Rasteriser = scarp.ComputeRasteriser
		computed := must(r.Floats(scene, scarp.PositionRelative, width, height))
		scene.Render.Rasteriser = scarp.HardwareRasteriser
		drawn := must(r.Floats(scene, scarp.PositionRelative, width, height))
		// Only an outline may differ, and only outward.
		var apart int
		for j, p := range drawn.Pixels {
			a, b := vecOf(computed.Pixels[j]).Len(), vecOf(p).Len()
			if !isSky(p) && !(a < 1.02*b) {
				t.Fatalf("camera %d: pixel %d sees %g m, past a surface at %g", i, j, a, b)
			}
			if isSky(p) != isSky(computed.Pixels[j]) || math.Abs(a-b) > 1e-3*b {
				apart++
			}
		}
		if apart > width*height/100 {
			t.Errorf("camera %d: %d pixels differ", i, apart)
		}
	}
}

func TestKeptCascadesDoNotShow(t *testing.T) {
	scene, moving, fresh := sceneOf(noise()), newScreen(t), newScreen(t)
	scene.Sun.Elevation = 12
	for i := range 9 {
		scene.Camera = standing(scene.Terrain, 0.3*float64(i), 0, 60, 100+0.4*float64(i), 10)
		if i == 8 {
			scene.Sun.Azimuth += 40
		}
		got, _ := moving.show(t, scene, scarp.Shaded)
		if i%4 == 0 {
			want := must(fresh.Image(scene, scarp.Shaded, 203, 117))
			if count := bytesApart(got, want.Pix, 12); count > len(got)/200 {
				t.Errorf("frame %d: %d bytes differ from a still", i, count)
			}
		}
	}
}

func TestObjectsOutOfViewCostNothing(t *testing.T) {
	ball, r := mesh.Sphere(1), newRenderer(t)
	var objects []*scarp.Object
	for i := range 2*tess.MaxRoots/len(ball.Faces) + 1 {
		objects = append(objects, &scarp.Object{Mesh: ball, Transform: mesh.Translate(10*float64(i), 0, 0)})
	}
	scene := showing(objects...)
	for _, i := range []int{0, 7, len(objects) - 1} {
		scene.Camera = scarp.Camera{Eye: v3(10*float64(i), 0, 5), Target: v3(10*float64(i), 0, 0), FOV: 30}
		if hit := must(r.Pick(scene, 65, 65, 32, 32)); hit == nil || hit.Object != objects[i] {
			t.Errorf("in front of object %d, the middle pixel shows %+v", i, hit)
		}
	}
	scene.Culling.Frustum = false
	if _, err := r.Floats(scene, scarp.Depth, 8, 8); err == nil {
		t.Error("more triangles than the most were all placed")
	}
}

// The tessellator starts from the scale that suited the last frame.
func TestCutsKeepTheBudgetAndTheDetail(t *testing.T) {
	ground := noise()
	scene, moving, fresh := sceneOf(ground, withoutParallax(cobbles(3, 0.4))), newScreen(t), newScreen(t)
	scene.Tessellation.Budget, scene.Culling.Occlusion = 100_000, false
	high, low := standing(ground, 0, 900, 1500, 0, 60), standing(ground, 0, 0, 3, 0, 20)
	for i, camera := range []scarp.Camera{high, high, low, low, high, high} {
		scene.Camera, scene.Tessellation.ErrorPx = camera, map[bool]float64{true: 1, false: 0.05}[camera == high]
		scene.Camera.Eye.X += float64(i) / 100
		got, stats := moving.show(t, scene, scarp.Normal)
		want, still := must(fresh.Image(scene, scarp.Normal, 203, 117)), must(fresh.Stats())
		if stats.TrianglesEmitted > 100_000 || stats.ErrorPxAchieved > 1.1*still.ErrorPxAchieved || (camera == low) != (stats.TrianglesEmitted > 60_000) {
			t.Errorf("frame %d: %+v, and in a still %+v", i, stats, still)
		}
		if camera == high && (bytesApart(got, want.Pix, 1) > 0 || stats.Patches != still.Patches) {
			t.Errorf("frame %d: %d bytes differ from a still, with %d patches to its %d", i, bytesApart(got, want.Pix, 1), stats.Patches, still.Patches)
		}
	}
}
