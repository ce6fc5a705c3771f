package render_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

var everyExtreme = flag.Bool("every-extreme", false, "draw each setting at its limits alone, and not only in random groups")

var (
	nan, inf  = math.NaN(), math.Inf(1)
	senseless = []float64{nan, inf, -inf, 1e300, -1e300}
)

// busyScene has most features on, so that their settings count. Its maps and mesh are the same each time.
func busyScene(t *testing.T) (fresh func() *scarp.Scene, r *scarp.Renderer) {
	grid := terrainOf(17, 17, 1, func(x, z float64) float64 { return math.Sin(x/2) * math.Cos(z/3) }).Grid
	box, stones := mesh.Box(2), cobbles(4, 0.2)
	return func() *scarp.Scene {
		s := sceneOf(terrain.New(grid, 1, 1), terrain.Layer{Material: stones}, terrain.Layer{Material: stones, Slope: [2]float64{10, 60}, Noise: terrain.Noise{Cover: 0.5}})
		s.Terrain.Overlay.Water, s.Terrain.Overlay.Contours.Interval = terrain.Water{Shown: true, Level: -0.6}, 0.5
		s.Terrain.Overlay.Tint = terrain.Tint{Stops: []terrain.Stop{{Height: -1}, {Height: 1, Color: [3]float64{1, 1, 1}}}, Fade: 0.5}
		s.Objects = []*scarp.Object{{Mesh: box, Transform: mesh.Translate(0, 1, 0), Materials: []material.Material{stones}}}
		s.Lights = []scarp.Light{scarp.NewLight(scarp.SpotLight, v3(2, 5, 3))}
		s.Camera, s.Sky.Fog.Density = scarp.Camera{Eye: v3(3, 4, 6), Target: v3(0, 1, 0), FOV: 60}, 0.01
		s.Tessellation.Budget, s.Shadows.Resolution, s.Shadows.Cascades = 3000, 32, 2
		return s
	}, newRenderer(t)
}

// number is a numeric field of a scene.
type number struct {
	name   string
	parts  []reflect.Value
	limits []float64 // that its tag declares, if it has one
}

func (n number) set(value float64) {
	for _, part := range n.parts {
		if part.CanFloat() {
			part.SetFloat(value)
		} else {
			part.SetInt(int64(value))
		}
	}
}

// numbersIn finds every exported number that can be reached from a value, but for those in images and meshes.
// The parts of a vector that is one setting go together.
func numbersIn(v reflect.Value, name string, tag reflect.StructTag) (found []number) {
	switch {
	case v.Type() == reflect.TypeFor[*mesh.Mesh]():
	case v.CanFloat() || v.CanInt():
		found = []number{{name: name, parts: []reflect.Value{v}}}
	case v.Kind() == reflect.Pointer && !v.IsNil() && v.Type() != reflect.TypeFor[*material.Set]():
		found = numbersIn(v.Elem(), name, "")
	case v.Kind() == reflect.Array || v.Kind() == reflect.Slice:
		for i := range v.Len() {
			found = append(found, numbersIn(v.Index(i), fmt.Sprintf("%s[%d]", name, i), "")...)
		}
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				found = append(found, numbersIn(value, name+"."+field.Name, field.Tag)...)
			}
		}
	}
	whole := number{name: name, limits: make([]float64, 2)}
	if _, err := fmt.Sscanf(tag.Get("range"), "%g,%g", &whole.limits[0], &whole.limits[1]); err != nil {
		return found
	}
	for _, n := range found {
		whole.parts = append(whole.parts, n.parts...)
	}
	return []number{whole}
}

func numbersOf(scene *scarp.Scene) []number { return numbersIn(reflect.ValueOf(scene), "Scene", "") }

