package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

const errorWidth, errorHeight = 256, 144

// pixelErrors returns the error in pixels of every third covered pixel. Those under `floor` may be overstated.
func pixelErrors(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, truth *trueSurface, floor float64) []float64 {
	t.Helper()
	picture := must(r.Floats(scene, scarp.PositionRelative, errorWidth, errorHeight))
	var seen []scarp.Vec3
	for i := 0; i < len(picture.Pixels); i += 3 {
		if p := picture.Pixels[i]; !isSky(p) {
			seen = append(seen, vecOf(p))
		}
	}
	if len(seen) < len(picture.Pixels)/30 {
		t.Fatalf("the camera sees only %d points of the ground", len(seen))
	}
	errors := make([]float64, len(seen))
	parallel.For(len(seen), func(i int) {
		pixel := seen[i].Len() * pixelAngle(scene.Camera, errorHeight)
		errors[i] = truth.distance(seen[i].Add(scene.Camera.Eye), floor*pixel) / pixel
	})
	return errors
}

// camerasOver runs from 2 m above the ground to the whole map.
func camerasOver(ground *terrain.Terrain) map[string]scarp.Camera {
	width, depth := ground.Extent()
	x, z := -0.11*width, 0.07*depth
	// Straight down through a long lens, every triangle is equally near to being bisected.
	narrow := standing(ground, z, -x, 9, 10, 89)
	narrow.FOV = 25
	return map[string]scarp.Camera{
		"9m narrow": narrow,
		"2m level":  standing(ground, x, z, 2, 70, 8),
		"2m down":   standing(ground, x, z, 2, 200, 60),
		"8m down":   standing(ground, z, x, 8, 300, 75),
		"20m":       standing(ground, x, z, 20, 100, 30),
		"low air":   standing(ground, x, z, width/100, 80, 20),
		"high air":  standing(ground, -0.3*width, 0.3*depth, width/8, 50, 35),
		"whole map": standing(ground, 0, 0.5*depth, width, 0, 65),
	}
}

func withoutParallax(m material.Material) terrain.Layer {
	m.Parallax.Mode = material.ParallaxOff
	return terrain.Layer{Material: m}
}

func bilinear(ground *terrain.Terrain) *terrain.Terrain {
	ground.Interpolation = terrain.Bilinear
	return ground
}

func TestErrorPxHolds(t *testing.T) {
	for name, build := range map[string]func(*testing.T) *scarp.Scene{
		"noise":          func(*testing.T) *scarp.Scene { return sceneOf(noise()) },
		"bilinear noise": func(*testing.T) *scarp.Scene { return sceneOf(bilinear(noise())) },
		"bowl": func(*testing.T) *scarp.Scene {
			return sceneOf(terrainOf(257, 257, 8, func(x, z float64) float64 { return (x*x + z*z) / 4000 }))
		},
		"cliff":         func(*testing.T) *scarp.Scene { return sceneOf(cliff()) },
		"cobbled noise": func(*testing.T) *scarp.Scene { return sceneOf(noise(), withoutParallax(cobbles(4, 0.4))) },
		"cobbled plain": func(*testing.T) *scarp.Scene { return sceneOf(flat(65, 30), withoutParallax(cobbles(3, 0.2))) },
		"dunes": func(*testing.T) *scarp.Scene { // the eye is within the reach of this relief
			dunes := cobbles(400, 25)
			dunes.Midlevel = 1
			return sceneOf(flat(65, 30), withoutParallax(dunes))
		},
		"stony plain":      func(t *testing.T) *scarp.Scene { return sceneOf(flat(65, 30), withoutParallax(grayRocks(t))) },
		"pyrenees":         func(t *testing.T) *scarp.Scene { return sceneOf(pyrenees(t)) },
		"pyrenees linear":  func(t *testing.T) *scarp.Scene { return sceneOf(bilinear(pyrenees(t))) },
		"pyrenees, stones": func(t *testing.T) *scarp.Scene { return sceneOf(pyrenees(t), withoutParallax(grayRocks(t))) },
	} {
		t.Run(name, func(t *testing.T) {
			scene, r := build(t), newRenderer(t)
			truth := newTrueSurface(scene.Terrain)
			for _, allowed := range []float64{0.5, 1, 4} {
				var worst99, worst999 float64
				for where, camera := range camerasOver(scene.Terrain) {
					scene.Camera, scene.Tessellation.ErrorPx = camera, allowed
					errors := pixelErrors(t, r, scene, truth, allowed/3)
					p99, p999 := percentile(errors, 0.99), percentile(errors, 0.999)
					if stats := must(r.Stats()); p99 > allowed || p999 > 2*allowed || stats.ErrorPxAchieved != allowed {
						t.Errorf("%s, error_px %g: 99%% within %.2f px and 99.9%% within %.2f; %+v", where, allowed, p99, p999, stats)
					}
					worst99, worst999 = max(worst99, p99), max(worst999, p999)
				}
				t.Logf("error_px %g: at worst 99%% within %.2f px and 99.9%% within %.2f", allowed, worst99, worst999)
			}
		})
	}
}

