package render_test

import (
	"errors"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/wgsl"
)

// readoutFunction is a surface function that outputs one of its inputs as the albedo. It declares names that Scarp's
// shaders also use, to check that they do not clash.
var readoutFunction = wgsl.File{Path: "readout.wgsl", Text: `
	struct Hit { projection: vec3f }
	const MIN_SAMPLED_WEIGHT = 0.25; /* a } in a comment */
	fn projection(at: SurfacePoint) -> Hit {
		let m = at.mapped;
		let plain = plain_surface(at);
		var parts = array<vec3f, 9>(m.albedo, m.emission * MIN_SAMPLED_WEIGHT, vec3f(m.metallic, m.occlusion, m.smoothness), vec3f(m.alpha),
			m.normal * 0.5 + 0.5, vec3f(at.uv, plain.smoothness), at.position + at.local * 0.1,
			parameters.tint * sample_texture(textures.paint, at.uv, at.uv_size).rgb, sample_triplanar(textures.data, at, 1.0).rgb);
		return Hit(parts[u32(parameters.part)]);
	}
	fn surface(at: SurfacePoint) -> Surface {
		var s = plain_surface(at);
		s.albedo = projection(at).projection;
		return s;
	}`}

// These are the values of readoutFunction's parameter "part".
const (
	readAlbedo = iota
	readQuarterEmission
	readMetallicOcclusionSmoothness
	readAlpha
	readNormal
	readUV
	readPosition
	readPaint
	readData
)

