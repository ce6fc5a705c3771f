package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/wgsl"
)

// floorScene returns a scene of a level plane 40 m square in a material, and the reference for its relief.
func floorScene(m material.Material) (*scarp.Scene, reliefPlane) {
	at, size := bilinearSampler(m.Textures.Height), m.Textures.Height.Bounds().Size()
	return objectScene(objectOf(mesh.Plane(40), m)),
		reliefPlane{v3(0, 1, 0), func(p scarp.Vec3) float64 { return (at(p.X, p.Z) - 0.5) * m.Relief }, m.Relief / 2, 1 / float64(max(size.X, size.Y))}
}

// reliefCases returns scenes with parallax, each with the reference surface that it should show.
func reliefCases() map[string]func() (*scarp.Scene, reliefPlane) {
	m := parallaxOnly(obstacleMap(128), material.ParallaxExact)
	at := bilinearSampler(m.Textures.Height)
	transformed := func(m material.Material, transform mesh.Transform, uv func(p scarp.Vec3) (u, v float64)) func() (*scarp.Scene, reliefPlane) {
		return func() (*scarp.Scene, reliefPlane) {
			scene, truth := floorScene(m)
			// The visible plane is the second instance of its mesh.
			scene.Objects = append(scene.Objects, &scarp.Object{Mesh: scene.Objects[0].Mesh, Transform: transform, Materials: []material.Material{m}})
			scene.Objects[0].Transform = mesh.Translate(0, -50, 0)
			truth.height = func(p scarp.Vec3) float64 { return (at(uv(p)) - 0.5) * 0.1 }
			return scene, truth
		}
	}
	triplanar, object, mirrorWrap := m, m, m
	triplanar.Mapping = material.MappingTriplanar
	object.Mapping, object.Triplanar.Space = material.MappingTriplanar, material.SpaceObject
	mirrorWrap.UV.WrapU, mirrorWrap.UV.WrapV = material.Mirror, material.Mirror
	fold := func(x float64) float64 { return min(max(math.Abs(x-2*math.Round(x/2)), 0.5/128), 1-0.5/128) }
	sheared := mesh.Transform{1.6, 0, 0, 0, 0, 5, 0, 0, 0.5, 0, 1, 0, 0, 0, 0, 1}
	return map[string]func() (*scarp.Scene, reliefPlane){
		"plain":        func() (*scarp.Scene, reliefPlane) { return floorScene(m) },
		"scaled":       transformed(m, sheared, func(p scarp.Vec3) (u, v float64) { return (p.X - 0.5*p.Z) / 1.6, p.Z }),
		"mirrored":     transformed(m, mesh.Scale(-1, 1, 1), func(p scarp.Vec3) (u, v float64) { return -p.X, p.Z }),
		"mirror wrap":  transformed(mirrorWrap, mesh.Identity(), func(p scarp.Vec3) (u, v float64) { return fold(p.X), fold(p.Z) }),
		"triplanar":    transformed(triplanar, sheared, func(p scarp.Vec3) (u, v float64) { return p.X, p.Z }),
		"object space": transformed(object, sheared, func(p scarp.Vec3) (u, v float64) { return (p.X - 0.5*p.Z) / 1.6, p.Z }),
		"mirrored UVs": func() (*scarp.Scene, reliefPlane) {
			scene, truth := floorScene(m)
			for i := range scene.Objects[0].Mesh.Vertices {
				v := &scene.Objects[0].Mesh.Vertices[i]
				v.UV[0], v.Tangent = 1-v.UV[0], [4]float32{-1, 0, 0, -1}
			}
			truth.height = func(p scarp.Vec3) float64 { return (at(-p.X, p.Z) - 0.5) * 0.1 }
			return scene, truth
		},
		"three projections": func() (*scarp.Scene, reliefPlane) {
			scene, truth := floorScene(triplanar)
			n := v3(0.5, 0.7, 0.45).Unit()
			x := n.Cross(v3(0, 0, 1)).Unit()
			z := x.Cross(n)
			scene.Objects[0].Transform = mesh.Transform{x.X, x.Y, x.Z, 0, n.X, n.Y, n.Z, 0, z.X, z.Y, z.Z, 0, 0, 0, 0, 1}
			blend := &trueSurface{material: triplanar, heights: greenChannel(m.Textures.Height)}
			truth.normal, truth.height = n, func(p scarp.Vec3) float64 { return blend.relief(p, n) }
			return scene, truth
		},
		"8 bits, odd size, minified": func() (*scarp.Scene, reliefPlane) {
			img := image.NewGray(image.Rect(0, 0, 701, 450))
			for i := range img.Pix {
				img.Pix[i] = uint8(255 * obstacles(i%701, i/701, 701, 450))
			}
			return floorScene(parallaxOnly(img, material.ParallaxExact))
		},
		"terrain": func() (*scarp.Scene, reliefPlane) {
			_, truth := floorScene(m)
			return sceneOf(flatTerrain(5, 10), terrain.Layer{Material: m}), truth
		},
	}
}