// A needle of one sample has almost no area, so only an outline shows whether it was kept.
func TestNoPeakIsLost(t *testing.T) {
	const width, height, tip = 320, 180, 60.0
	needle := terrainOf(301, 257, 10, func(x, z float64) float64 {
		if x == 370 && z == -130 {
			return tip
		}
		return 0
	})
	scene, r := sceneOf(needle), newRenderer(t)
	scene.Culling.Triangles = false // a needle can be thinner than a pixel
	for _, allowed := range []float64{0.5, 1, 4} {
		for distance := 200.0; distance < 60_000; distance *= 1.3 {
			scene.Camera = scarp.Camera{Eye: v3(370, 20, distance-130), Target: v3(370, 20, -130), FOV: 40}
			scene.Tessellation.ErrorPx = allowed
			must(r.Floats(scene, scarp.Depth, width, height))
			vertices, _, err := emittedBy(r)
			if err != nil {
				t.Fatal(err)
			}
			top := math.Inf(-1)
			for _, v := range vertices {
				top = max(top, float64(v.Position[1])+scene.Camera.Eye.Y)
			}
			if lost := (tip - top) / (distance * pixelAngle(scene.Camera, height)); lost > 2*allowed {
				t.Errorf("error_px %g from %.0f m: the needle is %.1f px short", allowed, distance, lost)
			}
		}
	}
}

// The true outline comes from a fine walk along the ground under each column's rays.
func TestOutlinesAgree(t *testing.T) {
	const width, height = 160, 200
	scene, r := sceneOf(noise()), newRenderer(t)
	truth := newTrueSurface(scene.Terrain)
	scene.Camera = scarp.Camera{Eye: v3(0, 130, 800), Target: v3(0, 130, 0), FOV: 40}
	outline := make([]float64, width) // in pixels from the top
	parallel.For(width, func(x int) {
		ray, steepest := rayThrough(scene.Camera, width, height, float64(x), (height-1)/2.0), math.Inf(-1)
		for ahead := 1.0; ahead < 800+865; ahead += 0.25 {
			steepest = max(steepest, (truth.point(ray.X/-ray.Z*ahead, 800-ahead).Y-130)/ahead)
		}
		outline[x] = height/2 - steepest/pixelAngle(scene.Camera, height)
	})
	for _, allowed := range []float64{0.5, 1, 4} {
		scene.Tessellation.ErrorPx = allowed
		picture := must(r.Floats(scene, scarp.Depth, width, height))
		for x, want := range outline {
			y := 0
			for y < height && isSky(picture.At(x, y)) {
				y++
			}
			if off := math.Abs(float64(y)-want) - 0.5; off > 2*allowed { // a pixel's centre is half a pixel down
				t.Errorf("error_px %g, column %d: the outline is %.1f px off", allowed, x, off)
			}
		}
	}
}

func TestFlatGroundStaysCoarse(t *testing.T) {
	scene, r := sceneOf(flat(4097, 10)), newRenderer(t)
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

// Edge mode is given its longest edges that reach the error that error mode was measured to have.
func TestErrorModeNeedsFewerTriangles(t *testing.T) {
	scene := sceneOf(pyrenees(t))
	truth, byError, byEdge := newTrueSurface(scene.Terrain), newRenderer(t), newRenderer(t)
	for _, where := range []string{"2m level", "low air", "high air", "whole map"} {
		scene.Camera, scene.Tessellation = camerasOver(scene.Terrain)[where], tess.DefaultSettings()
		reached := percentile(pixelErrors(t, byError, scene, truth, 0.3), 0.99)
		lean := must(byError.Stats()).TrianglesDrawn

		scene.Tessellation.Mode = tess.ModeEdge
		for scene.Tessellation.EdgePx = 32; percentile(pixelErrors(t, byEdge, scene, truth, 0.9*reached), 0.99) > reached; {
			scene.Tessellation.EdgePx /= 1.1
		}
		even := must(byEdge.Stats()).TrianglesDrawn
		t.Logf("%s: %.2f px takes %d triangles by error and %d by edge (%.1f px): %.2f",
			where, reached, lean, even, scene.Tessellation.EdgePx, float64(lean)/float64(even))
		if lean >= even {
			t.Errorf("%s: error mode draws %d triangles and edge mode %d", where, lean, even)
		}
	}
}
