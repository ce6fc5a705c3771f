package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

const errorWidth, errorHeight = 256, 144

// pixelErrors returns the distance in pixels from the drawn surface to the true one, for every third pixel that is
// not sky. Errors under floor may be overstated.
func pixelErrors(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, truth *trueSurface, floor float64) []float64 {
	t.Helper()
	return pixelErrorsAt(t, r, scene, truth, floor, errorWidth, errorHeight)
}

// pixelErrorsAt is pixelErrors for a picture of any size.
func pixelErrorsAt(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, truth *trueSurface, floor float64, width, height int) []float64 {
	t.Helper()
	picture := must(r.Floats(scene, scarp.PositionRelative, width, height))
	var points []scarp.Vec3
	for i := 0; i < len(picture.Pixels); i += 3 {
		if p := picture.Pixels[i]; !isSky(p) {
			points = append(points, vecOf(p))
		}
	}
	if len(points) < len(picture.Pixels)/30 {
		t.Fatalf("the camera sees only %d points of the ground", len(points))
	}
	errors := make([]float64, len(points))
	parallel.For(len(points), func(i int) {
		pixel := points[i].Len() * pixelAngle(scene.Camera, height)
		errors[i] = truth.distance(points[i].Add(scene.Camera.Eye), floor*pixel) / pixel
	})
	return errors
}

