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
				if y, normal := centerPixel(r, scene, scarp.Position).Y, centerPixel(r, scene, scarp.Normal); !(math.Abs(y-height) < 1e-3) || !near(normal, want, 0.05) {
					t.Errorf("%s at %v: height %.4f and normal %.3f, not %.4f and %.3f", name, at, y, normal, height, want)
				}
			}
		}
		check(onMesh, objectScene(objectOf(mesh.Plane(1), m)), 0.5)
		if m.Function == nil {
			check(onTerrain, sceneOf(flatTerrain(5, 10), terrain.Layer{Material: m}), 0)
		}
	}
}

func TestMistakeInAFunctionNamesItsLine(t *testing.T) {
	m := material.New(nil)
	m.Function = &wgsl.File{Path: "mine.wgsl", Text: "fn displacement(p: vec3f, n: vec3f, uv: vec2f) -> f32 {\n\n  return nonsense;\n}"}
	_, err := newRenderer(t).Image(objectScene(objectOf(mesh.Box(1), m)), scarp.Depth, 8, 8)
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
	scene, r := objectScene(objectOf(mesh.Sphere(1), m)), newRenderer(t)
	scene.Tessellation.Smoothing = tess.PN
	for direction, height := range map[scarp.Vec3]float64{
		v3(1, 0.1, 0): 0, v3(-1, 0, 0.1): 40.0 / 255, v3(0.1, 1, 0): 80.0 / 255, v3(0.1, -1, 0): 120.0 / 255, v3(0, 0.1, -1): 200.0 / 255,
		v3(0.5, 0.4, 1): 0.7*0.75 + 0.3*0.3,
	} {
		scene.Camera = scarp.Camera{Eye: direction.Unit().Scale(4), Target: v3(0, 0, 0), FOV: 12}
		if radius := centerPixel(r, scene, scarp.Position).Len(); !(math.Abs(radius-1-0.3*height) < 0.004) {
			t.Errorf("toward %v the radius is %.4f, not %.4f", direction, radius, 1+0.3*height)
		}
	}
}

func TestMapThatDoesNotRepeatHasNoStep(t *testing.T) {
	ramp := material.New(&material.Set{Height: heightImage(256, func(u, _ float64) float64 { return u })})
	ramp.Relief, ramp.UV.WrapU, ramp.UV.WrapV = 0.2, material.Clamp, material.Clamp
	scene, r := objectScene(objectOf(mesh.Plane(1), ramp)), newRenderer(t)
	scene.Camera = scarp.Camera{Eye: v3(0.3, 2, 0), Target: v3(0.3, 0, 0), FOV: 40}
	if y, stats := centerPixel(r, scene, scarp.Position).Y, must(r.Stats()); math.Abs(y-0.06) > 1e-3 || stats.TrianglesEmitted > 200 {
		t.Errorf("the ramp is %.4f high, in %d triangles", y, stats.TrianglesEmitted)
	}
}

// On a stretched and mirrored sphere, relief must stay in metres and point outward along the ellipsoid's normal.
func TestReliefFollowsTransformedNormals(t *testing.T) {
	raised := material.New(&material.Set{Height: solid(255, 255, 255)})
	raised.Relief, raised.Midlevel = 0.25, 0
	scene, r := objectScene(&scarp.Object{Mesh: mesh.Sphere(1), Transform: mesh.Scale(-3, 1, 1), Materials: []material.Material{raised}}), newRenderer(t)
	scene.Tessellation.Smoothing, scene.Tessellation.ErrorPx = tess.PN, 0.1
	on := v3(3*math.Cos(1), math.Sin(1), 0)
	normal := v3(on.X/9, on.Y, 0).Unit()
	want := on.Add(normal.Scale(0.25))
	scene.Camera = scarp.Camera{Eye: want.Add(normal.Scale(5)), Target: want, FOV: 10}
	if at, shading := centerPixel(r, scene, scarp.Position), centerPixel(r, scene, scarp.Normal); !near(at, want, 0.003) || !near(shading, normal, 0.01) {
		t.Errorf("sees %v with normal %v, not %v with %v", at, shading, want, normal)
	}
}
