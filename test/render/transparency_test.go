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

func TestBlendedSurfacesAreInOrder(t *testing.T) {
	red, green, blue, white := v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1), v3(1, 1, 1)
	plane := func(y float64, m material.Material) *scarp.Object {
		return objectAt(mesh.Plane(1), mesh.Translate(0, y, 0), m)
	}
	late := emissive(green, 0.5)
	late.Order = 7
	// This plane crosses another in the middle of the picture, so no order of whole objects is right on both sides.
	crossing := objectAt(mesh.Plane(1), mesh.Translate(0, 1, 0).Mul(mesh.Rotate([3]float64{0, 0, 1}, 30)), emissive(green, 0.5))
	r := newRenderer(t)
	for name, c := range map[string]struct {
		objects    []*scarp.Object
		west, east scarp.Vec3
	}{
		"by depth":         {[]*scarp.Object{plane(1, emissive(red, 0.5)), plane(0, emissive(blue, 1)), plane(0.5, emissive(green, 0.5))}, v3(0.5, 0.25, 0.25), v3(0.5, 0.25, 0.25)},
		"by order":         {[]*scarp.Object{plane(0.5, late), plane(1, emissive(red, 0.5)), plane(0, emissive(blue, 1))}, v3(0.25, 0.5, 0.25), v3(0.25, 0.5, 0.25)},
		"behind an opaque": {[]*scarp.Object{plane(0.5, late), plane(1, emissive(white, 1))}, white, white},
		"as a decal":       {[]*scarp.Object{plane(0, emissive(red, 0.25)), plane(0, emissive(blue, 1))}, v3(0.25, 0, 0.75), v3(0.25, 0, 0.75)},
		"crossing":         {[]*scarp.Object{crossing, plane(1, emissive(red, 0.5))}, v3(0.5, 0.25, 0), v3(0.25, 0.5, 0)},
	} {
		for _, path := range []scarp.Path{scarp.Deferred, scarp.Forward} {
			scene := unlitScene(c.objects...)
			scene.Render.Path = path
			picture := must(r.Floats(scene, scarp.Shaded, 8, 8))
			if west, east := vecOf(picture.At(1, 4)), vecOf(picture.At(6, 4)); !near(west, c.west, 0.01) || !near(east, c.east, 0.01) {
				t.Errorf("%s, %s: %.3f and %.3f, not %v and %v", name, path, west, east, c.west, c.east)
			}
		}
	}

	scene := unlitScene()
	for order := range 16 {
		late.Order = order
		scene.Objects = append(scene.Objects, plane(0, late))
	}
	if _, err := r.Floats(scene, scarp.Shaded, 8, 8); err == nil || !strings.Contains(err.Error(), "16 different orders") {
		t.Errorf("got %v", err)
	}
}

func TestTransparentBackground(t *testing.T) {
	scene := unlitScene(objectAt(mesh.Plane(0.06), mesh.Translate(-0.08, 0, 0), emissive(v3(1, 0, 0), 1)), objectAt(mesh.Plane(0.06), mesh.Identity(), emissive(v3(1, 1, 1), 0.5)))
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

// Khronos's sample model has five striped panels in front of a wall. Each panel's alpha rises from 0 at the top to 1
// at the bottom.
func TestAlphaBlendModeModel(t *testing.T) {
	objects, r := realObjects(t, "AlphaBlendModeTest.glb"), newRenderer(t)
	scene := objectScene(objects...)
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
				want = stepWithMargin(alpha-cutoff, 0)
			}
			// The first panel is opaque, so it is the reference for full coverage.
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