func TestMapsReachTheSurface(t *testing.T) {
	const half = 0.5029 // sRGB 188
	texel := func(r, g, b, a float64) image.Image {
		return colorImage(1, func(_, _ float64) [4]float64 { return [4]float64{r, g, b, a} })
	}
	// Stripes across u, of which the first half is dark. The probe is at u = 0.6.
	stripes := colorImage(64, func(u, _ float64) [4]float64 {
		return [4]float64{math.Floor(2*u) * 128 / 255, 128.0 / 255, 176.0 / 255, 1}
	})
	packed, grey := texel(0.2, 0.4, 0.6, 0.8), solid(128, 128, 128)
	lean := func(x, z float64) scarp.Vec3 { return v3(x, 1, z).Unit().Scale(0.5).Add(v3(0.5, 0.5, 0.5)) }
	textures := map[string]material.Texture{"paint": {Image: solid(188, 255, 0)}, "data": {Image: packed, Linear: true}}
	r, floor := newRenderer(t), mesh.Plane(1)
	for name, c := range map[string]struct {
		set    material.Set
		change func(m *material.Material)
		part   float64
		want   scarp.Vec3
	}{
		"ORM": {set: material.Set{Occlusion: packed, Roughness: packed, Metallic: packed}, part: readMetallicOcclusionSmoothness, want: v3(0.6, 0.2, 0.6)},
		"MOHS": {set: material.Set{
			Metallic: packed, Occlusion: packed, Roughness: packed, Smoothness: true,
			MetallicChannel: material.ChannelRed, OcclusionChannel: material.ChannelGreen, RoughnessChannel: material.ChannelAlpha,
		}, part: readMetallicOcclusionSmoothness, want: v3(0.2, 0.4, 0.8)},
		"occlusion strength": {material.Set{Occlusion: packed}, func(m *material.Material) { m.OcclusionStrength = 0.5 }, readMetallicOcclusionSmoothness, v3(0, 0.6, 0.4)},
		"emission map":       {material.Set{Emission: solid(255, 188, 0)}, func(m *material.Material) { m.Emission[0] = 3 }, readQuarterEmission, v3(0.75, half/4, 0)},
		"emission alone":     {material.Set{}, func(m *material.Material) { m.Emission[2] = 2 }, readQuarterEmission, v3(0, 0, 0.5)},
		"opacity map":        {material.Set{Opacity: packed}, func(m *material.Material) { m.Alpha.Cutoff = 0 }, readAlpha, v3(0.2, 0.2, 0.2)},
		"alpha of albedo": {material.Set{Albedo: packed}, func(m *material.Material) {
			m.Alpha = material.Alpha{Mode: material.AlphaCutout, Opacity: 0.5}
		}, readAlpha, v3(0.4, 0.4, 0.4)},
		"normal scale":  {material.Set{Normal: tiltedNormalMap(0.6, 0)}, func(m *material.Material) { m.NormalScale = 2 }, readNormal, lean(1.5, 0)},
		"detail normal": {set: material.Set{DetailNormal: tiltedNormalMap(0, 0.6)}, part: readNormal, want: lean(0, -0.75)},
		"masked normal": {set: material.Set{DetailNormal: tiltedNormalMap(0, 0.6), DetailMask: solid(0, 0, 0)}, part: readNormal, want: lean(0, 0)},
		"mirrored tile": {material.Set{Normal: tiltedNormalMap(0.6, 0)}, func(m *material.Material) { m.UV.Offset[0], m.UV.WrapU = 1, material.Mirror }, readNormal, lean(-0.75, 0)},
		"detail albedo": {material.Set{Albedo: grey, DetailAlbedo: stripes}, func(m *material.Material) { m.Detail.Scale[0] = 3 }, readAlbedo, v3(0.216, 0.216, 0.434)},
		"detail tiling": {material.Set{Albedo: grey, DetailAlbedo: stripes}, func(m *material.Material) { m.Detail.Scale[0] = 2 }, readAlbedo, v3(0, 0.216, 0.434)},
		"detail mask":   {material.Set{Albedo: grey, DetailAlbedo: stripes, DetailMask: stripes}, func(m *material.Material) { m.Detail.Scale[0] = 2 }, readAlbedo, v3(0.108, 0.216, 0.325)},
		"UVs":           {material.Set{}, func(m *material.Material) { m.UV.Offset[1] = 0.05 }, readUV, v3(0.6, 0.75, 0.5)},
		"position":      {part: readPosition, want: v3(0.11, 0.5, 0.22)},
		"sRGB texture":  {part: readPaint, want: v3(half, 0.25, 0)},
		"data texture":  {part: readData, want: v3(0.2, 0.4, 0.6)},
	} {
		m := material.New(&c.set)
		m.Surface = &material.SurfaceFunction{File: readoutFunction, Textures: textures, Parameters: map[string][]float64{"part": {c.part}, "tint": {1, 0.25, 1}}}
		if c.change != nil {
			c.change(&m)
		}
		scene := objectScene(&scarp.Object{Mesh: floor, Transform: mesh.Translate(0, 0.5, 0), Materials: []material.Material{m}})
		hidden := material.New(nil)
		hidden.Alpha.Mode = material.AlphaCutout
		addHiddenObject(scene, hidden)
		scene.Camera = lookingDown(0.1, 0.2)
		if got := centerPixel(r, scene, scarp.Albedo); !near(got, c.want, 0.006) {
			t.Errorf("%s: got %.3f, want %.3f", name, got, c.want)
		}
	}
}