// drawOdd fails the test unless a scene is refused or gives finite light.
func drawOdd(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, what string) (refusal error) {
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

func TestSenselessNumbersAreRefused(t *testing.T) {
	fresh, r := busyScene(t)
	full := func() *scarp.Scene {
		s, eye, target := fresh(), v3(1, 5, 1), v3(0, 0, 0)
		s.Camera.DetailEye, s.Camera.DetailTarget = &eye, &target
		return s
	}
	numbers := numbersOf(full())
	for i, n := range numbers {
		values := senseless
		if !n.parts[0].CanFloat() {
			values = []float64{1 << 62, -1 << 62}
		}
		for part := range n.parts {
			for _, value := range values {
				scene := full()
				number{parts: numbersOf(scene)[i].parts[part:][:1]}.set(value)
				if what := fmt.Sprint(n.name, " = ", value); scene.Validate() == nil {
					t.Errorf("%s is valid", what)
				} else if part == 0 && drawOdd(t, r, scene, what) == nil {
					t.Errorf("%s is drawn", what)
				}
			}
		}
	}
	if len(numbers) < 150 {
		t.Errorf("only %d numbers were found", len(numbers))
	}
}

func TestSenselessSettingsAreRefusedByName(t *testing.T) {
	for _, s := range scenefile.Settings() {
		for _, word := range []string{"NaN", "inf", "-Inf", "1e300", "-1e300", "1e999", ""} {
			if s.Min == s.Max {
				break
			}
			set := s.Key + "=" + strings.Join(slices.Repeat([]string{word}, max(len(s.Numbers), 1)), ",")
			if _, err := scenefile.Open("shape:box", []string{set}); !errors.As(err, new(scenefile.SettingError)) || !strings.Contains(err.Error(), s.Key) {
				t.Errorf("%s: %v", set, err)
			}
		}
	}
}

// extremes returns the ends of a range, and 0 and nearly 0 if they are in it.
func extremes(low, high float64, whole bool) []float64 {
	values := []float64{low, high}
	if low < 0 && high > 0 {
		values = append(values, 0)
	}
	if low <= 0 && high > 0 && !whole {
		values = append(values, 1e-30, 1e-300)
	}
	return values
}

func TestSettingsAtTheirLimits(t *testing.T) {
	// At their highest these only multiply the work, which the tests of their features measure.
	costly := []string{"Scene.Render.Samples", "Scene.Shadows.Resolution", "Scene.Tessellation.Budget"}
	type change struct {
		index int
		value float64
	}
	fresh, r := busyScene(t)
	var changes []change
	for i, n := range numbersOf(fresh()) {
		if n.limits != nil && !strings.Contains(n.name, "Layers[1].Material") {
			for _, value := range extremes(n.limits[0], n.limits[1], n.parts[0].CanInt()) {
				if value != n.limits[1] || !slices.Contains(costly, n.name) {
					changes = append(changes, change{i, value})
				}
			}
		}
	}
	group := 8
	if *everyExtreme {
		group = 1
	} else {
		rand.New(rand.NewPCG(1, 9)).Shuffle(len(changes), reflect.Swapper(changes))
	}
	drawn := 0
	for some := range slices.Chunk(changes, group) {
		scene, what := fresh(), ""
		numbers := numbersOf(scene)
		for _, c := range some {
			numbers[c.index].set(c.value)
			what += fmt.Sprintf("%s = %g; ", numbers[c.index].name, c.value)
		}
		if err := drawOdd(t, r, scene, what); err != nil {
			t.Log(what, err)
		} else {
			drawn += len(some)
		}
	}
	if drawn < len(changes)*3/4 {
		t.Errorf("only %d of %d values were drawn", drawn, len(changes))
	}
}

// These keys steer loading, and so are in no struct of a scene.
func TestLoadingSettingsAtTheirLimits(t *testing.T) {
	fresh, r := busyScene(t)
	held := settings.Of("", fresh())
	for _, s := range scenefile.Settings() {
		_, inScene := settings.Lookup(held, s.Key)
		if s.Min == s.Max || inScene || strings.Contains(s.Key, "material") || !strings.HasPrefix(s.Key, "objects.") && !strings.HasPrefix(s.Key, "mesh.") {
			continue
		}
		for _, value := range extremes(s.Min, s.Max, s.Whole) {
			set := fmt.Sprint(s.Key, "=", value)
			if scene, _, err := scenefile.Load("shape:box", []string{set, "tessellation.budget=3000", "shadows.resolution=32"}); err != nil {
				t.Log(set, ": ", err)
			} else if err := drawOdd(t, r, scene, set); err != nil {
				t.Errorf("%s loads, and then: %v", set, err)
			}
		}
	}
}

func TestOddScenes(t *testing.T) {
	fresh, r := busyScene(t)
	look := func(eye, target scarp.Vec3) func(*scarp.Scene) {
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
		refusal string // a part of it, if there must be one
	}{
		{"straight down", look(v3(0, 9, 0), v3(0, 0, 0)), ""},
		{"straight up", look(v3(4, 2, 4), v3(4, 9, 4)), ""},
		{"a hair off straight down", look(v3(1e-12, 9, 0), v3(0, 0, 0)), ""},
		{"a map", func(s *scarp.Scene) { s.Camera = scarp.Camera{Eye: v3(0, 9, 0), FOV: 60, Orthographic: true} }, ""},
		{"under the ground", look(v3(4, -3, 4), v3(0, 0, 0)), ""},
		{"under the planet", look(v3(4, -1e9, 4), v3(0, 0, 0)), ""},
		{"at the planet's centre", look(v3(0, -6_360_000, 0), v3(1, 0, 0)), ""},
		{"on a sample", look(v3(0, 0, 4), v3(0, 0, 0)), ""},
		{"on the box's corner", look(v3(1, 2, 1), v3(0, 0, 0)), ""},
		{"inside the box", look(v3(0, 1, 0), v3(1, 1, 0)), ""},
		{"far out in space", look(v3(1e9, 1e9, 1e9), v3(0, 0, 0)), ""},
		{"a target that is almost the eye", look(v3(3, 4, 6), v3(3, 4, 6-2e-9)), ""},
		{"a target that is the eye", look(v3(3, 4, 6), v3(3, 4, 6)), "same point"},
		{"toward the sun overhead", func(s *scarp.Scene) { s.Sun.Elevation = 90; look(v3(4, 2, 4), v3(4, 9, 4))(s) }, ""},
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
		{"a lamp at the eye", func(s *scarp.Scene) { s.Lights[0].Position = s.Camera.Eye }, ""},
		{"a lamp on the box", func(s *scarp.Scene) { s.Lights[0] = scarp.NewLight(scarp.PointLight, v3(0, 2, 0)) }, ""},
		{"a lamp straight down", func(s *scarp.Scene) { s.Lights[0] = scarp.NewLight(scarp.DirectionalLight, v3(0, 9, 0)) }, ""},
		{"a lamp at its target", func(s *scarp.Scene) { s.Lights[0].Target = s.Lights[0].Position }, "same point"},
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
		if err := drawOdd(t, r, scene, test.name); (err != nil) != (test.refusal != "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("%s: the error is %v, where %q is due", test.name, err, test.refusal)
		}
	}
	if picture := must(r.Floats(fresh(), scarp.Shaded, 16, 10)); !slices.Equal(picture.Pixels, must(newRenderer(t).Floats(fresh(), scarp.Shaded, 16, 10)).Pixels) {
		t.Error("the odd scenes left a mark on the next")
	}
}
