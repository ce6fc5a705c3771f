package render_test

import (
	"math"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
)

// glowing is seen by its own light alone.
func glowing(color scarp.Vec3, opacity float64) material.Material {
	m := material.New(nil)
	m.Color, m.Emission = [3]float64{}, [3]float64{color.X, color.Y, color.Z}
	if opacity < 1 {
		m.Alpha.Mode, m.Alpha.Opacity = material.AlphaBlend, opacity
	}
	return m
}

func inTheDark(objects ...*scarp.Object) *scarp.Scene {
	scene := showing(objects...)
	scene.Sky.Model, scene.Sky.Intensity, scene.Sky.SunIntensity = sky.Uniform, 0, 0
	scene.Camera = lookingDown(0, 0)
	return scene
}

func TestBlendedSurfacesAreInOrder(t *testing.T) {
	red, green, blue, white := v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1), v3(1, 1, 1)
	sheet := func(y float64, m material.Material) *scarp.Object {
		return placed(mesh.Plane(1), mesh.Translate(0, y, 0), m)
	}
	late := glowing(green, 0.5)
	late.Order = 7
	// They cross in the middle of the picture, so no order of objects is right for both of its sides.
	crossing := placed(mesh.Plane(1), mesh.Translate(0, 1, 0).Mul(mesh.Rotate([3]float64{0, 0, 1}, 30)), glowing(green, 0.5))
	r := newRenderer(t)
	for name, c := range map[string]struct {
		objects    []*scarp.Object
		west, east scarp.Vec3
	}{
		"by depth":         {[]*scarp.Object{sheet(1, glowing(red, 0.5)), sheet(0, glowing(blue, 1)), sheet(0.5, glowing(green, 0.5))}, v3(0.5, 0.25, 0.25), v3(0.5, 0.25, 0.25)},
		"by order":         {[]*scarp.Object{sheet(0.5, late), sheet(1, glowing(red, 0.5)), sheet(0, glowing(blue, 1))}, v3(0.25, 0.5, 0.25), v3(0.25, 0.5, 0.25)},
		"behind an opaque": {[]*scarp.Object{sheet(0.5, late), sheet(1, glowing(white, 1))}, white, white},
		"as a decal":       {[]*scarp.Object{sheet(0, glowing(red, 0.25)), sheet(0, glowing(blue, 1))}, v3(0.25, 0, 0.75), v3(0.25, 0, 0.75)},
		"crossing":         {[]*scarp.Object{crossing, sheet(1, glowing(red, 0.5))}, v3(0.5, 0.25, 0), v3(0.25, 0.5, 0)},
	} {
		for _, path := range []scarp.Path{scarp.Deferred, scarp.Forward} {
			scene := inTheDark(c.objects...)
			scene.Render.Path = path
			picture := must(r.Floats(scene, scarp.Shaded, 8, 8))
			if west, east := vecOf(picture.At(1, 4)), vecOf(picture.At(6, 4)); !near(west, c.west, 0.01) || !near(east, c.east, 0.01) {
				t.Errorf("%s, %s: %.3f and %.3f, not %v and %v", name, path, west, east, c.west, c.east)
			}
		}
	}

	scene := inTheDark()
	for order := range 16 {
		late.Order = order
		scene.Objects = append(scene.Objects, sheet(0, late))
	}
	if _, err := r.Floats(scene, scarp.Shaded, 8, 8); err == nil || !strings.Contains(err.Error(), "16 different orders") {
		t.Errorf("got %v", err)
	}
}

func TestTransparentBackground(t *testing.T) {
	scene := inTheDark(placed(mesh.Plane(0.06), mesh.Translate(-0.08, 0, 0), glowing(v3(1, 0, 0), 1)), placed(mesh.Plane(0.06), mesh.Identity(), glowing(v3(1, 1, 1), 0.5)))
	scene.Render.Transparent, scene.Sky.Intensity, scene.Sky.ToneMap, scene.Occlusion.Strength = true, 1e-4, sky.Linear, 0
	r := newRenderer(t)
	for _, samples := range []int{1, 4} {
		scene.Render.Samples = samples
		picture := must(r.Image(scene, scarp.Shaded, 33, 33))
		opaque, half, empty := picture.RGBAAt(6, 16), picture.RGBAAt(16, 16), picture.RGBAAt(28, 16)
		if opaque.A != 255 || opaque.R < 254 || math.Abs(float64(half.A)-127.5) > 1 || math.Abs(float64(half.G)-127.5) > 1.5 || empty.A|empty.R|empty.B != 0 {
			t.Errorf("%d samples: opaque %v, half %v, empty %v", samples, opaque, half, empty)
		}
	}
}

