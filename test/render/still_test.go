package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
)

// differences returns the mean and the greatest difference between two pictures' bytes.
func differences(a, b *image.RGBA) (mean, most float64) {
	for i, value := range a.Pix {
		if d := math.Abs(float64(value) - float64(b.Pix[i])); i%4 < 3 {
			mean, most = mean+d/float64(len(a.Pix)*3/4), max(most, d)
		}
	}
	return mean, most
}

func stillLife() *scarp.Scene {
	scene := showing(objectOf(mesh.Plane(6), waves()), placed(mesh.Sphere(0.6), mesh.Translate(0, 0.6, 0), matte()), placed(mesh.Box(0.8), mesh.Translate(1.2, 0.4, 0.5), matte()))
	scene.Lights = []scarp.Light{scarp.NewLight(scarp.SpotLight, v3(2, 2, -1))}
	scene.Camera = scarp.Camera{Eye: v3(1, 1.5, 4), Target: v3(0.4, 0.5, 0), FOV: 35}
	return scene
}

func TestTiledStillHasNoSeam(t *testing.T) {
	scene, r := stillLife(), newRenderer(t)
	for _, scene.Camera.Orthographic = range []bool{false, true} {
		scene.Render.Tile = 0
		whole := must(r.Image(scene, scarp.Shaded, 251, 141))
		scene.Render.Tile = 84
		tiled := must(r.Image(scene, scarp.Shaded, 251, 141))
		// Rasterisers round a vertex differently in each window, so a pixel on an outline can change sides.
		odd := 0
		for i, value := range whole.Pix {
			if math.Abs(float64(value)-float64(tiled.Pix[i])) > 3 {
				odd++
			}
		}
		mean, most := differences(whole, tiled)
		t.Logf("orthographic %t: mean %.4f, most %g, %d bytes off by over 3", scene.Camera.Orthographic, mean, most, odd)
		if mean > 0.02 || odd > 60 { // one seam would be 141 pixels
			t.Fail()
		}
	}
}

func TestStillWiderThanATexture(t *testing.T) {
	scene := showing(objectOf(mesh.Plane(100), matte()))
	scene.Camera = scarp.Camera{Eye: v3(1, 5, 2), Target: v3(1, 0, 2), FOV: 40, Orthographic: true, Span: 0.04}
	const width, height, pixel = 9001, 4, 0.01
	for i, p := range must(newRenderer(t).Floats(scene, scarp.Position, width, height)).Pixels {
		// North is up, and every pixel is the same size.
		if want := v3(1+(float64(i%width)+0.5-width/2.0)*pixel, 0, 2+(float64(i/width)+0.5-height/2)*pixel); !near(vecOf(p), want, 1e-4) {
			t.Fatalf("pixel %d sees %v, not %v", i, p, want)
		}
	}
}

func TestEdgesAreSmoothed(t *testing.T) {
	// A white step in a black floor. Its outline is either a mesh's or the silhouette of parallax.
	step := heightImage(256, func(u, _ float64) float64 { return math.Floor(2 * u) })
	relief := glowing(v3(1, 1, 1), 1)
	relief.Textures = &material.Set{Height: step, Emission: heightImage(256, func(u, _ float64) float64 { return min(math.Floor(2*u+0.04), 1) })}
	relief.Displace, relief.Relief, relief.Midlevel, relief.Parallax.Mode = false, 0.1, 1, material.ParallaxExact
	r := newRenderer(t)
	for name, object := range map[string]*scarp.Object{
		"mesh": placed(mesh.Plane(1), mesh.Translate(0.5, 0, 0), glowing(v3(1, 1, 1), 1)), "parallax": objectOf(mesh.Plane(1), relief),
	} {
		scene := inTheDark(object)
		scene.Sky.ToneMap, scene.Camera = sky.Linear, scarp.Camera{Eye: v3(2, 2, 0.3), FOV: 40, Orthographic: true, Span: 0.1}
		const size = 48
		roughness := func(antialias bool, samples int) (worst float64) {
			scene.Render.Antialias, scene.Render.Samples = antialias, samples
			picture := must(r.Image(scene, scarp.Shaded, size, size))
			var covered [size]float64 // which a straight edge makes grow evenly
			for i := range size * size {
				covered[i%size] += math.Pow(float64(picture.RGBAAt(i%size, i/size).G)/255, 2.2)
			}
			for x := 12; x < size-12; x++ {
				worst = max(worst, math.Abs(covered[x-1]-2*covered[x]+covered[x+1]))
			}
			return worst
		}
		plain, smoothed, sampled := roughness(false, 1), roughness(true, 1), roughness(true, 16)
		t.Logf("%s: stairs of %.2f px, %.2f antialiased, %.2f with 16 samples", name, plain, smoothed, sampled)
		if plain < 0.9 || smoothed > 0.3 || sampled > 0.3 {
			t.Fail()
		}
	}
}

func TestAmbientOcclusionDarkensCorners(t *testing.T) {
	grey := matte()
	grey.Color = [3]float64{0.3, 0.3, 0.3}
	scene, r := showing(objectOf(mesh.Plane(8), grey), placed(mesh.Box(2), mesh.Translate(0, 1, -1), grey)), newRenderer(t)
	scene.Sky.Model, scene.Sky.SunIntensity, scene.Occlusion.Radius = sky.Uniform, 0, 0.3
	scene.Camera = scarp.Camera{Eye: v3(0, 1.5, 2), FOV: 30}
	dark, points := must(r.Floats(scene, scarp.Shaded, 96, 96)), must(r.Floats(scene, scarp.Position, 96, 96))
	scene.Occlusion.Strength = 0
	for i, open := range must(r.Floats(scene, scarp.Shaded, 96, 96)).Pixels {
		p, share := points.Pixels[i], dark.Pixels[i][0]/open[0]
		if away := p[1] + p[2]; i%96 > 24 && i%96 < 72 && ((away < 0.02 && share > 0.85) || (away > 0.45 && share < 0.99)) {
			t.Fatalf("%v keeps %.2f of the sky's light", p, share)
		}
	}
}