func TestErrorPxHolds(t *testing.T) {
	for name, build := range map[string]func(*testing.T) *scarp.Scene{
		"noise":          func(*testing.T) *scarp.Scene { return sceneOf(noisyTerrain()) },
		"bilinear noise": func(*testing.T) *scarp.Scene { return sceneOf(bilinear(noisyTerrain())) },
		"bowl": func(*testing.T) *scarp.Scene {
			return sceneOf(terrainOf(257, 257, 8, func(x, z float64) float64 { return (x*x + z*z) / 4000 }))
		},
		"cliff":         func(*testing.T) *scarp.Scene { return sceneOf(cliffTerrain()) },
		"cobbled noise": func(*testing.T) *scarp.Scene { return sceneOf(noisyTerrain(), withoutParallax(cobbles(4, 0.4))) },
		"cobbled plain": func(*testing.T) *scarp.Scene { return sceneOf(flatTerrain(65, 30), withoutParallax(cobbles(3, 0.2))) },
		"dunes": func(*testing.T) *scarp.Scene { // the relief is larger than the eye's height
			dunes := cobbles(400, 25)
			dunes.Midlevel = 1
			return sceneOf(flatTerrain(65, 30), withoutParallax(dunes))
		},
		"stony plain":      func(t *testing.T) *scarp.Scene { return sceneOf(flatTerrain(65, 30), withoutParallax(grayRocks(t))) },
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

// Straight down through a long lens, all triangles are equally close to their threshold, and the error peaks just before they are
// bisected. At the walls of stones, trueSurface.distance can stop at a local minimum, so the farthest points get an exhaustive search.
func TestReliefHoldsErrorPxAtEveryHeight(t *testing.T) {
	slow.SkipIfShort(t)
	const allowed, width, height = 0.5, 128, 72
	scene, r := sceneOf(flatTerrain(65, 30), withoutParallax(grayRocks(t))), newRenderer(t)
	truth, highest := newTrueSurface(scene.Terrain), 0.0
	for above := 1.0; above < 4; above *= 1.15 {
		scene.Camera, scene.Tessellation.ErrorPx = cameraAbove(scene.Terrain, 130, 77, above, 10, 89), allowed
		scene.Camera.FOV = 25
		points := must(r.Floats(scene, scarp.Position, width, height)).Pixels
		errors := make([]float64, len(points)) // over the error allowed
		parallel.For(len(points), func(i int) {
			const searched, goldenAngle = 1000, 2.39996
			p := vecOf(points[i])
			limit := allowed * p.Sub(scene.Camera.Eye).Len() * pixelAngle(scene.Camera, height)
			radius := truth.distance(p, 0.75*limit)
			nearest := radius
			for k := 0.0; k < searched && nearest > 0.75*limit; k++ {
				sin, cos := math.Sincos(k * goldenAngle)
				aside := radius * math.Sqrt(k/searched)
				nearest = min(nearest, truth.point(p.X+aside*cos, p.Z+aside*sin).Sub(p).Len())
			}
			errors[i] = nearest / limit
		})
		p99, p999 := percentile(errors, 0.99), percentile(errors, 0.999)
		highest = max(highest, p99)
		if p99 > 1 || p999 > 2 {
			t.Errorf("from %.2f m: 99%% within %.2f of error_px and 99.9%% within %.2f", above, p99, p999)
		}
	}
	t.Logf("at worst 99%% are within %.2f of error_px", highest)
	if highest < 0.8 {
		t.Error("the estimate of the relief's error is loose")
	}
}

// A peak one sample wide has almost no area, so a percentile of pixel errors would not notice its loss.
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
			vertices, _, err := lastTriangles(r)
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

// The true skyline is found by stepping finely along the ground under each column of pixels.
func TestOutlinesAgree(t *testing.T) {
	const width, height = 160, 200
	scene, r := sceneOf(noisyTerrain()), newRenderer(t)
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

func TestOneHugeQuadHoldsErrorPx(t *testing.T) {
	ground, r := flatTerrain(2, 10_000), newRenderer(t)
	for name, m := range map[string]material.Material{"cobbles": cobbles(3, 0.2), "dunes": cobbles(400, 25)} {
		m.Mapping, m.Midlevel = material.MappingTriplanar, 1
		layer := withoutParallax(m)
		truth := newTrueSurface(sceneOf(ground, layer).Terrain)
		scene := objectScene(objectOf(mesh.Plane(10_000), layer.Material))
		for _, allowed := range []float64{0.5, 1, 4} {
			for _, camera := range []scarp.Camera{cameraAbove(ground, 30, 70, 2, 40, 10), cameraAbove(ground, -4100, 3300, 2, 100, 45), cameraAbove(ground, 0, 0, 2, 0, 85)} {
				scene.Camera, scene.Tessellation.ErrorPx = camera, allowed
				errors, stats := pixelErrors(t, r, scene, truth, allowed/3), must(r.Stats())
				p99, p999 := percentile(errors, 0.99), percentile(errors, 0.999)
				t.Logf("%s, error_px %g: 99%% within %.2f px and 99.9%% within %.2f, from %d triangles", name, allowed, p99, p999, stats.TrianglesEmitted)
				if p99 > allowed || p999 > 2*allowed || stats.ErrorPxAchieved != allowed {
					t.Errorf("from %v: %+v", camera.Eye, stats)
				}
			}
		}
	}
}

// The reference is a far finer tessellation of the same smoothed surface, seen along the same rays.
func TestSmoothingHoldsErrorPx(t *testing.T) {
	const size = 200
	for _, smoothing := range []tess.Smoothing{tess.Phong, tess.PN} {
		scene, r := objectScene(objectOf(octahedron())), newRenderer(t)
		scene.Tessellation.Smoothing, scene.Tessellation.Mode, scene.Tessellation.Factor = smoothing, tess.ModeUniform, 63
		fine := must(r.Floats(scene, scarp.PositionRelative, size, size))
		scene.Tessellation.Mode = tess.ModeError
		coarse := must(r.Floats(scene, scarp.PositionRelative, size, size))
		errors := make([]float64, size*size)
		parallel.For(len(errors), func(i int) {
			errors[i] = surfaceMovement(fine, coarse, i%size, i/size) / pixelAngle(scene.Camera, size)
		})
		worst := percentile(errors, 0.999)
		t.Logf("%s: within %.2f px with %d triangles", smoothing, worst, must(r.Stats()).TrianglesEmitted)
		if worst > 1 || worst < 0.1 {
			t.Fail()
		}
	}
}

// The reference searches the true surface around each point, so it can only overstate the error.
func TestBiplanarAndObjectSpaceHoldErrorPx(t *testing.T) {
	const radius = 3
	r, ball := newRenderer(t), mesh.Sphere(1)
	m := withoutParallax(cobbles(1, 0.3)).Material
	m.Triplanar.Space = material.SpaceObject
	for _, m.Mapping = range []material.Mapping{material.MappingTriplanar, material.MappingBiplanar} {
		scene := allFeaturesScene(&scarp.Object{Mesh: ball, Transform: mesh.Scale(radius, radius, radius), Materials: []material.Material{m}})
		scene.Camera = scarp.Camera{Eye: v3(4, 4.5, 5), FOV: 33}
		blend := trueSurface{material: m, heights: greenChannel(m.Textures.Height)}
		pointToward := func(direction scarp.Vec3) scarp.Vec3 {
			n := direction.Unit()
			if m.Mapping == material.MappingBiplanar {
				blend.material.Triplanar.Offset = max(0.25, min(math.Abs(n.X), math.Abs(n.Y), math.Abs(n.Z), 0.57))
			}
			return n.Scale(radius + blend.relief(n, n))
		}
		var errors []float64
		for i, seen := range must(r.Floats(scene, scarp.Position, 96, 96)).Pixels {
			if i%3 != 0 {
				continue
			}
			p, nearest := vecOf(seen), math.Inf(1)
			pixel, east := p.Sub(scene.Camera.Eye).Len()*pixelAngle(scene.Camera, 96), p.Cross(v3(0, 1, 0)).Unit()
			for k := range 81 {
				aside := east.Scale(float64(k%9 - 4)).Add(east.Cross(p.Unit()).Scale(float64(k/9 - 4)))
				nearest = min(nearest, pointToward(p.Add(aside.Scale(pixel/4))).Sub(p).Len()/pixel)
			}
			errors = append(errors, nearest)
		}
		t.Logf("%s: 99%% within %.2f px", m.Mapping, percentile(errors, 0.99))
		if fractionWithin(errors, 1) < 0.99 || fractionWithin(errors, 2) < 0.999 {
			t.Errorf("%s misses", m.Mapping)
		}
	}
}