func TestExactParallaxMatchesARayCast(t *testing.T) {
	onMesh, onTerrain := newRenderer(t), newRenderer(t)
	for name, build := range reliefCases() {
		scene, truth := build()
		r, shares := onMesh, []float64{}
		if scene.Terrain != nil {
			r = onTerrain
		}
		for _, degrees := range []float64{0, 45, 70, 85} {
			scene.Camera = truth.cameraAt(degrees)
			shares = append(shares, fractionWithin(truth.texelErrors(r, scene, truth.castPixels(scene.Camera)), 1))
		}
		t.Logf("%s: within a texel at 0, 45, 70 and 85 degrees: %.4f", name, shares)
		if percentile(shares, 0) < 0.995 {
			t.Errorf("%s misses", name)
		}
	}
}

func TestMarchesRankAndConverge(t *testing.T) {
	r, cases := newRenderer(t), reliefCases()
	for _, name := range []string{"plain", "scaled", "mirrored", "mirrored UVs", "three projections"} {
		scene, truth := cases[name]()
		parallax := &scene.Objects[len(scene.Objects)-1].Materials[0].Parallax
		addHiddenObject(scene, scene.Objects[0].Materials[0])
		for _, degrees := range []float64{0, 45, 70, 85} {
			scene.Camera = truth.cameraAt(degrees)
			hits := truth.castPixels(scene.Camera)
			errorsOf := func(mode material.ParallaxMode, steps int) []float64 {
				parallax.Mode, parallax.Steps = mode, steps
				return truth.texelErrors(r, scene, hits)
			}
			if share := fractionWithin(errorsOf(material.ParallaxOff, 10), 1); share > 0.5 {
				t.Errorf("%s at %g: %.2f of pixels are right with no parallax", name, degrees, share)
			}
			before := [2]float64{math.Inf(1), math.Inf(1)}
			for _, steps := range []int{10, 40, 256} {
				steep := meanError(errorsOf(material.ParallaxSteep, steps))
				errors := [2][]float64{errorsOf(material.ParallaxOcclusion, steps), errorsOf(material.ParallaxRelief, steps)}
				now := [2]float64{meanError(errors[0]), meanError(errors[1])}
				if name == "plain" {
					t.Logf("%g degrees, %d steps: mean texels off %.5f steep, %.5f occlusion and relief", degrees, steps, steep, now)
				}
				for i, e := range now {
					if !(e < steep && e < before[i]) || (steps == 256 && fractionWithin(errors[i], 1) < 0.95) {
						t.Errorf("%s at %g, %d steps: %.5f after %.5f, and steep has %.5f", name, degrees, steps, e, before[i], steep)
					}
				}
				before = now
			}
		}
	}
}

func TestParallaxSettings(t *testing.T) {
	r := newRenderer(t)
	// The map is 0.25 except for a ridge far from the origin, so the surface there is 0.025 m below the base.
	heights := heightImage(64, func(u, _ float64) float64 { return 0.25 + 0.75*max(math.Floor(1.1-4*math.Abs(u-0.5)), 0) })
	heights.Pix[2*20], heights.Pix[2*20+1] = 0, 0 // and one pit, so that the relief spans all of 0..1
	const cos = 0.5
	for name, c := range map[string]struct {
		parallax material.Parallax
		want     float64 // the height of the hit
	}{
		"limited":       {material.Parallax{Mode: material.ParallaxOffsetLimited}, -0.025 * cos},
		"offset":        {material.Parallax{Mode: material.ParallaxOffset, Bias: 0.42}, -0.025 * cos / (cos + 0.42)},
		"no bias":       {material.Parallax{Mode: material.ParallaxOffset}, -0.025},
		"steep":         {material.Parallax{Mode: material.ParallaxSteep, Steps: 3}, -0.05},
		"shallow steps": {material.Parallax{Mode: material.ParallaxSteep, Steps: 3, ShallowSteps: 7}, -0.03},
		"one search":    {material.Parallax{Mode: material.ParallaxRelief, Steps: 5, SearchSteps: 1}, -0.025},
		"no search":     {material.Parallax{Mode: material.ParallaxRelief, Steps: 1, SearchSteps: 0}, 0},
		"occlusion":     {material.Parallax{Mode: material.ParallaxOcclusion, Steps: 1, Bias: 1}, -0.025},
	} {
		m := parallaxOnly(heights, c.parallax.Mode)
		m.Parallax, m.Parallax.Steps = c.parallax, max(c.parallax.Steps, 1)
		scene, truth := floorScene(m)
		scene.Camera = truth.cameraAt(60)
		addHiddenObject(scene, parallaxOnly(heights, material.ParallaxExact))
		if y := centerPixel(r, scene, scarp.Position).Y; !(math.Abs(y-c.want) < 1e-4) {
			t.Errorf("%s: the hit is at %.5f, not %.5f", name, y, c.want)
		}
	}
}

