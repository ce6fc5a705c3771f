package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// lightVisibility has, for each pixel, the fraction of the direct light that is not shadowed.
type lightVisibility struct {
	fractions []float64    // NaN where no direct light arrives even without shadows
	points    []scarp.Vec3 // in world space
}

// measureLightVisibility divides a picture with shadows by one without. It turns off the scene's sky light, haze and
// ambient occlusion.
func measureLightVisibility(r *scarp.Renderer, scene *scarp.Scene, width, height int) lightVisibility {
	var pictures [2]*scarp.Floats
	scene.Sky.Intensity, scene.Sky.Visibility, scene.Occlusion.Strength = 0, 1e12, 0
	for i, on := range []bool{false, true} {
		scene.Sun.Shadows = on
		for j := range scene.Lights {
			scene.Lights[j].Shadows = on
		}
		pictures[i] = must(r.Floats(scene, scarp.Shaded, width, height))
	}
	var s lightVisibility
	for i, p := range must(r.Floats(scene, scarp.Position, width, height)).Pixels {
		share := float64(pictures[1].Pixels[i][0] / pictures[0].Pixels[i][0])
		if isSky(p) || pictures[0].Pixels[i][0] < 1e-3 {
			share = math.NaN()
		}
		s.fractions, s.points = append(s.fractions, share), append(s.points, vecOf(p))
	}
	return s
}

