package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

func matte() material.Material {
	m := material.New(nil)
	m.Roughness = 1
	return m
}

func placed(m *mesh.Mesh, transform mesh.Transform, materials ...material.Material) *scarp.Object {
	return &scarp.Object{Mesh: m, Transform: transform, Materials: materials}
}

// lightShare is a picture of the share of the direct light that shadows leave. The sky is turned off for it.
type lightShare struct {
	shares []float64 // NaN where there is no direct light to take
	points []scarp.Vec3
}

func shareOfLight(r *scarp.Renderer, scene *scarp.Scene, width, height int) lightShare {
	var pictures [2]*scarp.Floats
	scene.Sky.Intensity, scene.Sky.Visibility, scene.Occlusion.Strength = 0, 1e12, 0
	for i, on := range []bool{false, true} {
		scene.Sun.Shadows = on
		for j := range scene.Lights {
			scene.Lights[j].Shadows = on
		}
		pictures[i] = must(r.Floats(scene, scarp.Shaded, width, height))
	}
	var s lightShare
	for i, p := range must(r.Floats(scene, scarp.Position, width, height)).Pixels {
		share := float64(pictures[1].Pixels[i][0] / pictures[0].Pixels[i][0])
		if isSky(p) || pictures[0].Pixels[i][0] < 1e-3 {
			share = math.NaN()
		}
		s.shares, s.points = append(s.shares, share), append(s.points, vecOf(p))
	}
	return s
}

// check compares each pixel with an oracle that gives 1 for lit, 0 for shadowed and NaN near the edge between them.
func (s lightShare) check(t *testing.T, name string, oracle func(p scarp.Vec3) float64) {
	t.Helper()
	var lit, dark, wrong int
	for i, share := range s.shares {
		switch want := oracle(s.points[i]); {
		case math.IsNaN(share + want):
		case math.Abs(share-want) > 0.1:
			if wrong++; wrong < 5 {
				t.Logf("%s: %.2f has %.2f of the light", name, s.points[i], share)
			}
		case want == 1:
			lit++
		default:
			dark++
		}
	}
	if wrong > 0 || lit < 50 || dark < 50 {
		t.Errorf("%s: %d pixels are rightly lit, %d rightly shadowed and %d wrong", name, lit, dark, wrong)
	}
}

// clearOf is 1 well outside a shadow's edge and 0 well inside it.
func clearOf(outside, doubt float64) float64 {
	if math.Abs(outside) < doubt {
		return math.NaN()
	}
	return max(math.Copysign(1, outside), 0)
}

func TestSpikeShadowHasItsLength(t *testing.T) {
	const tall, top = 1.5, 0.1 // it has a small flat top
	spike := func(x, z float64) float64 { return min(max((0.4-math.Hypot(x, z))/(0.4-top), 0), 1) }
	m := material.New(&material.Set{Height: heightImage(64, func(u, v float64) float64 { return spike(u-0.5, v-0.5) })})
	m.Relief, m.Midlevel, m.Roughness = tall, 0, 1
	r := newRenderer(t)
	for kind, scene := range map[string]*scarp.Scene{
		"displaced": showing(objectOf(mesh.Plane(1), m), placed(mesh.Plane(16), mesh.Translate(0, -1e-4, 0), matte())),
		"terrain":   sceneOf(bilinear(terrainOf(401, 41, 0.04, func(x, z float64) float64 { return tall * spike(x, z) }))),
	} {
		for _, elevation := range []float64{15, 35} {
			length := tall/math.Tan(elevation*math.Pi/180) + top
			scene.Sun.Azimuth, scene.Sun.Elevation = 270, elevation
			for name, camera := range map[string]scarp.Camera{
				"in view":      {Eye: v3(length/2, 1.6*length, 0.3), Target: v3(length/2, 0, 0), FOV: 30},
				"out of view":  {Eye: v3(length-1.6, 2, 0), Target: v3(length, 0, 0), FOV: 15},
				"orthographic": {Eye: v3(length, 20, 0), Target: v3(length, 0, 0), FOV: 30, Orthographic: true, Span: 1},
			} {
				scene.Camera = camera
				s, farthest := shareOfLight(r, scene, 160, 96), 0.0
				for i, p := range s.points {
					if s.shares[i] < 0.5 {
						farthest = max(farthest, p.X)
					}
				}
				t.Logf("%s, %s, sun at %g: off by %.1f%%", kind, name, elevation, 100*(farthest/length-1))
				if math.Abs(farthest/length-1) > 0.03 {
					t.Errorf("%s, %s, sun at %g: the shadow is %.3f m long, not %.3f", kind, name, elevation, farthest, length)
				}
			}
		}
	}
}