// With a large error_px the triangles are several pixels from the true surface, and parallax must close that gap.
func TestExactParallaxMakesUpForCoarseGeometry(t *testing.T) {
	check := func(name string, errorsOf func(m material.Material) []float64, m material.Material) {
		m.Parallax.Mode = material.ParallaxExact
		with, without := percentile(errorsOf(m), 0.95), percentile(errorsOf(withoutParallax(m).Material), 0.95)
		t.Logf("%s: 95%% within %.2f px, and %.2f without parallax", name, with, without)
		if with > 1 || without < 1.5 {
			t.Errorf("%s misses", name)
		}
	}
	r := newRenderer(t)
	check("hills", func(m material.Material) []float64 {
		hills := terrainOf(41, 41, 2, func(x, z float64) float64 { return 3 * math.Sin(x/4) * math.Cos(z/5+1) })
		scene := sceneOf(hills, terrain.Layer{Material: m})
		scene.Camera, scene.Tessellation.ErrorPx = cameraAbove(hills, 1, 2, 3, 40, 45), 8
		return pixelErrors(t, r, scene, newTrueSurface(hills), 0.2)
	}, cobbles(3, 0.3))

	// Heights along the normal overstate the distance, so these bounds are conservative.
	r = newRenderer(t)
	onMesh := func(shape *mesh.Mesh, camera scarp.Camera, gap func(p scarp.Vec3) float64) func(m material.Material) []float64 {
		return func(m material.Material) (errors []float64) {
			scene := objectScene(objectOf(shape, m))
			scene.Camera, scene.Tessellation.ErrorPx = camera, 8
			for _, p := range must(r.Floats(scene, scarp.Position, 128, 128)).Pixels {
				errors = append(errors, math.Abs(gap(vecOf(p)))/(vecOf(p).Sub(camera.Eye).Len()*pixelAngle(camera, 128)))
			}
			return errors
		}
	}
	m := cobbles(1, 0.15)
	m.UV.Scale = [2]float64{40, 40}
	_, floor := floorScene(m)
	check("UV plane", onMesh(mesh.Plane(40), scarp.Camera{Eye: v3(0.5, 1, 0.7), FOV: 30}, floor.gap), m)
	m.Mapping = material.MappingTriplanar
	blend := &trueSurface{material: m, heights: greenChannel(m.Textures.Height)}
	check("triplanar sphere", onMesh(mesh.Sphere(1), scarp.Camera{Eye: v3(1.2, 1.3, 1.4), FOV: 30}, func(p scarp.Vec3) float64 {
		return p.Len() - 1 - blend.relief(p.Unit(), p.Unit())
	}), m)
}

// A ridge 0.1 m high under a sun 30 degrees up casts a shadow 0.17 m long.
func TestMarchedReliefShadowsItself(t *testing.T) {
	ridge := heightImage(256, func(u, _ float64) float64 { return max(math.Floor(1.1-math.Abs(u-0.3)), 0) }) // from 0.2 to 0.4
	r := newRenderer(t)
	for _, c := range []struct {
		mapping material.Mapping
		mode    material.ParallaxMode
		mirror  float64
		shadows bool
	}{
		{material.MappingUV, material.ParallaxOcclusion, 1, true}, {material.MappingUV, material.ParallaxExact, -1, true},
		{material.MappingTriplanar, material.ParallaxRelief, 1, true}, {material.MappingUV, material.ParallaxOcclusion, 1, false},
	} {
		m := parallaxOnly(ridge, c.mode)
		m.Mapping, m.Parallax.Shadows, m.Midlevel = c.mapping, c.shadows, 1
		scene := allFeaturesScene(&scarp.Object{Mesh: mesh.Plane(40), Transform: mesh.Scale(c.mirror, 1, 1), Materials: []material.Material{m}})
		scene.Sun.Azimuth, scene.Sun.Elevation = -90*c.mirror, 30
		light := func(behind float64) float64 {
			scene.Camera = lookingDown(c.mirror*(0.4+behind), 0)
			return centerPixel(r, scene, scarp.Shaded).X
		}
		open := light(0.5)
		if within, beyond := light(0.125)/open, light(0.24)/open; (within < 0.5) != c.shadows || !(beyond > 0.9) {
			t.Errorf("%+v: the light is %.2f within the shadow, and %.2f beyond it", c, within, beyond)
		}
	}
}