// check compares each pixel with an oracle, which returns 1 for lit, 0 for shadowed and NaN near a shadow's edge.
func (s lightVisibility) check(t *testing.T, name string, oracle func(p scarp.Vec3) float64) {
	t.Helper()
	var lit, dark, wrong int
	for i, share := range s.fractions {
		switch want := oracle(s.points[i]); {
		case math.IsNaN(share + want):
		case math.Abs(share-want) > 0.1:
			wrong++
			if wrong < 5 {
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

// stepWithMargin returns 1 for a positive distance, 0 for a negative one, and NaN within a margin of zero.
func stepWithMargin(distance, margin float64) float64 {
	if math.Abs(distance) < margin {
		return math.NaN()
	}
	return max(math.Copysign(1, distance), 0)
}

func TestSpikeShadowHasItsLength(t *testing.T) {
	const tall, top = 1.5, 0.1 // the spike's height, and the radius of its flat top, in metres
	spike := func(x, z float64) float64 { return min(max((0.4-math.Hypot(x, z))/(0.4-top), 0), 1) }
	m := material.New(&material.Set{Height: heightImage(64, func(u, v float64) float64 { return spike(u-0.5, v-0.5) })})
	m.Relief, m.Midlevel, m.Roughness = tall, 0, 1
	r := newRenderer(t)
	for kind, scene := range map[string]*scarp.Scene{
		"displaced": objectScene(objectOf(mesh.Plane(1), m), objectAt(mesh.Plane(16), mesh.Translate(0, -1e-4, 0), matte())),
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
				s, farthest := measureLightVisibility(r, scene, 160, 96), 0.0
				for i, p := range s.points {
					if s.fractions[i] < 0.5 {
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
	ball := objectScene(objectOf(mesh.Sphere(1), matte())) // being convex, it cannot shadow its own lit side
	for i, camera := range []scarp.Camera{cameraAbove(gentle, 0, 0, 2, 80, 5), cameraAbove(gentle, 100, 900, 600, 0, 30), cameraAbove(gentle, 0, 0, 50, 250, 20), ball.Camera} {
		if i == 3 {
			scene = ball
		}
		scene.Camera, scene.Sun.Azimuth, scene.Sun.Elevation = camera, 260, 5
		lit, darkest := 0, 1.0
		for _, share := range measureLightVisibility(r, scene, 160, 96).fractions {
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
	scene.Camera = cameraAbove(scene.Terrain, -630, 29_000, 300, 0, 12)
	scene.Camera.FOV = 26
	oracle := func(p scarp.Vec3) float64 {
		if p.Y > 1 {
			return math.NaN()
		}
		east := math.Mod(p.X+102_500, 5000)
		return stepWithMargin(max(east-1866, 250-east), 0.02*p.Sub(scene.Camera.Eye).Len())
	}
	s := measureLightVisibility(r, scene, 64, 320)
	s.check(t, "ridges", oracle)
	far := 0
	for i, p := range s.points {
		if p.Z < 5000 && oracle(p) == 0 && s.fractions[i] < 0.1 {
			far++
		}
	}
	if far == 0 {
		t.Error("no shadow lies beyond 24 km")
	}

	// When an orthographic camera moves by whole pixels, the shadows must shift without changing.
	scene.Sun.Azimuth, scene.Shadows.Resolution = 243, 100
	var pictures [2]lightVisibility
	for i := range pictures {
		shift := v3(7*50*float64(i), 0, 0)
		scene.Camera = scarp.Camera{Eye: v3(0, 2000, 0).Add(shift), Target: shift, FOV: 40, Orthographic: true, Span: 64 * 50}
		pictures[i] = measureLightVisibility(r, scene, 64, 64)
	}
	soft := 0
	for i, share := range pictures[1].fractions {
		if i%64 < 57 && math.Abs(share-pictures[0].fractions[i+7]) > 0.02 {
			t.Fatalf("pixel %d went from %.2f to %.2f", i, pictures[0].fractions[i+7], share)
		}
		if share > 0.1 && share < 0.9 {
			soft++
		}
	}
	if soft < 50 {
		t.Errorf("only %d pixels are in the filter's penumbra", soft)
	}
}

// canopyScene has a one-sided square a metre above a floor. The square faces down, away from any light.
func canopyScene(m material.Material) *scarp.Scene {
	scene := objectScene(objectOf(mesh.Plane(8), matte()), objectAt(mesh.Plane(1), mesh.Translate(0, 1, 0).Mul(mesh.Rotate([3]float64{1, 0, 0}, 180)), m))
	scene.Camera = scarp.Camera{Eye: v3(0, 5, 2), Target: v3(0, 0, 0), FOV: 50}
	return scene
}

func TestEveryKindOfLightCastsShadows(t *testing.T) {
	r := newRenderer(t)
	for _, kind := range []scarp.LightKind{scarp.PointLight, scarp.SpotLight, scarp.DirectionalLight} {
		scene, light := canopyScene(matte()), scarp.NewLight(kind, v3(-1, 2, 0.4))
		light.Angle = 60
		// The first light is out of range, so the renderer culls it.
		scene.Lights, scene.Sky.SunIntensity = []scarp.Light{{Kind: scarp.PointLight, Position: v3(90, 0, 0), Color: light.Color, Intensity: 1, Range: 2, Angle: 1}, light}, 0
		measureLightVisibility(r, scene, 96, 96).check(t, string(kind), func(p scarp.Vec3) float64 {
			toward := light.Position.Sub(p)
			if kind == scarp.DirectionalLight {
				toward = light.Position
			}
			crossing := p.Add(toward.Scale(1 / toward.Y))
			return stepWithMargin(max(math.Abs(crossing.X), math.Abs(crossing.Z))-0.5, 0.04)
		})
	}
}

// A crack between two triangles, two pages or two faces of a cube would leak. The box's triangles also reach behind each face's light.
func TestAClosedMeshLetsNoLightOut(t *testing.T) {
	r := newRenderer(t)
	for name, shell := range map[string]*mesh.Mesh{"box": mesh.Box(1), "sphere": mesh.Sphere(0.5)} {
		for _, kind := range []scarp.LightKind{scarp.PointLight, scarp.SpotLight} {
			scene := objectScene(objectOf(mesh.Plane(8), matte()), objectAt(shell, mesh.Translate(0, 1, 0), matte()))
			scene.Camera = scarp.Camera{Eye: v3(0, 5, 2), Target: v3(0, 0, 0), FOV: 60}
			scene.Lights, scene.Sky.SunIntensity, scene.Shadows.Resolution = []scarp.Light{scarp.NewLight(kind, v3(0.2, 1.1, 0))}, 0, 256
			scene.Lights[0].Angle = 70
			reached, brightest := 0, 0.0
			for _, share := range measureLightVisibility(r, scene, 192, 192).fractions {
				if !math.IsNaN(share) {
					reached, brightest = reached+1, max(brightest, share)
				}
			}
			if reached < 5000 || brightest > 0.001 {
				t.Errorf("%s light in a %s: of %d pixels that it faces, one gets %.3f of it", kind, name, reached, brightest)
			}
		}
	}
}

func TestCutoutsCastCutOutShadows(t *testing.T) {
	m := material.New(&material.Set{Opacity: heightImage(128, func(u, v float64) float64 { return min(2*math.Hypot(u-0.5, v-0.5), 1) })})
	m.Alpha.Cutoff = 0.6 // a hole of radius 0.3
	scene, r := canopyScene(m), newRenderer(t)
	scene.Sun.Azimuth, scene.Sun.Elevation, scene.Camera.FOV = 270, 45, 30
	measureLightVisibility(r, scene, 96, 96).check(t, "cut-out", func(p scarp.Vec3) float64 {
		return stepWithMargin(max(max(math.Abs(p.X-1), math.Abs(p.Z))-0.5, 0.3-math.Hypot(p.X-1, p.Z)), 0.04)
	})

	m.Textures, m.Alpha.Mode, m.Alpha.Opacity = &material.Set{Opacity: solid(255, 255, 255)}, material.AlphaBlend, 0.25
	scene.Objects[1].Materials = []material.Material{m}
	s := measureLightVisibility(r, scene, 96, 96)
	for i, p := range s.points {
		if math.Hypot(p.X-1, p.Z) < 0.4 && math.Abs(s.fractions[i]-0.75) > 0.07 {
			t.Fatalf("a quarter-opaque plane leaves %.2f of the light", s.fractions[i])
		}
	}
}

// The floor's relief is all parallax, and lies 0.4 m below its plane. The shadow must fall on the relief, not the plane.
func TestParallaxHitsReceiveShadowsWhereTheyAre(t *testing.T) {
	floor := material.New(&material.Set{Height: heightImage(64, func(u, v float64) float64 { return math.Floor(max(u, v) + 0.02) })})
	floor.Displace, floor.Relief, floor.Midlevel, floor.Parallax.Steps = false, 0.4, 1, 32
	scene := canopyScene(matte())
	scene.Objects[0].Materials = []material.Material{floor}
	scene.Sun.Azimuth, scene.Sun.Elevation, scene.Camera = 270, 45, scarp.Camera{Eye: v3(4, 3, 0.5), Target: v3(1, -0.4, 0), FOV: 25}
	measureLightVisibility(newRenderer(t), scene, 96, 96).check(t, "sunk floor", func(p scarp.Vec3) float64 {
		if math.Abs(p.Y+0.4) > 0.01 {
			return math.NaN()
		}
		return stepWithMargin(max(math.Abs(p.X-1.4), math.Abs(p.Z))-0.5, 0.04)
	})
}

func TestSunShadowAndHaze(t *testing.T) {
	// A wall 100 m high that runs north to south, with its east face at x = 0.
	ground := terrainOf(257, 257, 4, func(x, _ float64) float64 { return 100 * min(max(min(-x, x+80)/4, 0), 1) })
	scene, r := sceneOf(ground), newRenderer(t)
	brightness := func(x float64) float64 {
		scene.Camera = cameraAbove(ground, x, 0, 50, 0, 89)
		return centerPixel(r, scene, scarp.Shaded).X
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
	crisp := centerPixel(r, scene, scarp.Shaded)
	scene.Sky.Visibility = 3000
	if hazy := centerPixel(r, scene, scarp.Shaded); hazy.Z < 3*crisp.Z || hazy.Z < hazy.X {
		t.Errorf("black ground is %.3f in clear air and %.3f in haze", crisp, hazy)
	}
}
