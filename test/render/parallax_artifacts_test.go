package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

func TestExactParallaxHitsAStepAtAShallowAngle(t *testing.T) {
	// A wall one texel thick, which ten equal steps at 85 degrees would miss.
	heights := heightImage(256, func(u, _ float64) float64 { return math.Floor(1 + 0.5/256 - math.Abs(u-0.5/256)) })
	r := newRenderer(t)
	for mode, hits := range map[material.ParallaxMode]bool{material.ParallaxExact: true, material.ParallaxRelief: false} {
		scene, _ := floorScene(parallaxOnly(heights, mode))
		sin, cos := math.Sincos(85 * math.Pi / 180)
		scene.Camera = telephoto(v3(0, 0.005, 0), v3(sin, cos, 0))
		if p := centerPixel(r, scene, scarp.Position); (math.Abs(p.X) < 1.5/256) != hits {
			t.Errorf("%s hits %.4f", mode, p)
		}
	}
}

// Every hit must lie within the relief, from close up to so far away that a square of the checkerboard is under a pixel.
func TestHeightMipsLeaveNoStrayPixels(t *testing.T) {
	checks := heightImage(256, func(u, v float64) float64 { return float64((int(16*u) + int(16*v)) % 2) })
	r := newRenderer(t)
	for _, mode := range []material.ParallaxMode{material.ParallaxSteep, material.ParallaxOcclusion, material.ParallaxRelief, material.ParallaxExact} {
		m := parallaxOnly(checks, mode)
		m.Textures.Albedo = checks
		scene, _ := floorScene(m)
		addHiddenObject(scene, allFeaturesMaterial())
		scene.Camera = scarp.Camera{Eye: v3(0.1, 0.6, 2), Target: v3(0, 0, 0.6), FOV: 40}
		albedo := must(r.Floats(scene, scarp.Albedo, 64, 64))
		for i, p := range must(r.Floats(scene, scarp.Position, 64, 64)).Pixels {
			// The centre of a raised square that is several pixels wide must be white.
			x, z := math.Mod(16*float64(p[0])+1600, 2), math.Mod(16*float64(p[2])+1600, 2)
			onTop := p[1] > 0.049 && p[2] > 1 && math.Abs(x-1.5)+math.Abs(z-0.5) < 0.2
			if !(math.Abs(float64(p[1])) <= 0.0501) || !(albedo.Pixels[i][0] >= 0) || (onTop && albedo.Pixels[i][0] < 0.6) {
				t.Fatalf("%s: pixel %d is at %v, with the albedo %v", mode, i, p, albedo.Pixels[i])
			}
		}
	}
}

func TestMarchSpansOnlyTheHeightsThatOccur(t *testing.T) {
	narrow := heightImage(64, func(u, v float64) float64 { return 0.5 + 0.1*math.Sin(2*math.Pi*u)*math.Sin(2*math.Pi*v) })
	m := parallaxOnly(narrow, material.ParallaxSteep)
	m.Relief = 0.5
	scene, truth := floorScene(m)
	scene.Camera = scarp.Camera{Eye: v3(0, 3, 0.1), FOV: 20}
	var worst float64
	for _, p := range must(newRenderer(t).Floats(scene, scarp.Position, 48, 48)).Pixels {
		worst = max(worst, math.Abs(truth.gap(vecOf(p))))
	}
	if !(worst < 0.012) { // one of ten steps is 0.01 m over the map's actual range, and 0.05 m over 0..1
		t.Errorf("a hit is %.4f m under the surface", worst)
	}
}

// This ramp rises from texel to texel by less than the precision of a half float.
func TestSixteenBitRampHasNoTerraces(t *testing.T) {
	const size, rise, relief = 256, 8.0 / 65535, 10
	m := parallaxOnly(heightImage(size, func(u, _ float64) float64 { return 59000.0/65535 + rise*math.Floor(u*size) }), material.ParallaxExact)
	m.Relief, m.Midlevel = relief, 59000.0/65535
	scene, truth := floorScene(m)
	addHiddenObject(scene, allFeaturesMaterial())
	scene.Camera = scarp.Camera{Eye: v3(0.5, 1, 0.01), Target: v3(0.5, 0, 0), FOV: 5}
	r, want := newRenderer(t), v3(-rise*size*relief, 1, 0).Unit()
	normals := must(r.Floats(scene, scarp.Normal, 64, 64))
	for i, p := range must(r.Floats(scene, scarp.Position, 64, 64)).Pixels {
		if gap := float64(p[1]) - (truth.height(vecOf(p)) + (0.5-m.Midlevel)*relief); !(math.Abs(gap) < 1e-4) || !near(vecOf(normals.Pixels[i]), want, 0.005) {
			t.Fatalf("pixel %d is %.5f m off the ramp, with the normal %v and not %.3f", i, gap, normals.Pixels[i], want)
		}
	}
}

// This has no displacement, a curved base, and all three projections at once.
func TestTriplanarSphereHasParallax(t *testing.T) {
	m := cobbles(1, 0.08)
	m.Mapping, m.Displace, m.Parallax.Steps = material.MappingTriplanar, false, 32
	blend, r := &trueSurface{material: m, heights: greenChannel(m.Textures.Height)}, newRenderer(t)
	var errors [2]float64
	for i, m := range []material.Material{m, withoutParallax(m).Material} {
		scene := objectScene(objectOf(mesh.Sphere(1), m))
		scene.Camera = scarp.Camera{Eye: v3(1.5, 1.6, 1.7), FOV: 27}
		var gaps []float64
		for _, p := range must(r.Floats(scene, scarp.Position, 96, 96)).Pixels {
			gaps = append(gaps, math.Abs(vecOf(p).Len()-1-blend.relief(vecOf(p).Unit(), vecOf(p).Unit()))/m.Relief)
		}
		errors[i] = percentile(gaps, 0.95)
	}
	t.Logf("95%% within %.3f of the relief with parallax, and %.3f without", errors[0], errors[1])
	if !(errors[0] < 0.06) || errors[1] < 0.3 {
		t.Fail()
	}
}
