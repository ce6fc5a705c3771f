package bake_test

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/lightmap"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/scenefile"
)

// radianceMeter returns a function that renders the radiance of a point of a scene, from half a metre above it (1) or below it (-1).
func radianceMeter(t *testing.T) func(scene *scarp.Scene, at scarp.Vec3, above float64) [3]float32 {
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
	m := grey(1)
	m.Roughness = 1
	return m
}

func redOverGreen(c [3]float32) float32 { return c[0] / c[1] }

func wantWhite(t *testing.T, what string, c [3]float32) {
	t.Helper()
	if min(c[0], c[1]) < 0.97 || max(c[0], c[1]) > 1.03 {
		t.Errorf("%s is %v, and not white", what, c)
	}
}

func wantPink(t *testing.T, what string, c [3]float32) {
	t.Helper()
	t.Logf("%s has %.2f times as much red as green", what, redOverGreen(c))
	if redOverGreen(c) < 1.3 || c[0] < 0.95 || c[0] > 1.03 {
		t.Errorf("%s is %v, and not pink", what, c)
	}
}

func TestRendererShowsTheBake(t *testing.T) {
	radianceAt := radianceMeter(t)
	red, twoSided := mattWhite(), mattWhite()
	red.Color, red.Mapping, twoSided.Cull = [3]float64{1, 0.02, 0.02}, material.MappingTriplanar, material.CullNone
	// The floor is of triangles, and has two sides.
	triangles := mesh.Plane(1)
	triangles.Faces = []mesh.Face{{Corners: [4]uint32{0, 1, 2}, Sides: 3}, {Corners: [4]uint32{0, 2, 3}, Sides: 3}}
	floor, wall := newObject(triangles, twoSided, scaled(4)), newObject(cube, red, mesh.Scale(0.2, 2, 4), mesh.Translate(-1.9, 1, 0))
	shelf := newObject(square, mattWhite(), mesh.Translate(-1.2, 1.5, 1.4))
	scene := underUniformSky(1, nil, floor, wall, shelf)
	bakeScene(t, scene, 48)
	var file bytes.Buffer
	if err := scene.Lightmap.Write(&file); err != nil {
		t.Fatal(err)
	}
	scene.Lightmap = must(lightmap.Read(fstest.MapFS{"light": {Data: file.Bytes()}}, "light"))

	near, far, onShelf := scarp.Vec3{X: -1.6, Z: -0.5}, scarp.Vec3{X: 1.8}, scarp.Vec3{X: -1.6, Y: 1.5, Z: 1.4}
	wantPink(t, "the floor by the wall", radianceAt(scene, near, 1))
	wantPink(t, "the shelf", radianceAt(scene, onShelf, 1))
	if c := radianceAt(scene, far, 1); redOverGreen(c) > 1.1 || redOverGreen(c) < 1.01 {
		t.Errorf("the floor far from the wall is %v", c)
	}
	wantWhite(t, "the floor's underside", radianceAt(scene, near, -1))

	scene.Objects = []*scarp.Object{newObject(mesh.Sphere(1), mattWhite(), mesh.Translate(0, 50, 0)), shelf, wall, floor}
	wantPink(t, "the floor, in another order and after a new object", radianceAt(scene, near, 1))
	wantWhite(t, "the new object", radianceAt(scene, scarp.Vec3{Y: 51}, 1))
	shelf.Transform = mesh.Translate(0, 0, 0.01).Mul(shelf.Transform)
	wantWhite(t, "the shelf once moved", radianceAt(scene, onShelf, 1))
	floor.Mesh = square
	wantWhite(t, "the floor with another mesh", radianceAt(scene, near, 1))

	scene = underUniformSky(1, nil, wall, newObject(triangles, twoSided, scaled(300), mesh.Translate(40, 0, -70)))
	bakeScene(t, scene, 48)
	wantPink(t, "a wide floor by the wall", radianceAt(scene, near, 1))
	wantWhite(t, "that floor a little way off", radianceAt(scene, scarp.Vec3{X: 10}, 1))
}

func TestRendererShowsTheTerrainsBake(t *testing.T) {
	slow.SkipIfShort(t)
	radianceAt := radianceMeter(t)
	ground := valley(1)
	ground.Layers[0].Material = mattWhite()
	scene := underUniformSky(0.25, ground, newObject(square, emissive(4), scaled(2), mesh.Rotate(zAxis, 180), mesh.Translate(2, 4, 10)))
	r := bakeScene(t, scene, 48)
	scene.Objects = nil
	var w worstError
	for _, at := range []scarp.Vec3{{X: 2, Y: 2, Z: 10}, {X: -2, Y: 2, Z: 10}, {X: 2, Y: 2, Z: -10}} {
		w.add(float64(radianceAt(scene, at, 1)[1]), r.onTerrain(at.X, at.Z))
	}
	w.check(t, "the picture", 0.05)
	ground.HeightOffset = 0.5
	if c := radianceAt(scene, scarp.Vec3{X: 2, Y: 2.5, Z: 10}, 1); c[1] > 0.27 || r.onTerrain(2, 10) < 0.6 {
		t.Errorf("a raised terrain is %v, where its bake has %g", c, r.onTerrain(2, 10))
	}
}

// Users keep their bakes. If this fails, fix the code and not the files.
func TestABakeOfVersion1StillLightsItsScene(t *testing.T) {
	scene, _, err := scenefile.Load("../lightmap/testdata/v1/scene.toml", nil)
	if err != nil {
		t.Fatal(err)
	}
	if changed := bake.Changes(scene); changed != nil {
		t.Errorf("it is called stale for its %v: a setting has a new name or default, which internal/scenehash must allow for", changed)
	}
	// The ground and the objects are drawn apart, with shaders that the other tests have compiled.
	ground, byTheBox := *scene, scarp.Vec3{X: 5.1, Y: 1, Z: -3}
	ground.Objects, scene.Terrain = nil, nil
	radianceAt := radianceMeter(t)
	wantPink(t, "the awning by the box", radianceAt(scene, byTheBox, 1))
	wantPink(t, "its underside", radianceAt(scene, byTheBox, -1))
	if c := radianceAt(scene, scarp.Vec3{X: 6.6, Y: 1, Z: -3}, 1); redOverGreen(c) < 1.01 || redOverGreen(c) > 1.15 {
		t.Errorf("the awning's tip is %v", c)
	}
	radianceAt = radianceMeter(t)
	wantPink(t, "the ground by the box", radianceAt(&ground, scarp.Vec3{X: 2.8, Z: -3}, 1))
	wantWhite(t, "the ground a little way off", radianceAt(&ground, scarp.Vec3{X: -4, Z: 3}, 1))
}
