package bake_test

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/lightmap"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/scenefile"
)

// looker returns a function that gives the radiance of a point of a scene, from half a metre above it or below.
func looker(t *testing.T) func(scene *scarp.Scene, at scarp.Vec3, above float64) [3]float32 {
	renderer := must(scarp.NewRenderer(gputest.Device(t)))
	t.Cleanup(renderer.Release)
	return func(scene *scarp.Scene, at scarp.Vec3, above float64) [3]float32 {
		t.Helper()
		scene.Camera.Eye, scene.Camera.Target, scene.Camera.FOV = at.Add(scarp.Vec3{Y: above / 2}), at, 5
		scene.Sun.Shadows, scene.Occlusion.Strength, scene.Tessellation.Budget = false, 0, 20_000
		picture, err := renderer.Floats(scene, scarp.Shaded, 9, 9)
		if err != nil {
			t.Fatal(err)
		}
		return picture.At(4, 4)
	}
}

func mattWhite() material.Material {
	m := paint(1)
	m.Roughness = 1
	return m
}

func tint(c [3]float32) float32 { return c[0] / c[1] }

func neutral(t *testing.T, what string, c [3]float32) {
	t.Helper()
	if min(c[0], c[1]) < 0.97 || max(c[0], c[1]) > 1.03 {
		t.Errorf("%s is %v, and not white", what, c)
	}
}

func tinted(t *testing.T, what string, c [3]float32) {
	t.Helper()
	t.Logf("%s has %.2f times as much red as green", what, tint(c))
	if tint(c) < 1.3 || c[0] < 0.95 || c[0] > 1.03 {
		t.Errorf("%s is %v, and not pink", what, c)
	}
}

func TestRendererShowsTheBake(t *testing.T) {
	look := looker(t)
	red, sheet := mattWhite(), mattWhite()
	red.Color, red.Mapping, sheet.Cull = [3]float64{1, 0.02, 0.02}, material.MappingTriplanar, material.CullNone
	// The floor is of triangles, and has two sides.
	triangles := mesh.Plane(1)
	triangles.Faces = []mesh.Face{{Corners: [4]uint32{0, 1, 2}, Sides: 3}, {Corners: [4]uint32{0, 2, 3}, Sides: 3}}
	floor, wall := put(triangles, sheet, sized(4)), put(cube, red, mesh.Scale(0.2, 2, 4), mesh.Translate(-1.9, 1, 0))
	shelf := put(square, mattWhite(), mesh.Translate(-1.2, 1.5, 1.4))
	scene := under(1, nil, floor, wall, shelf)
	baked(t, scene, 48)
	var file bytes.Buffer
	if err := scene.Lightmap.Write(&file); err != nil {
		t.Fatal(err)
	}
	scene.Lightmap = must(lightmap.Read(fstest.MapFS{"light": {Data: file.Bytes()}}, "light"))

	near, far, onShelf := scarp.Vec3{X: -1.6, Z: -0.5}, scarp.Vec3{X: 1.8}, scarp.Vec3{X: -1.6, Y: 1.5, Z: 1.4}
	tinted(t, "the floor by the wall", look(scene, near, 1))
	tinted(t, "the shelf", look(scene, onShelf, 1))
	if c := look(scene, far, 1); tint(c) > 1.1 || tint(c) < 1.01 {
		t.Errorf("the floor far from the wall is %v", c)
	}
	neutral(t, "the floor's underside", look(scene, near, -1))

	scene.Objects = []*scarp.Object{put(mesh.Sphere(1), mattWhite(), mesh.Translate(0, 50, 0)), shelf, wall, floor}
	tinted(t, "the floor, in another order and after a new object", look(scene, near, 1))
	neutral(t, "the new object", look(scene, scarp.Vec3{Y: 51}, 1))
	shelf.Transform = mesh.Translate(0, 0, 0.01).Mul(shelf.Transform)
	neutral(t, "the shelf once moved", look(scene, onShelf, 1))
	floor.Mesh = square
	neutral(t, "the floor with another mesh", look(scene, near, 1))

	scene = under(1, nil, wall, put(triangles, sheet, sized(300), mesh.Translate(40, 0, -70)))
	baked(t, scene, 48)
	tinted(t, "a wide floor by the wall", look(scene, near, 1))
	neutral(t, "that floor a little way off", look(scene, scarp.Vec3{X: 10}, 1))
}

func TestRendererShowsTheTerrainsBake(t *testing.T) {
	look := looker(t)
	ground := valley(1)
	ground.Layers[0].Material = mattWhite()
	scene := under(0.25, ground, put(square, glowing(4), sized(2), mesh.Rotate(zAxis, 180), mesh.Translate(2, 4, 10)))
	r := baked(t, scene, 48)
	scene.Objects = nil
	var w worst
	for _, at := range []scarp.Vec3{{X: 2, Y: 2, Z: 10}, {X: -2, Y: 2, Z: 10}, {X: 2, Y: 2, Z: -10}} {
		w.add(float64(look(scene, at, 1)[1]), r.onTerrain(at.X, at.Z))
	}
	w.within(t, "the picture", 0.05)
	ground.HeightOffset = 0.5
	if c := look(scene, scarp.Vec3{X: 2, Y: 2.5, Z: 10}, 1); c[1] > 0.27 || r.onTerrain(2, 10) < 0.6 {
		t.Errorf("a raised terrain is %v, where its bake has %g", c, r.onTerrain(2, 10))
	}
}

// Users keep their bakes. If this fails, mend the code and not the files.
func TestABakeOfVersion1StillLightsItsScene(t *testing.T) {
	scene, _, err := scenefile.Load("../lightmap/testdata/v1/scene.toml", nil)
	if err != nil {
		t.Fatal(err)
	}
	if changed := bake.Changes(scene); changed != nil {
		t.Errorf("it is called stale for its %v: a setting has a new name or default, which stale.go must allow for", changed)
	}
	// The ground and the objects are drawn apart, with shaders that the other tests have compiled.
	ground, byTheBox := *scene, scarp.Vec3{X: 5.1, Y: 1, Z: -3}
	ground.Objects, scene.Terrain = nil, nil
	look := looker(t)
	tinted(t, "the awning by the box", look(scene, byTheBox, 1))
	tinted(t, "its underside", look(scene, byTheBox, -1))
	if c := look(scene, scarp.Vec3{X: 6.6, Y: 1, Z: -3}, 1); tint(c) < 1.01 || tint(c) > 1.15 {
		t.Errorf("the awning's tip is %v", c)
	}
	look = looker(t)
	tinted(t, "the ground by the box", look(&ground, scarp.Vec3{X: 2.8, Z: -3}, 1))
	neutral(t, "the ground a little way off", look(&ground, scarp.Vec3{X: -4, Z: 3}, 1))
}
