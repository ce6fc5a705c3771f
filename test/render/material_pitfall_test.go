package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

func TestExactParallaxHitsAStepAtAShallowAngle(t *testing.T) {
	// A wall one texel thick, which ten equal steps at 85 degrees would stride over.
	heights := heightImage(256, func(u, _ float64) float64 { return math.Floor(1 + 0.5/256 - math.Abs(u-0.5/256)) })
	r := newRenderer(t)
	for mode, hits := range map[material.ParallaxMode]bool{material.ParallaxExact: true, material.ParallaxRelief: false} {
		scene, _ := floorOf(marched(heights, mode))
		sin, cos := math.Sincos(85 * math.Pi / 180)
		scene.Camera = lookingAt(v3(0, 0.005, 0), v3(sin, cos, 0))
		if p := middle(r, scene, scarp.Position); (math.Abs(p.X) < 1.5/256) != hits {
			t.Errorf("%s hits %.4f", mode, p)
		}
	}
}

// From near to so far that the checks are under a pixel, every hit must lie within the relief.
func TestHeightMipsLeaveNoStrayPixels(t *testing.T) {
	checks := heightImage(256, func(u, v float64) float64 { return float64((int(16*u) + int(16*v)) % 2) })
	r := newRenderer(t)
	for _, mode := range []material.ParallaxMode{material.ParallaxSteep, material.ParallaxOcclusion, material.ParallaxRelief, material.ParallaxExact} {
		m := marched(checks, mode)
		m.Textures.Albedo = checks
		scene, _ := floorOf(m)
		keepShaders(scene, everyFeature())
		scene.Camera = scarp.Camera{Eye: v3(0.1, 0.6, 2), Target: v3(0, 0, 0.6), FOV: 40}
		albedo := must(r.Floats(scene, scarp.Albedo, 64, 64))
		for i, p := range must(r.Floats(scene, scarp.Position, 64, 64)).Pixels {
			// The middle of a high check that is several pixels wide is white.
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
	m := marched(narrow, material.ParallaxSteep)
	m.Relief = 0.5
	scene, truth := floorOf(m)
	scene.Camera = scarp.Camera{Eye: v3(0, 3, 0.1), FOV: 20}
	var worst float64
	for _, p := range must(newRenderer(t).Floats(scene, scarp.Position, 48, 48)).Pixels {
		worst = max(worst, math.Abs(truth.gap(vecOf(p))))
	}
	if !(worst < 0.012) { // a tenth of the real range is 0.01 m, and of the whole 0.05 m
		t.Errorf("a hit is %.4f m under the surface", worst)
	}
}

// This ramp rises by less from texel to texel than a half float can hold.
func TestSixteenBitRampHasNoTerraces(t *testing.T) {
	const size, rise, relief = 256, 8.0 / 65535, 10
	m := marched(heightImage(size, func(u, _ float64) float64 { return 59000.0/65535 + rise*math.Floor(u*size) }), material.ParallaxExact)
	m.Relief, m.Midlevel = relief, 59000.0/65535
	scene, truth := floorOf(m)
	keepShaders(scene, everyFeature())
	scene.Camera = scarp.Camera{Eye: v3(0.5, 1, 0.01), Target: v3(0.5, 0, 0), FOV: 5}
	r, want := newRenderer(t), v3(-rise*size*relief, 1, 0).Unit()
	normals := must(r.Floats(scene, scarp.Normal, 64, 64))
	for i, p := range must(r.Floats(scene, scarp.Position, 64, 64)).Pixels {
		if gap := float64(p[1]) - (truth.above(vecOf(p)) + (0.5-m.Midlevel)*relief); !(math.Abs(gap) < 1e-4) || !near(vecOf(normals.Pixels[i]), want, 0.005) {
			t.Fatalf("pixel %d is %.5f m off the ramp, with the normal %v and not %.3f", i, gap, normals.Pixels[i], want)
		}
	}
}

// Parallax alone, on a curved base, under three projections at once.
func TestTriplanarSphereHasParallax(t *testing.T) {
	m := cobbles(1, 0.08)
	m.Mapping, m.Displace, m.Parallax.Steps = material.MappingTriplanar, false, 32
	blend, r := &trueSurface{material: m, heights: greenOf(m.Textures.Height)}, newRenderer(t)
	var errors [2]float64
	for i, m := range []material.Material{m, withoutParallax(m).Material} {
		scene := showing(objectOf(mesh.Sphere(1), m))
		scene.Camera = scarp.Camera{Eye: v3(1.5, 1.6, 1.7), FOV: 27}
		var gaps []float64
		for _, p := range must(r.Floats(scene, scarp.Position, 96, 96)).Pixels {
			gaps = append(gaps, math.Abs(vecOf(p).Len()-1-blend.relief(vecOf(p).Unit(), vecOf(p).Unit()))/m.Relief)
		}
		errors[i] = percentile(gaps, 0.95)
	}
	if t.Logf("95%% within %.3f of the relief with parallax, and %.3f without", errors[0], errors[1]); !(errors[0] < 0.06) || errors[1] < 0.3 {
		t.Fail()
	}
}

// Wherever the surface is higher on one side of a pixel, its normal must lean the other way.
func TestBumpsStayBumpsWhenMirrored(t *testing.T) {
	m := waves()
	m.Displace, m.Parallax.Steps = false, 32
	m.Textures.Normal = paintedImage(256, func(u, v float64) [4]float64 {
		_, n := wavesAt(u, v)
		return [4]float64{(128 + 127*n.X) / 255, (128 - 127*n.Z) / 255, (128 + 127*n.Y) / 255, 1}
	})
	r := newRenderer(t)
	for _, flip := range [][2]float64{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} { // of the model, and of its UVs
		for _, mirroredByPlacement := range []bool{false, true} {
			plane, m := mesh.Plane(1), m
			if mirroredByPlacement {
				m.UV.Scale[0] = flip[1]
			}
			for i := range plane.Vertices {
				if v := &plane.Vertices[i]; flip[1] < 0 && !mirroredByPlacement {
					v.UV[0], v.Tangent = 1-v.UV[0], [4]float32{-1, 0, 0, -1}
				}
			}
			scene := showing(&scarp.Object{Mesh: plane, Transform: mesh.Scale(flip[0], 1, 1), Materials: []material.Material{m}})
			scene.Camera = lookingAt(v3(0.1, 0, 0.15), v3(1, 1.5, 0.5))
			p, sign := middle(r, scene, scarp.Position), flip[0]*flip[1]
			height, want := wavesAt(sign*p.X+0.5, p.Z+0.5)
			if want.X *= sign; !(math.Abs(p.Y-height) < 1e-3) || !near(middle(r, scene, scarp.Normal), want, 0.03) {
				t.Errorf("%v: the hit %.3f should be at %.3f, and its normal %.2f be %.2f", flip, p, height, middle(r, scene, scarp.Normal), want)
			}
		}
	}
}

// Each model has real domes beside flat squares whose normal map shows a dome, with their UVs turned or mirrored every way.
func TestKhronosNormalMapsShowDomes(t *testing.T) {
	r := newRenderer(t)
	for _, name := range []string{"NormalTangentTest.glb", "NormalTangentMirrorTest.glb"} {
		scene := showing(realObjects(t, name)...)
		scene.Camera = scarp.Camera{Eye: v3(0, -0.1, 20), Target: v3(0, -0.1, 0), FOV: 7}
		const size = 256
		normals, positions := must(r.Floats(scene, scarp.Normal, size, size)), must(r.Floats(scene, scarp.Position, size, size))
		// On a dome that is lit rightly, normals lean right to the right of its top, and up above it.
		var domes int
		for y := 4; y < size-4; y++ {
			for x := 4; x < size-4; x++ {
				left, right, above, below := normals.At(x-4, y), normals.At(x+4, y), normals.At(x, y-4), normals.At(x, y+4)
				here := normals.At(x, y)
				isTop := here[2] > 0.99 && max(left[2], right[2], above[2], below[2]) < 0.95 && min(left[2], right[2], above[2], below[2]) > 0.6
				for _, n := range [][3]float32{normals.At(x-1, y), normals.At(x+1, y), normals.At(x, y-1), normals.At(x, y+1)} {
					isTop = isTop && n[2] < here[2]
				}
				if !isTop || math.Abs(float64(positions.At(x, y)[2])) > 0.02 {
					continue
				}
				domes++
				for i, lean := range [][2]float32{{-left[0], left[1]}, {right[0], right[1]}, {above[1], above[0]}, {-below[1], below[0]}} {
					if lean[0] < 0.3 || math.Abs(float64(lean[1])) > 0.15 {
						t.Errorf("%s: probe %d of the dome at %d,%d leans %.2f outward and %.2f aside", name, i, x, y, lean[0], lean[1])
					}
				}
			}
		}
		if t.Logf("%s: %d mapped domes", name, domes); domes < 15 {
			t.Errorf("%s: too few", name)
		}
	}
}
