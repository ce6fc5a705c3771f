package render_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// checkFiniteOrRefused draws a scene, and fails the test unless every pixel is finite or the scene is refused with
// an error of Scarp's own. It returns that error.
func checkFiniteOrRefused(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, what string) (refusal error) {
	t.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			t.Fatalf("%s: panic: %v", what, cause)
		}
	}()
	picture, err := r.Floats(scene, scarp.Shaded, 16, 10)
	if err != nil {
		if text := err.Error(); strings.Contains(text, "\n") || strings.Contains(text, "Validation") {
			t.Errorf("%s: the library's error and not ours: %v", what, err)
		}
		return err
	}
	broken := 0
	for _, p := range picture.Pixels {
		if !(vecOf(p).Len() < inf) {
			broken++
		}
	}
	if stats := must(r.Stats()); broken > 0 || !(math.Abs(stats.ErrorPxAchieved) < inf) {
		t.Errorf("%s: %d of %d pixels are not finite; %+v", what, broken, len(picture.Pixels), stats)
	}
	return nil
}

func TestDegenerateScenes(t *testing.T) {
	fresh, r := featureRichScene(t)
	aim := func(eye, target scarp.Vec3) func(*scarp.Scene) {
		return func(s *scarp.Scene) { s.Camera.Eye, s.Camera.Target = eye, target }
	}
	place := func(transform mesh.Transform) func(*scarp.Scene) {
		return func(s *scarp.Scene) { s.Objects[0].Transform = transform }
	}
	heights := func(scale float64, at func(x, z float64) float64) func(*scarp.Scene) {
		return func(s *scarp.Scene) { s.Terrain.Grid, s.Terrain.HeightScale = terrainOf(17, 17, 1, at).Grid, scale }
	}
	spike := func(height float64) func(x, z float64) float64 {
		return func(x, z float64) float64 { return map[bool]float64{true: height}[x == 2 && z == 2] }
	}
	corner := func(value float32) func(*scarp.Scene) {
		return func(s *scarp.Scene) {
			s.Objects[0].Mesh = mesh.Box(2)
			s.Objects[0].Mesh.Vertices[0].Position[1] = value
		}
	}
	for _, test := range []struct {
		name    string
		change  func(*scarp.Scene)
		refusal string // a substring of the expected error; empty if the scene must be drawn
	}{
		{"straight down", aim(v3(0, 9, 0), v3(0, 0, 0)), ""},
		{"straight up", aim(v3(4, 2, 4), v3(4, 9, 4)), ""},
		{"almost straight down", aim(v3(1e-12, 9, 0), v3(0, 0, 0)), ""},
		{"a map", func(s *scarp.Scene) { s.Camera = scarp.Camera{Eye: v3(0, 9, 0), FOV: 60, Orthographic: true} }, ""},
		{"under the ground", aim(v3(4, -3, 4), v3(0, 0, 0)), ""},
		{"under the planet", aim(v3(4, -1e9, 4), v3(0, 0, 0)), ""},
		{"at the planet's centre", aim(v3(0, -6_360_000, 0), v3(1, 0, 0)), ""},
		{"on a sample", aim(v3(0, 0, 4), v3(0, 0, 0)), ""},
		{"on the box's corner", aim(v3(1, 2, 1), v3(0, 0, 0)), ""},
		{"inside the box", aim(v3(0, 1, 0), v3(1, 1, 0)), ""},
		{"far out in space", aim(v3(1e9, 1e9, 1e9), v3(0, 0, 0)), ""},
		{"a target that is almost the eye", aim(v3(3, 4, 6), v3(3, 4, 6-2e-9)), ""},
		{"a target that is the eye", aim(v3(3, 4, 6), v3(3, 4, 6)), "same point"},
		{"toward the sun overhead", func(s *scarp.Scene) { s.Sun.Elevation = 90; aim(v3(4, 2, 4), v3(4, 9, 4))(s) }, ""},
		{"the zero camera", func(s *scarp.Scene) { s.Camera = scarp.Camera{} }, "camera.fov"},
		{"the zero scene", func(s *scarp.Scene) { *s = scarp.Scene{} }, "outside"},
		{"the zero material", func(s *scarp.Scene) { s.Objects[0].Materials[0] = material.Material{} }, "mapping"},
		{"the zero mesh", func(s *scarp.Scene) { s.Objects[0].Mesh = new(mesh.Mesh) }, ""},
		{"the zero grid", func(s *scarp.Scene) { s.Terrain.Grid = new(terrain.Grid) }, "no grid"},
		{"the zero transform", place(mesh.Transform{}), "Identity"},
		{"a box of no size", place(mesh.Scale(0, 0, 0)), ""},
		{"a flattened box", place(mesh.Scale(3, 0, 3)), ""},
		{"a tiny box", place(mesh.Scale(1e-30, 1e-30, 1e-30)), ""},
		{"a huge box", place(mesh.Scale(9e14, 9e14, -9e14)), ""},
		{"a distant box", place(mesh.Translate(0, 0, -9e14)), ""},
		{"a NaN corner", corner(float32(nan)), "vertex"},
		{"a huge corner", corner(1e14), ""},
		{"a light at the eye", func(s *scarp.Scene) { s.Lights[0].Position = s.Camera.Eye }, ""},
		{"a light on the box", func(s *scarp.Scene) { s.Lights[0] = scarp.NewLight(scarp.PointLight, v3(0, 2, 0)) }, ""},
		{"a light straight down", func(s *scarp.Scene) { s.Lights[0] = scarp.NewLight(scarp.DirectionalLight, v3(0, 9, 0)) }, ""},
		{"a light at its target", func(s *scarp.Scene) { s.Lights[0].Target = s.Lights[0].Position }, "same point"},
		{"level ground", heights(1, spike(0)), ""},
		{"a needle", heights(1, spike(9e7)), ""},
		{"a pit", heights(1, spike(-9e7)), ""},
		{"heights of almost nothing", heights(1, spike(1e-44)), ""},
		{"huge heights", heights(1, spike(3e38)), "limit"},
		{"huge heights at a tiny scale", heights(1e-38, spike(-3e38)), ""},
		{"one height among holes", heights(1, func(x, z float64) float64 { return math.Sqrt(-x*x - z*z) }), ""},
		{"a distance that ends before it starts", func(s *scarp.Scene) {
			s.Tessellation.Mode, s.Tessellation.Distance.Near, s.Tessellation.Distance.Far = tess.ModeDistance, 1e9, 0
		}, ""},
		{"the shortest edges", func(s *scarp.Scene) { s.Tessellation.Mode, s.Tessellation.EdgePx = tess.ModeEdge, 0.25 }, ""},
		{"the highest factor", func(s *scarp.Scene) { s.Tessellation.Mode, s.Tessellation.Factor = tess.ModeUniform, 65536 }, ""},
	} {
		scene := fresh()
		test.change(scene)
		if err := checkFiniteOrRefused(t, r, scene, test.name); (err != nil) != (test.refusal != "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("%s: the error is %v, where %q is due", test.name, err, test.refusal)
		}
	}
	if picture := must(r.Floats(fresh(), scarp.Shaded, 16, 10)); !slices.Equal(picture.Pixels, must(newRenderer(t).Floats(fresh(), scarp.Shaded, 16, 10)).Pixels) {
		t.Error("the degenerate scenes affected a later picture")
	}
}