func TestParallaxFromBeneath(t *testing.T) {
	r := newRenderer(t)
	for _, mode := range []material.ParallaxMode{material.ParallaxOcclusion, material.ParallaxExact} {
		m := parallaxOnly(waves().Textures.Height, mode)
		m.Cull = material.CullNone
		scene, truth := floorScene(m)
		addHiddenObject(scene, parallaxOnly(m.Textures.Height, material.ParallaxExact))
		scene.Camera = scarp.Camera{Eye: v3(1, -2, 1), FOV: 15}
		for _, p := range must(r.Floats(scene, scarp.Position, 16, 16)).Pixels {
			if gap := truth.gap(vecOf(p)); !(math.Abs(gap) < 1e-3) {
				t.Fatalf("%s: %v is %.4f m off the surface", mode, p, gap)
			}
		}
	}
}

func TestParallaxFollowsADisplacementFunction(t *testing.T) {
	m := material.New(nil)
	m.Relief, m.Displace, m.Parallax.Mode = 0.2, false, material.ParallaxExact
	m.Function = &wgsl.File{Path: "waves.wgsl", Text: `
		fn displacement(position: vec3f, normal: vec3f, uv: vec2f) -> f32 {
			return 0.5 + 0.5 * sin(6.2831853 * (position.x + 0.5)) * cos(6.2831853 * uv.y);
		}`}
	scene := objectScene(objectOf(mesh.Plane(1), m))
	scene.Camera = scarp.Camera{Eye: v3(1, 2, 1), FOV: 10}
	for _, p := range must(newRenderer(t).Floats(scene, scarp.Position, 16, 16)).Pixels {
		if want, _ := wavesAt(float64(p[0])+0.5, float64(p[2])+0.5); !(math.Abs(float64(p[1])-want) < 1e-3) {
			t.Fatalf("%v should be at the height %.4f", p, want)
		}
	}
}

// Parallax must bring pixels to the true surface, whether it starts from the base or from displaced triangles.
func TestParallaxFindsTheTrueSurface(t *testing.T) {
	r := newRenderer(t)
	for _, displace := range []bool{false, true} {
		m := waves()
		m.Displace, m.Parallax.Steps = displace, 32
		off := withoutParallax(m)
		var errors [2]float64
		for i, layer := range []terrain.Layer{{Material: m}, off} {
			scene := sceneOf(flatTerrain(5, 10), layer)
			scene.Camera, scene.Tessellation.ErrorPx = cameraAbove(scene.Terrain, 0.3, 0.2, 1.5, 40, 50), 8
			errors[i] = percentile(pixelErrors(t, r, scene, newTrueSurface(scene.Terrain), 0.05), 0.95)
		}
		t.Logf("displace %t: 95%% within %.2f px with parallax, and %.2f without", displace, errors[0], errors[1])
		if errors[0] > 0.5 || errors[1] < 2 {
			t.Fail()
		}
	}
}

func TestParallaxDepthCutsIntoOtherSurfaces(t *testing.T) {
	// The relief dips 0.1 m below its base, and a green plane lies halfway down.
	m := waves()
	m.Displace, m.Parallax.Steps, m.Color, m.Emission = false, 32, [3]float64{}, [3]float64{1, 0, 0}
	r := newRenderer(t)
	for _, depth := range []bool{false, true} {
		m.Parallax.Depth = depth
		scene := unlitScene(objectOf(mesh.Plane(1), m), objectAt(mesh.Plane(1), mesh.Translate(0, -0.05, 0), emissive(v3(0, 1, 0), 1)))
		scene.Camera = scarp.Camera{Eye: v3(0, 2, 0.5), FOV: 20}
		points := must(r.Floats(scene, scarp.Position, 48, 48))
		scene.Render.Path = scarp.Forward
		colors, planePixels := must(r.Floats(scene, scarp.Shaded, 48, 48)), 0
		for i, p := range points.Pixels {
			height, _ := wavesAt(float64(p[0])+0.5, float64(p[2])+0.5)
			if depth {
				height = max(height, -0.05)
			}
			color := colors.Pixels[i]
			planePixels += int(color[1] + 0.5)
			if !(math.Abs(float64(p[1])-height) < 0.003) || math.Abs(float64(color[0]+color[1])-1) > 0.01 {
				t.Fatalf("depth %t: pixel %d sees %v in %v, where the height is %.3f", depth, i, p, color, height)
			}
		}
		if (planePixels > 100) != depth {
			t.Errorf("depth %t: the green plane shows in %d pixels", depth, planePixels)
		}
	}
}