// The model has five striped panels before a wall, whose alpha rises from 0 at the top to 1 at the bottom.
func TestAlphaBlendModeModel(t *testing.T) {
	objects, r := realObjects(t, "AlphaBlendModeTest.glb"), newRenderer(t)
	scene := showing(objects...)
	scene.Camera = scarp.Camera{Eye: v3(0, 1.1, 10), Target: v3(0, 1.1, 0), FOV: 40, Orthographic: true, Span: 2}
	scene.Sun.Shadows, scene.Occlusion.Strength = false, 0
	const width, height, pixel = 400, 100, 0.02
	picture := must(r.Floats(scene, scarp.Shaded, width, height))
	scene.Objects = objects[len(objects)-1:]
	wall := must(r.Floats(scene, scarp.Shaded, width, height))
	for panel, cutoff := range []float64{0, math.NaN(), 0.25, 0.5, 0.75} {
		for _, alpha := range []float64{0.1, 0.2, 0.3, 0.45, 0.55, 0.7, 0.8, 0.95} {
			want := alpha
			if !math.IsNaN(cutoff) {
				want = clearOf(alpha-cutoff, 0)
			}
			// The first panel is opaque, and shows the stripes whole.
			var shown, whole float64
			y := int(height/2 - (1.865-1.575*alpha-1.1)/pixel)
			for i := -5; i < 20; i++ {
				x := width/2 + (panel-2)*75 + i
				stripes := vecOf(picture.At(width/2-150+i, y)).Sub(vecOf(wall.At(x, y)))
				shown, whole = shown+vecOf(picture.At(x, y)).Sub(vecOf(wall.At(x, y))).Dot(stripes), whole+stripes.Dot(stripes)
			}
			if math.Abs(shown/whole-want) > 0.04 {
				t.Errorf("panel %d covers %.2f of the wall where its alpha is %g, not %g", panel, shown/whole, alpha, want)
			}
		}
	}
}

func TestParallaxDepthCutsIntoOtherSurfaces(t *testing.T) {
	// The relief dips 0.1 m under its plane, and a sheet lies halfway down.
	m := waves()
	m.Displace, m.Parallax.Steps, m.Color, m.Emission = false, 32, [3]float64{}, [3]float64{1, 0, 0}
	r := newRenderer(t)
	for _, depth := range []bool{false, true} {
		m.Parallax.Depth = depth
		scene := inTheDark(objectOf(mesh.Plane(1), m), placed(mesh.Plane(1), mesh.Translate(0, -0.05, 0), glowing(v3(0, 1, 0), 1)))
		scene.Camera = scarp.Camera{Eye: v3(0, 2, 0.5), FOV: 20}
		points := must(r.Floats(scene, scarp.Position, 48, 48))
		scene.Render.Path = scarp.Forward
		colors, flooded := must(r.Floats(scene, scarp.Shaded, 48, 48)), 0
		for i, p := range points.Pixels {
			height, _ := wavesAt(float64(p[0])+0.5, float64(p[2])+0.5)
			if depth {
				height = max(height, -0.05)
			}
			color := colors.Pixels[i]
			flooded += int(color[1] + 0.5)
			if !(math.Abs(float64(p[1])-height) < 0.003) || math.Abs(float64(color[0]+color[1])-1) > 0.01 {
				t.Fatalf("depth %t: pixel %d sees %v in %v, where the height is %.3f", depth, i, p, color, height)
			}
		}
		if (flooded > 100) != depth {
			t.Errorf("depth %t: the sheet shows in %d pixels", depth, flooded)
		}
	}
}
