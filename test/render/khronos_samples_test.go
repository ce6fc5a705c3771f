package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
)

// sampleFromFront returns a view's value at the point x, y of a model that faces +Z.
func sampleFromFront(r *scarp.Renderer, scene *scarp.Scene, view scarp.View, x, y float64) scarp.Vec3 {
	scene.Camera = scarp.Camera{Eye: v3(x, y, 20), Target: v3(x, y, 0), FOV: 0.5}
	return centerPixel(r, scene, view)
}

// countHues counts the green and the red pixels within a square of a model that faces +Z.
func countHues(r *scarp.Renderer, scene *scarp.Scene, x, y, side float64) (green, red int) {
	scene.Camera = scarp.Camera{Eye: v3(x, y, 50), Target: v3(x, y, 0), FOV: 2 * math.Atan(side/100) * 180 / math.Pi}
	for _, p := range must(r.Floats(scene, scarp.Albedo, 64, 64)).Pixels {
		if p[1] > 2*p[0] && p[1] > 2*p[2] {
			green++
		}
		if p[0] > 2*p[1] && p[0] > 2*p[2] {
			red++
		}
	}
	return green, red
}

func TestNegativeScaleModel(t *testing.T) {
	scene, r := objectScene(realObjects(t, "NegativeScaleTest.glb")...), newRenderer(t)
	// A tick shows where the right faces are culled, and a cross where the wrong ones are.
	for _, y := range []float64{2.68, 1.52} {
		for _, x := range []float64{0, 1.9, 3.83} {
			if green, red := countHues(r, scene, x, y, 0.8); green < 200 || red > 0 {
				t.Errorf("the mark at %g, %g has %d green and %d red pixels", x, y, green, red)
			}
		}
	}
	// The spheres are lit alike however they are mirrored.
	for _, y := range []float64{-1, -2.25, -3.5} {
		for _, x := range []float64{1, 3} {
			if normal := sampleFromFront(r, scene, scarp.Normal, x+0.25, y+0.25); !near(normal, v3(0.5, 0.5, math.Sqrt(0.5)), 0.03) {
				t.Errorf("the sphere at %g, %g has the normal %v", x, y, normal)
			}
		}
	}
}

func TestTextureTransformModel(t *testing.T) {
	scene, r := objectScene(realObjects(t, "TextureTransformTest/TextureTransformTest.gltf")...), newRenderer(t)
	for x, hue := range map[float64]scarp.Vec3{-1.1: v3(0, 1, 0), 0: v3(0, 0, 1), 1.1: v3(0, 1, 1).Unit()} {
		if albedo := sampleFromFront(r, scene, scarp.Albedo, x-0.35, 0.9); !near(albedo.Unit(), hue, 0.05) {
			t.Errorf("the offset square at x = %g is %v", x, albedo)
		}
	}
	// Each arrow runs from its square's top left corner toward the green mark.
	for _, arrow := range [][4]float64{{-1.6, -0.05, -1.18, -1.07}, {-0.5, -0.05, 0.02, -0.57}, {0.8, -0.17, 1.03, -0.8}} {
		darkest := 1.0
		for nudge := -0.02; nudge < 0.03; nudge += 0.02 {
			darkest = min(darkest, sampleFromFront(r, scene, scarp.Albedo, 0.3*arrow[0]+0.7*arrow[2]+nudge, 0.3*arrow[1]+0.7*arrow[3]).Y)
		}
		if beside := sampleFromFront(r, scene, scarp.Albedo, arrow[0]+0.55, arrow[1]-0.2).Y; darkest > 0.1 || beside < 0.5 {
			t.Errorf("the arrow toward %g, %g: %.2f on its line, and %.2f beside it", arrow[2], arrow[3], darkest, beside)
		}
	}
}

// Each model has modelled domes beside flat squares whose normal map shows a dome. The squares' UVs are rotated and
// mirrored in every way.
func TestKhronosNormalMapsShowDomes(t *testing.T) {
	r := newRenderer(t)
	for _, name := range []string{"NormalTangentTest.glb", "NormalTangentMirrorTest.glb"} {
		scene := objectScene(realObjects(t, name)...)
		scene.Camera = scarp.Camera{Eye: v3(0, -0.1, 20), Target: v3(0, -0.1, 0), FOV: 7}
		const size = 256
		normals, positions := must(r.Floats(scene, scarp.Normal, size, size)), must(r.Floats(scene, scarp.Position, size, size))
		// On a correct dome, the normals around the top lean away from it.
		var domes int
		for y := 4; y < size-4; y++ {
			for x := 4; x < size-4; x++ {
				left, right, above, below := normals.At(x-4, y), normals.At(x+4, y), normals.At(x, y-4), normals.At(x, y+4)
				here := normals.At(x, y)
				isTop := here[2] > 0.99 && max(left[2], right[2], above[2], below[2]) < 0.95 && min(left[2], right[2], above[2], below[2]) > 0.6
				for _, n := range [][3]float32{normals.At(x-1, y), normals.At(x+1, y), normals.At(x, y-1), normals.At(x, y+1)} {
					isTop = isTop && n[2] < here[2]
				}
				if !isTop || math.Abs(float64(positions.At(x, y)[2])) > 0.02 {
					continue
				}
				domes++
				for i, lean := range [][2]float32{{-left[0], left[1]}, {right[0], right[1]}, {above[1], above[0]}, {-below[1], below[0]}} {
					if lean[0] < 0.3 || math.Abs(float64(lean[1])) > 0.15 {
						t.Errorf("%s: probe %d of the dome at %d,%d leans %.2f outward and %.2f aside", name, i, x, y, lean[0], lean[1])
					}
				}
			}
		}
		t.Logf("%s: %d mapped domes", name, domes)
		if domes < 15 {
			t.Errorf("%s: too few", name)
		}
	}
}