func TestDegenerateCamerasGiveAPictureOrAnError(t *testing.T) {
	scene, r := sceneOf(noisyTerrain(), withoutParallax(cobbles(3, 0.2))), newRenderer(t)
	scene.Tessellation.Budget = 100_000
	for want, camera := range map[string]scarp.Camera{
		"camera.eye":    {Eye: v3(math.NaN(), 0, 0), FOV: 40},
		"camera.target": {Eye: v3(1, 2, 3), Target: v3(1, 2, 3), FOV: 40},
		"camera.fov":    {Eye: v3(1, 2, 3)},
	} {
		scene.Camera = camera
		if _, err := r.Image(scene, scarp.Shaded, 16, 16); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, which does not mention %s", err, want)
		}
	}
	for _, camera := range []scarp.Camera{
		{Eye: v3(0, 500, 0), FOV: 40}, {Eye: v3(0, -500, 0), FOV: 170}, {Eye: v3(9e8, 9e8, 9e8), FOV: 0.01},
		cameraAbove(scene.Terrain, 0, 0, 0, 0, 0),
	} {
		scene.Camera = camera
		for i, p := range must(r.Floats(scene, scarp.Shaded, 32, 32)).Pixels {
			if !(vecOf(p).Len() < 1000) {
				t.Fatalf("%+v: pixel %d is %v", camera, i, p)
			}
		}
	}
}

