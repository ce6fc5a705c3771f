package render_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

func lookingDown(x, z float64) scarp.Camera {
	return scarp.Camera{Eye: v3(x, 3, z), Target: v3(x, 0, z), FOV: 5}
}

// waves has the height (1 + sin(2 pi u) * cos(2 pi v)) / 2, which wavesAt gives for a plane with one repeat to the metre.
func waves() material.Material {
	m := material.New(&material.Set{Height: heightImage(256, func(u, v float64) float64 { return (1 + math.Sin(2*math.Pi*u)*math.Cos(2*math.Pi*v)) / 2 })})
	m.TileSize, m.Relief, m.Variation = 1, 0.2, 0
	return m
}

func wavesAt(u, v float64) (height float64, normal scarp.Vec3) {
	sinU, cosU := math.Sincos(2 * math.Pi * u)
	sinV, cosV := math.Sincos(2 * math.Pi * v)
	return 0.1 * sinU * cosV, v3(-0.2*math.Pi*cosU*cosV, 1, 0.2*math.Pi*sinU*sinV).Unit()
}

func TestEverySourceOfHeightsAndNormals(t *testing.T) {
	normalMap := func(greenDown bool) material.Material {
		img := image.NewNRGBA(image.Rect(0, 0, 256, 256))
		for i := range 256 * 256 {
			_, n := wavesAt((float64(i%256)+0.5)/256, (float64(i/256)+0.5)/256)
			if !greenDown {
				n.Z = -n.Z
			}
			img.SetNRGBA(i%256, i/256, color.NRGBA{uint8(128.5 + 127*n.X), uint8(128.5 + 127*n.Z), uint8(128.5 + 127*n.Y), 255})
		}
		m := waves()
		m.Textures.Normal, m.Textures.DirectX = img, greenDown
		return m
	}
	overridden, flatShaded, function := waves(), waves(), waves()
	overridden.Textures.Normal, overridden.Normals = solid(200, 128, 230), material.NormalsHeight
	flatShaded.Normals = material.NormalsFlat
	function.Textures, function.TileSize = nil, 0.7
	function.Function = &wgsl.File{Path: "waves.wgsl", Text: `
		fn displacement(position: vec3f, normal: vec3f, uv: vec2f) -> f32 {
			return 0.5 + 0.5 * sin(6.2831853 * (position.x + 0.5)) * cos(6.2831853 * uv.y);
		}`}

	onMesh, onTerrain := newRenderer(t), newRenderer(t)
	for name, m := range map[string]material.Material{
		"heights": waves(), "OpenGL map": normalMap(false), "DirectX map": normalMap(true),
		"heights over a map": overridden, "flat": flatShaded, "function": function,
	} {
		check := func(r *scarp.Renderer, scene *scarp.Scene, shift float64) {
			scene.Tessellation.ErrorPx = 0.05
			for _, at := range [][2]float64{{0.1, 0.2}, {-0.3, 0.05}, {0.37, -0.41}} {
				scene.Camera = lookingDown(at[0], at[1])
				height, want := wavesAt(at[0]+shift, at[1]+shift)
				if y, normal := middle(r, scene, scarp.Position).Y, middle(r, scene, scarp.Normal); !(math.Abs(y-height) < 1e-3) || !near(normal, want, 0.05) {
					t.Errorf("%s at %v: height %.4f and normal %.3f, not %.4f and %.3f", name, at, y, normal, height, want)
				}
			}
		}
		check(onMesh, showing(objectOf(mesh.Plane(1), m)), 0.5)
		if m.Function == nil {
			check(onTerrain, sceneOf(flat(5, 10), terrain.Layer{Material: m}), 0)
		}
	}
}

