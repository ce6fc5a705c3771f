package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/mesh"
)

// byteDifferences returns the mean and the largest difference between two pictures' colour bytes.
func byteDifferences(a, b *image.RGBA) (mean, largest float64) {
	for i, value := range a.Pix {
		if d := math.Abs(float64(value) - float64(b.Pix[i])); i%4 < 3 {
			mean, largest = mean+d/float64(len(a.Pix)*3/4), max(largest, d)
		}
	}
	return mean, largest
}

func sphereAndBoxScene() *scarp.Scene {
	scene := objectScene(objectOf(mesh.Plane(6), waves()), objectAt(mesh.Sphere(0.6), mesh.Translate(0, 0.6, 0), matte()), objectAt(mesh.Box(0.8), mesh.Translate(1.2, 0.4, 0.5), matte()))
	scene.Lights = []scarp.Light{scarp.NewLight(scarp.SpotLight, v3(2, 2, -1))}
	scene.Camera = scarp.Camera{Eye: v3(1, 1.5, 4), Target: v3(0.4, 0.5, 0), FOV: 35}
	return scene
}

func TestTiledStillHasNoSeam(t *testing.T) {
	scene, r := sphereAndBoxScene(), newRenderer(t)
	for _, scene.Camera.Orthographic = range []bool{false, true} {
		scene.Render.Tile = 0
		whole := must(r.Image(scene, scarp.Shaded, 251, 141))
		scene.Render.Tile = 84
		tiled := must(r.Image(scene, scarp.Shaded, 251, 141))
		// Vertices are rounded differently in each tile, so a pixel on a silhouette can change sides.
		outliers := 0
		for i, value := range whole.Pix {
			if math.Abs(float64(value)-float64(tiled.Pix[i])) > 3 {
				outliers++
			}
		}
		mean, largest := byteDifferences(whole, tiled)
		t.Logf("orthographic %t: mean %.4f, largest %g, %d bytes off by over 3", scene.Camera.Orthographic, mean, largest, outliers)
		if mean > 0.02 || outliers > 60 { // a seam would affect 141 pixels
			t.Fail()
		}
	}
}

func TestStillWiderThanATexture(t *testing.T) {
	scene := objectScene(objectOf(mesh.Plane(100), matte()))
	scene.Camera = scarp.Camera{Eye: v3(1, 5, 2), Target: v3(1, 0, 2), FOV: 40, Orthographic: true, Span: 0.04}
	const width, height, pixel = 9001, 4, 0.01
	for i, p := range must(newRenderer(t).Floats(scene, scarp.Position, width, height)).Pixels {
		// North is up, and every pixel is the same size.
		if want := v3(1+(float64(i%width)+0.5-width/2.0)*pixel, 0, 2+(float64(i/width)+0.5-height/2)*pixel); !near(vecOf(p), want, 1e-4) {
			t.Fatalf("pixel %d sees %v, not %v", i, p, want)
		}
	}
}