func TestSmoothSlopesHaveNoAcneUnderALowSun(t *testing.T) {
	// No slope reaches 4 degrees, so nothing is in shadow.
	gentle := terrainOf(129, 129, 40, func(x, z float64) float64 { return 20 * math.Sin(x/400) * math.Cos(z/500) })
	scene, r := sceneOf(gentle, terrain.Layer{Material: matte()}), newRenderer(t)
	ball := showing(objectOf(mesh.Sphere(1), matte())) // being convex, it cannot shadow its own lit side
	for i, camera := range []scarp.Camera{standing(gentle, 0, 0, 2, 80, 5), standing(gentle, 100, 900, 600, 0, 30), standing(gentle, 0, 0, 50, 250, 20), ball.Camera} {
		if i == 3 {
			scene = ball
		}
		scene.Camera, scene.Sun.Azimuth, scene.Sun.Elevation = camera, 260, 5
		lit, darkest := 0, 1.0
		for _, share := range shareOfLight(r, scene, 160, 96).shares {
			if !math.IsNaN(share) {
				lit, darkest = lit+1, min(darkest, share)
			}
		}
		if lit < 1000 || darkest < 0.98 {
			t.Errorf("camera %d: of %d lit pixels, one keeps just %.2f of its light", i, lit, darkest)
		}
	}
}

func TestCascadesReachTheHorizonAndHoldStill(t *testing.T) {
	// Ridges 500 m high run north to south for 60 km, and their shadows end 1,866 m east of each crest.
	ground := terrainOf(241, 241, 250, func(x, _ float64) float64 { return 500 * max(1-math.Abs(math.Remainder(x+2500, 5000))/250, 0) })
	scene, r := sceneOf(bilinear(ground), terrain.Layer{Material: matte()}), newRenderer(t)
	scene.Sun.Azimuth, scene.Sun.Elevation = 270, 15
	scene.Camera = standing(scene.Terrain, -630, 29_000, 300, 0, 12)
	scene.Camera.FOV = 26
	oracle := func(p scarp.Vec3) float64 {
		if p.Y > 1 {
			return math.NaN()
		}
		east := math.Mod(p.X+102_500, 5000)
		return clearOf(max(east-1866, 250-east), 0.02*p.Sub(scene.Camera.Eye).Len())
	}
	s := shareOfLight(r, scene, 64, 320)
	s.check(t, "ridges", oracle)
	far := 0
	for i, p := range s.points {
		if p.Z < 5000 && oracle(p) == 0 && s.shares[i] < 0.1 {
			far++
		}
	}
	if far == 0 {
		t.Error("no shadow lies beyond 24 km")
	}

	// An orthographic camera that moves by whole pixels must see the same shadows, moved.
	scene.Sun.Azimuth, scene.Shadows.Resolution = 243, 100
	var pictures [2]lightShare
	for i := range pictures {
		shift := v3(7*50*float64(i), 0, 0)
		scene.Camera = scarp.Camera{Eye: v3(0, 2000, 0).Add(shift), Target: shift, FOV: 40, Orthographic: true, Span: 64 * 50}
		pictures[i] = shareOfLight(r, scene, 64, 64)
	}
	soft := 0
	for i, share := range pictures[1].shares {
		if i%64 < 57 && math.Abs(share-pictures[0].shares[i+7]) > 0.02 {
			t.Fatalf("pixel %d went from %.2f to %.2f", i, pictures[0].shares[i+7], share)
		}
		if share > 0.1 && share < 0.9 {
			soft++
		}
	}
	if soft < 50 {
		t.Errorf("only %d pixels are in the filter's penumbra", soft)
	}
}

// A square that is open and one-sided, and faces away from the light, a metre above a floor.
func canopy(m material.Material) *scarp.Scene {
	scene := showing(objectOf(mesh.Plane(8), matte()), placed(mesh.Plane(1), mesh.Translate(0, 1, 0).Mul(mesh.Rotate([3]float64{1, 0, 0}, 180)), m))
	scene.Camera = scarp.Camera{Eye: v3(0, 5, 2), Target: v3(0, 0, 0), FOV: 50}
	return scene
}