func TestMistakeInASurfaceFunctionNamesItsLine(t *testing.T) {
	const start = "// Mine.\nfn surface(at: SurfacePoint) -> Surface {\n  var s = at.mapped;\n"
	r := newRenderer(t)
	for text, want := range map[string]struct {
		line int
		says string
	}{
		start + "  s.albedo = nonsense;\n  return s;\n}":            {4, "nonsense"},
		start + "\n  s.metallic = parameters.tint;\n  return s;\n}": {5, ""},
		start + "  s.albedo = parameters.tnit;\n  return s;\n}":     {4, "parameters.tint"},
		start + "  return s;\n":                                     {2, "never closed"},
		start + "  return s;\n}\nconst more = ":                     {6, "ends"},
		"\nfn surface(p: vec3f) -> vec3f { return p; }":             {2, "SurfacePoint"},
		"fn other() {}": {1, "no fn surface"},
	} {
		m := material.New(nil)
		m.Surface = &material.SurfaceFunction{File: wgsl.File{Path: "mine.wgsl", Text: text}, Parameters: map[string][]float64{"tint": {1, 0, 0}}}
		_, err := r.Image(objectScene(objectOf(mesh.Box(1), m)), scarp.Albedo, 8, 8)
		if mistake := new(wgsl.Error); !errors.As(err, &mistake) || mistake.Path != "mine.wgsl" || mistake.Line != want.line || !strings.Contains(mistake.Message, want.says) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

// The albedo map equals the opacity map, so the same scene drawn opaque shows where the holes belong.
func TestCutOutsFollowEveryMappingAndSurfaceFunctions(t *testing.T) {
	opacity := func(u, v float64) float64 { return 0.5 + 0.4*math.Sin(2*math.Pi*u)*math.Cos(4*math.Pi*v) }
	set := &material.Set{
		Opacity: heightImage(64, opacity), Height: obstacleMap(16),
		Albedo: heightImage(64, func(u, v float64) float64 { return 1.055*math.Pow(opacity(u, v), 1/2.4) - 0.055 }),
	}
	byFunction := triplanarMaterial(nil)
	byFunction.Alpha.Mode = material.AlphaCutout
	byFunction.Surface = &material.SurfaceFunction{File: wgsl.File{Path: "bands.wgsl", Text: `
		fn surface(at: SurfacePoint) -> Surface {
			var s = at.mapped;
			s.alpha = 0.5 + 0.4 * sin(9.0 * at.position.y);
			s.albedo = vec3f(s.alpha);
			return s;
		}`}}
	byUV, hex := triplanarMaterial(set), triplanarMaterial(set)
	byUV.Mapping, hex.Hex.Enabled = material.MappingUV, true
	r, ball := newRenderer(t), mesh.Sphere(1)
	for name, m := range map[string]material.Material{"UV": byUV, "triplanar": triplanarMaterial(set), "hex": hex, "function": byFunction} {
		scene := objectScene(objectOf(ball, m))
		addHiddenObject(scene, hex)
		addHiddenObject(scene, byFunction)
		scene.Camera = scarp.Camera{Eye: v3(2, 2, 2.5), FOV: 18}
		cut := must(r.Floats(scene, scarp.Position, 48, 48))
		scene.Objects[0].Materials[0].Alpha.Cutoff = 0
		var holes int
		for i, albedo := range must(r.Floats(scene, scarp.Albedo, 48, 48)).Pixels {
			if isSky(cut.Pixels[i]) {
				holes++
			}
			if math.Abs(float64(albedo[0])-0.5) > 0.03 && isSky(cut.Pixels[i]) != (albedo[0] < 0.5) {
				t.Fatalf("%s: pixel %d has the alpha %.2f, and is at %v", name, i, albedo[0], cut.Pixels[i])
			}
		}
		if holes < 500 || holes > 1800 {
			t.Errorf("%s: %d pixels are holes", name, holes)
		}
	}
}

func TestSurfaceFunctionOnTerrain(t *testing.T) {
	m := material.New(nil)
	m.TileSize = 10
	m.Surface = &material.SurfaceFunction{File: wgsl.File{Path: "map.wgsl", Text: `
		fn surface(at: SurfacePoint) -> Surface {
			var s: Surface;
			s.albedo = vec3f(at.uv, parameters.blue);
			return s;
		}`}, Parameters: map[string][]float64{"blue": {0}}}
	scene, r := sceneOf(flatTerrain(5, 10), terrain.Layer{Material: m}), newRenderer(t)
	scene.Camera = lookingDown(2, 3)
	for _, blue := range []float64{0.25, 0.75} {
		m.Surface.Parameters["blue"][0] = blue
		if albedo, normal := centerPixel(r, scene, scarp.Albedo), centerPixel(r, scene, scarp.Normal); !near(albedo, v3(0.2, 0.3, blue), 1e-3) || !near(normal, v3(0, 1, 0), 1e-3) {
			t.Errorf("the albedo is %.3f and the normal %.3f", albedo, normal)
		}
	}
	for text, values := range map[string][]float64{"5 numbers": make([]float64, 5), "0 numbers": nil, "NaN": {math.NaN()}} {
		m.Surface.Parameters["blue"] = values
		if _, err := r.Image(scene, scarp.Albedo, 8, 8); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