func TestExtremeScalesGiveAPictureOrAnError(t *testing.T) {
	r := newRenderer(t)
	for _, c := range []struct {
		cell, scale float64
		refusal     string
	}{
		{1e-4, 1e-9, ""}, {1e-4, 1e5, ""}, {1e6, 1e5, ""}, {1e6, 0, ""}, {1, -1e3, ""},
		{0, 1, "cell_size"}, {math.NaN(), 1, "cell_size"}, {math.Inf(1), 1, "cell_size"}, {1, math.NaN(), "height_scale"}, {1, 1e300, "height_scale"},
	} {
		ground := terrainOf(9, 9, 1, func(x, z float64) float64 { return 900 * math.Sin(x) * math.Cos(z) })
		ground.CellSize, ground.HeightScale, ground.Layers = [2]float64{c.cell, c.cell}, c.scale, []terrain.Layer{{Material: material.New(nil)}}
		scene, err := scarp.NewScene(ground)
		if c.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%+v gives %v", c, err)
			}
			continue
		}
		for _, p := range must(r.Floats(must(scene, err), scarp.PositionRelative, 32, 18)).Pixels {
			if math.IsInf(vecOf(p).Len(), 0) {
				t.Fatalf("%+v shows %v", c, p)
			}
		}
	}
	if _, err := scarp.NewScene(terrainOf(2, 2, 1, func(x, _ float64) float64 { return 6e38 * x })); err == nil || !strings.Contains(err.Error(), "heights run from") {
		t.Errorf("the largest floats give %v", err)
	}
}

func TestDegenerateFacesRender(t *testing.T) {
	m := &mesh.Mesh{}
	for _, p := range [][3]float32{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}, {0, -1, 1}, {0, -1, -1}, {0, -1, 0}, {0, 0.2, 0.01}, {0, 1, 0.01}, {-1, -1, 0.01}, {1, -1, 0.01}} {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: p})
	}
	for _, corners := range [][]uint32{
		{0, 1, 2}, {0, 1, 3}, {1, 0, 4}, {0, 1, 2}, // four faces on one edge, of which one is a duplicate
		{0, 5, 1}, {2, 2, 1}, {3, 3, 3}, {0, 1, 1, 2}, {0, 1, 0, 2}, // no area, or no length
		{8, 6, 9, 7}, // concave
	} {
		face := mesh.Face{Sides: len(corners)}
		copy(face.Corners[:], corners)
		m.Faces = append(m.Faces, face)
	}
	scene, r := objectScene(objectOf(m, cobbles(1, 0.02)), objectOf(&mesh.Mesh{})), newRenderer(t)
	scene.Camera = scarp.Camera{Eye: v3(0, 0, 5), Target: v3(0, 0, 0), FOV: 30}
	for _, scene.Tessellation.Smoothing = range []tess.Smoothing{tess.Flat, tess.PN} {
		for i, p := range must(r.Floats(scene, scarp.Shaded, 64, 64)).Pixels {
			if !(vecOf(p).Len() < 100) {
				t.Fatalf("pixel %d is %v", i, p)
			}
		}
		if p := must(r.Floats(scene, scarp.Position, 65, 65)).At(32, 32); !(math.Abs(float64(p[2])) < 0.3) {
			t.Errorf("the middle pixel sees %v", p)
		}
	}
}