func TestEveryKindOfLightCastsShadows(t *testing.T) {
	r := newRenderer(t)
	for _, kind := range []scarp.LightKind{scarp.PointLight, scarp.SpotLight, scarp.DirectionalLight} {
		scene, light := canopy(matte()), scarp.NewLight(kind, v3(-1, 2, 0.4))
		light.Angle = 60
		// The first is out of range, and so is left out.
		scene.Lights, scene.Sky.SunIntensity = []scarp.Light{{Kind: scarp.PointLight, Position: v3(90, 0, 0), Color: light.Color, Intensity: 1, Range: 2, Angle: 1}, light}, 0
		shareOfLight(r, scene, 96, 96).check(t, string(kind), func(p scarp.Vec3) float64 {
			toward := light.Position.Sub(p)
			if kind == scarp.DirectionalLight {
				toward = light.Position
			}
			crossing := p.Add(toward.Scale(1 / toward.Y))
			return clearOf(max(math.Abs(crossing.X), math.Abs(crossing.Z))-0.5, 0.04)
		})
	}
}

func TestLampsFallOffAsTheyShould(t *testing.T) {
	scene, r := showing(objectOf(mesh.Plane(20), matte())), newRenderer(t)
	scene.Sky.Intensity, scene.Sky.SunIntensity = 0, 0
	scene.Camera = scarp.Camera{Eye: v3(0, 6, 0), FOV: 60}
	for _, kind := range []scarp.LightKind{scarp.PointLight, scarp.SpotLight, scarp.DirectionalLight} {
		light := scarp.NewLight(kind, v3(0, 2, 0))
		light.Intensity, light.Color, light.Angle = 2, [3]float64{1, 0.5, 0}, 40
		scene.Lights = []scarp.Light{light}
		points, radiance := must(r.Floats(scene, scarp.Position, 33, 33)), must(r.Floats(scene, scarp.Shaded, 33, 33))
		for i, p := range points.Pixels {
			distance := light.Position.Sub(vecOf(p)).Len()
			want, angle := 2*(2/distance)/(distance*distance)/math.Pi, math.Acos(2/distance)*180/math.Pi
			switch {
			case kind == scarp.DirectionalLight:
				want = 2 / math.Pi
			case kind == scarp.SpotLight && angle > 40:
				want = 0
			case kind == scarp.SpotLight && angle > 30:
				continue
			}
			if got := vecOf(radiance.Pixels[i]); !near(got, v3(want, want/2, 0), 0.04*want+1e-6) {
				t.Fatalf("%s: %v has the radiance %.4f, not %.4f", kind, p, got, want)
			}
		}
	}
}

func TestCutoutsCastCutOutShadows(t *testing.T) {
	m := material.New(&material.Set{Opacity: heightImage(128, func(u, v float64) float64 { return min(2*math.Hypot(u-0.5, v-0.5), 1) })})
	m.Alpha.Cutoff = 0.6 // a hole of radius 0.3
	scene, r := canopy(m), newRenderer(t)
	scene.Sun.Azimuth, scene.Sun.Elevation, scene.Camera.FOV = 270, 45, 30
	shareOfLight(r, scene, 96, 96).check(t, "cut-out", func(p scarp.Vec3) float64 {
		return clearOf(max(max(math.Abs(p.X-1), math.Abs(p.Z))-0.5, 0.3-math.Hypot(p.X-1, p.Z)), 0.04)
	})

	m.Textures, m.Alpha.Mode, m.Alpha.Opacity = &material.Set{Opacity: solid(255, 255, 255)}, material.AlphaBlend, 0.25
	scene.Objects[1].Materials = []material.Material{m}
	s := shareOfLight(r, scene, 96, 96)
	for i, p := range s.points {
		if math.Hypot(p.X-1, p.Z) < 0.4 && math.Abs(s.shares[i]-0.75) > 0.07 {
			t.Fatalf("a quarter-opaque sheet leaves %.2f of the light", s.shares[i])
		}
	}
}

// A flat plane whose relief is all parallax, and lies 0.4 m down: the shadow must fall on that, and not on the plane.
func TestParallaxHitsReceiveShadowsWhereTheyAre(t *testing.T) {
	floor := material.New(&material.Set{Height: heightImage(64, func(u, v float64) float64 { return math.Floor(max(u, v) + 0.02) })})
	floor.Displace, floor.Relief, floor.Midlevel, floor.Parallax.Steps = false, 0.4, 1, 32
	scene := canopy(matte())
	scene.Objects[0].Materials = []material.Material{floor}
	scene.Sun.Azimuth, scene.Sun.Elevation, scene.Camera = 270, 45, scarp.Camera{Eye: v3(4, 3, 0.5), Target: v3(1, -0.4, 0), FOV: 25}
	shareOfLight(newRenderer(t), scene, 96, 96).check(t, "sunk floor", func(p scarp.Vec3) float64 {
		if math.Abs(p.Y+0.4) > 0.01 {
			return math.NaN()
		}
		return clearOf(max(math.Abs(p.X-1.4), math.Abs(p.Z))-0.5, 0.04)
	})
}