func TestMistakeInAFunctionNamesItsLine(t *testing.T) {
	m := material.New(nil)
	m.Function = &wgsl.File{Path: "mine.wgsl", Text: "fn displacement(p: vec3f, n: vec3f, uv: vec2f) -> f32 {\n\n  return nonsense;\n}"}
	_, err := newRenderer(t).Image(showing(objectOf(mesh.Box(1), m)), scarp.Depth, 8, 8)
	if mistake := new(wgsl.Error); !errors.As(err, &mistake) || mistake.Path != "mine.wgsl" || mistake.Line != 3 {
		t.Errorf("got %v", err)
	}
}

func TestCubeMapDisplacesByDirection(t *testing.T) {
	set := &material.Set{HeightChannel: material.ChannelRed}
	for i := range set.HeightCube {
		set.HeightCube[i] = solid(uint8(40*i), 0, 0)
	}
	set.HeightCube[4] = heightImage(32, func(u, v float64) float64 { return 0.7*u + 0.3*v }) // +Z: u along +X, v down
	m := material.New(set)
	m.Relief, m.Midlevel = 0.3, 0
	scene, r := showing(objectOf(mesh.Sphere(1), m)), newRenderer(t)
	scene.Tessellation.Smoothing = tess.PN
	for direction, height := range map[scarp.Vec3]float64{
		v3(1, 0.1, 0): 0, v3(-1, 0, 0.1): 40.0 / 255, v3(0.1, 1, 0): 80.0 / 255, v3(0.1, -1, 0): 120.0 / 255, v3(0, 0.1, -1): 200.0 / 255,
		v3(0.5, 0.4, 1): 0.7*0.75 + 0.3*0.3,
	} {
		scene.Camera = scarp.Camera{Eye: direction.Unit().Scale(4), Target: v3(0, 0, 0), FOV: 12}
		if radius := middle(r, scene, scarp.Position).Len(); !(math.Abs(radius-1-0.3*height) < 0.004) {
			t.Errorf("toward %v the radius is %.4f, not %.4f", direction, radius, 1+0.3*height)
		}
	}
}

func TestUVOffsetMovesColourAndHeightTogether(t *testing.T) {
	dot := heightImage(64, func(u, v float64) float64 { return min(max(3-20*math.Hypot(u-0.25, v-0.25), 0), 1) })
	m := material.New(&material.Set{Albedo: dot, Height: dot})
	m.Relief, m.Midlevel = 0.1, 0
	r := newRenderer(t)
	for _, shift := range []float64{0, -0.4} {
		m.UV.Offset = [2]float64{shift, 0}
		scene := showing(objectOf(mesh.Plane(1), m))
		for x, want := range map[float64]float64{-0.25 - shift: 1, 0.15 + shift: 0} {
			scene.Camera = lookingDown(x, -0.25)
			if y, albedo := middle(r, scene, scarp.Position).Y, middle(r, scene, scarp.Albedo).X; math.Abs(y-0.1*want) > 0.003 || math.Abs(albedo-want) > 0.01 {
				t.Errorf("offset %g, x = %g: height %.3f and albedo %.2f", shift, x, y, albedo)
			}
		}
	}
}

// Parallax must bring pixels to the true surface: all the way without displacement, and the rest of the way with it.
func TestParallaxFindsTheTrueSurface(t *testing.T) {
	r := newRenderer(t)
	for _, displace := range []bool{false, true} {
		m := waves()
		m.Displace, m.Parallax.Steps = displace, 32
		off := withoutParallax(m)
		var errors [2]float64
		for i, layer := range []terrain.Layer{{Material: m}, off} {
			scene := sceneOf(flat(5, 10), layer)
			scene.Camera, scene.Tessellation.ErrorPx = standing(scene.Terrain, 0.3, 0.2, 1.5, 40, 50), 8
			errors[i] = percentile(pixelErrors(t, r, scene, newTrueSurface(scene.Terrain), 0.05), 0.95)
		}
		t.Logf("displace %t: 95%% within %.2f px with parallax, and %.2f without", displace, errors[0], errors[1])
		if errors[0] > 0.5 || errors[1] < 2 {
			t.Fail()
		}
	}
}

