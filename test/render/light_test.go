package render_test

import (
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/terrain"
)

func TestTerrainNormalsArePerPixel(t *testing.T) {
	r := newRenderer(t)
	for _, ground := range []*terrain.Terrain{noise(), bilinear(noise())} {
		scene := sceneOf(ground)
		truth := newTrueSurface(ground)
		scene.Camera, scene.Tessellation.ErrorPx = standing(ground, 100, 50, 60, 30, 70), 16
		positions, normals := must(r.Floats(scene, scarp.Position, 96, 96)), must(r.Floats(scene, scarp.Normal, 96, 96))
		var errors []float64
		for i, p := range positions.Pixels {
			_, want := truth.base(float64(p[0]), float64(p[2]))
			errors = append(errors, vecOf(normals.Pixels[i]).Sub(want).Len())
		}
		if worst := percentile(errors, 0.99); !(worst < 1e-3) {
			t.Errorf("%s: normals are off by %g", ground.Interpolation, worst)
		}
	}
}

// A half float would make steps of 2 m at this height.
func TestHighRampHasNoTerraces(t *testing.T) {
	ground := terrainOf(300, 7, 1, func(x, _ float64) float64 { return 40_000 + x + 149.5 })
	ground.HeightScale = 0.1
	scene, r := sceneOf(ground), newRenderer(t)
	scene.Camera = standing(ground, 20, 0, 2, 90, 80)
	for _, p := range must(r.Floats(scene, scarp.Position, 64, 64)).Pixels {
		if want := 4000 + (float64(p[0])+149.5)/10; !(math.Abs(float64(p[1])-want) < 2e-3) {
			t.Fatalf("%v is not at height %g", p, want)
		}
	}
}

func TestViewsAgree(t *testing.T) {
	scene, r := sceneOf(noise()), newRenderer(t)
	scene.Camera = standing(scene.Terrain, 0, 0, 150, 20, 15)
	const width, height = 64, 48
	pictures := map[scarp.View]*scarp.Floats{}
	for _, view := range scarp.Views() {
		pictures[view] = must(r.Floats(scene, view, width, height))
	}
	sky, lines, colours := 0, 0, map[[3]int]bool{}
	for i, p := range pictures[scarp.PositionRelative].Pixels {
		shaded := vecOf(pictures[scarp.Shaded].Pixels[i])
		if isSky(p) {
			if sky++; !isSky(pictures[scarp.Position].Pixels[i]) || !(shaded.Z > shaded.X && shaded.X > 0) {
				t.Fatalf("sky pixel %d is %v", i, shaded)
			}
			continue
		}
		at, ray := vecOf(p), rayThrough(scene.Camera, width, height, float64(i%width), float64(i/width))
		ahead := at.Dot(scene.Camera.Target.Sub(scene.Camera.Eye).Unit())
		if !near(at.Unit(), ray, 1e-5) || !near(vecOf(pictures[scarp.Position].Pixels[i]), at.Add(scene.Camera.Eye), 1e-3) ||
			math.Abs(float64(pictures[scarp.Depth].Pixels[i][0])/ahead-1) > 1e-5 {
			t.Fatalf("pixel %d: the position, relative position and depth disagree", i)
		}
		if vecOf(pictures[scarp.Wireframe].Pixels[i]).Len() < 0.7*shaded.Len() {
			lines++
		}
		tint := pictures[scarp.Patches].Pixels[i]
		colours[[3]int{int(4 * tint[0] / float32(shaded.X)), int(4 * tint[1] / float32(shaded.Y)), int(4 * tint[2] / float32(shaded.Z))}] = true
	}
	if sky < 100 || lines < 100 || len(colours) < 8 {
		t.Errorf("%d pixels of sky, %d of lines, %d colours of patches", sky, lines, len(colours))
	}
}

func TestSunShadowAndHaze(t *testing.T) {
	// A wall 100 m high that runs north to south, with its east face at x = 0.
	ground := terrainOf(257, 257, 4, func(x, _ float64) float64 { return 100 * min(max(min(-x, x+80)/4, 0), 1) })
	scene, r := sceneOf(ground), newRenderer(t)
	brightness := func(x float64) float64 {
		scene.Camera = standing(ground, x, 0, 50, 0, 89)
		return middle(r, scene, scarp.Shaded).X
	}
	scene.Sun = scarp.Sun{Azimuth: 270, Elevation: 30, Shadows: true} // in the west: the shadow is 173 m long
	if inside, outside, west := brightness(130), brightness(220), brightness(-200); inside > outside/3 || math.Abs(west/outside-1) > 0.1 {
		t.Errorf("brightness %.3f in the shadow, %.3f beyond it and %.3f on the sun's side", inside, outside, west)
	}
	scene.Sun.Shadows = false
	if inside, outside := brightness(130), brightness(220); inside < 0.85*outside {
		t.Errorf("without shadows: %.3f and %.3f", inside, outside)
	}

	ground.Layers[0].Material.Color = [3]float64{}
	scene.Camera = scarp.Camera{Eye: v3(200, 30, 400), Target: v3(200, 0, -400), FOV: 5}
	crisp := middle(r, scene, scarp.Shaded)
	scene.Sky.Visibility = 3000
	if hazy := middle(r, scene, scarp.Shaded); hazy.Z < 3*crisp.Z || hazy.Z < hazy.X {
		t.Errorf("black ground is %.3f in clear air and %.3f in haze", crisp, hazy)
	}
}

func TestOddCamerasGiveAPictureOrAnError(t *testing.T) {
	scene, r := sceneOf(noise(), withoutParallax(cobbles(3, 0.2))), newRenderer(t)
	scene.Tessellation.Budget = 100_000
	for want, camera := range map[string]scarp.Camera{
		"camera.eye":    {Eye: v3(math.NaN(), 0, 0), FOV: 40},
		"camera.target": {Eye: v3(1, 2, 3), Target: v3(1, 2, 3), FOV: 40},
		"camera.fov":    {Eye: v3(1, 2, 3)},
	} {
		scene.Camera = camera
		if _, err := r.Image(scene, scarp.Shaded, 16, 16); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, which does not mention %s", err, want)
		}
	}
	for _, camera := range []scarp.Camera{
		{Eye: v3(0, 500, 0), FOV: 40}, {Eye: v3(0, -500, 0), FOV: 170}, {Eye: v3(9e8, 9e8, 9e8), FOV: 0.01},
		standing(scene.Terrain, 0, 0, 0, 0, 0),
	} {
		scene.Camera = camera
		for i, p := range must(r.Floats(scene, scarp.Shaded, 32, 32)).Pixels {
			if !(vecOf(p).Len() < 1000) {
				t.Fatalf("%+v: pixel %d is %v", camera, i, p)
			}
		}
	}
}