func TestTopMapsAndWeights(t *testing.T) {
	m := material.New(&material.Set{Albedo: solid(255, 0, 0)})
	m.Top, m.Mapping, m.Variation = &material.Set{Albedo: solid(0, 188, 0)}, material.MappingTriplanar, 0
	scene, r := showing(objectOf(mesh.Sphere(1), m)), newRenderer(t)
	const green = 0.5029 // sRGB 188
	for _, from := range []scarp.Vec3{v3(0.01, 1, 0), v3(0.01, -1, 0), v3(1, 0, 0), v3(0, 0, -1), v3(1, 2, 1.5)} {
		scene.Camera = scarp.Camera{Eye: from.Unit().Scale(4), Target: v3(0, 0, 0), FOV: 5}
		n := from.Unit()
		weight := func(x float64) float64 { return math.Pow(max(math.Abs(x)-0.25, 0), 2) }
		want := v3(weight(n.X), weight(n.Y), weight(n.Z))
		want = want.Scale(1 / (want.X + want.Y + want.Z))
		top := want.Y * max(math.Copysign(1, n.Y), 0)
		weights, albedo, normal := middle(r, scene, scarp.Weights), middle(r, scene, scarp.Albedo), middle(r, scene, scarp.Normal)
		if !near(weights, want, 0.01) || !near(albedo, v3(1-top, green*top, 0), 0.01) || !near(normal, n, 0.005) {
			t.Errorf("from %v: weights %.3f, albedo %.3f, normal %.3f", from, weights, albedo, normal)
		}
	}
}

// Stripes that run away from the eye stay sharp at a grazing angle, and stripes across it average to their mean in linear light.
func TestMipsAndAnisotropy(t *testing.T) {
	r := newRenderer(t)
	spread := func(stripe func(u, v float64) float64) (low, high float64) {
		m := material.New(&material.Set{Albedo: heightImage(256, func(u, v float64) float64 { return math.Floor(2 * math.Mod(stripe(u, v), 1)) })})
		m.TileSize, m.Variation = 1, 0
		scene := sceneOf(flat(5, 100), terrain.Layer{Material: m})
		scene.Camera = standing(scene.Terrain, 0, 0, 1, 0, 8)
		picture := must(r.Floats(scene, scarp.Albedo, 257, 257))
		low = 1
		for x := 108; x < 148; x++ {
			low, high = min(low, float64(picture.At(x, 128)[0])), max(high, float64(picture.At(x, 128)[0]))
		}
		return low, high
	}
	if low, high := spread(func(u, _ float64) float64 { return 4 * u }); high-low < 0.9 {
		t.Errorf("stripes along the view span only %.2f to %.2f", low, high)
	}
	if low, high := spread(func(_, v float64) float64 { return 64 * v }); low < 0.48 || high > 0.52 {
		t.Errorf("fine stripes across the view span %.2f to %.2f", low, high)
	}
}

func TestLayersLieBySlopeAndAltitude(t *testing.T) {
	tinted := func(red, green, blue float64) material.Material {
		m := material.New(nil)
		m.Color = [3]float64{red, green, blue}
		return m
	}
	ground := terrainOf(61, 61, 10, func(x, _ float64) float64 { return min(max(2*x, 0), 200) })
	scene, r := sceneOf(ground,
		terrain.Layer{Material: tinted(1, 0, 0)},
		terrain.Layer{Material: tinted(0, 1, 0), Altitude: [2]float64{150, 1000}},
		terrain.Layer{Material: tinted(0, 0, 1), Slope: [2]float64{40, 90}}), newRenderer(t)
	for x, want := range map[float64]scarp.Vec3{-200: v3(1, 0, 0), 200: v3(0, 1, 0), 50: v3(0, 0, 1)} {
		scene.Camera = standing(ground, x, 0, 30, 90, 89)
		if albedo := middle(r, scene, scarp.Albedo); !near(albedo, want, 1e-3) {
			t.Errorf("at x = %g the albedo is %v", x, albedo)
		}
	}
}
