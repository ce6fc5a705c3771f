package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// bladesCover is the share of a card that blades leaves.
const bladesCover = 5.0 / 19

// blades returns a material that is cut into thin slanting stripes.
func blades() material.Material {
	img := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		if x, y := i%256, i/256; (x+y/7)%19 < 5 {
			img.SetNRGBA(x, y, color.NRGBA{60, 160, 40, 255})
		}
	}
	m := material.New(&material.Set{Albedo: img})
	m.Alpha.Mode, m.Cull, m.Variation = material.AlphaCutout, material.CullNone, 0
	return m
}

func TestCutoutsKeepTheirCoverage(t *testing.T) {
	const side = 240
	card, cutout, r := mesh.Plane(2), []material.Material{blades()}, newRenderer(t)
	// The cards fill the picture. The smallest are so many that they are clusters.
	for _, across := range []int{1, 8, 15, 60, 120} {
		var objects []*scarp.Object
		for i := range across * across {
			objects = append(objects, objectAt(card, mesh.Translate(float64(2*(i%across)+1-across), 0, float64(2*(i/across)+1-across)), cutout...))
		}
		scene := objectScene(objects...)
		scene.Camera = scarp.Camera{Eye: v3(0, 100*float64(across), 1e-3), FOV: 2 * math.Atan(0.01) * 180 / math.Pi}
		var pictures []*scarp.Floats
		for _, rasteriser := range []scarp.Rasteriser{scarp.ComputeRasteriser, scarp.HardwareRasteriser} {
			scene.Render.Rasteriser = rasteriser
			positions := must(r.Floats(scene, scarp.Position, side, side))
			covered := 0
			for _, p := range positions.Pixels {
				if !isSky(p) {
					covered++
				}
			}
			if share := float64(covered) / (side * side); math.Abs(share-bladesCover) > 0.015 || must(r.Stats()).Rasteriser != rasteriser {
				t.Errorf("cards of %d px, by the %s rasteriser: %.3f is covered", side/across, must(r.Stats()).Rasteriser, share)
			}
			pictures = append(pictures, positions)
		}
		differing := 0
		for i, p := range pictures[0].Pixels {
			if isSky(p) != isSky(pictures[1].Pixels[i]) {
				differing++
			}
		}
		if differing > side*side/100 {
			t.Errorf("cards of %d px: the rasterisers differ in %d pixels", side/across, differing)
		}
	}
}

func TestCutoutsCastTheirCoverage(t *testing.T) {
	r := newRenderer(t)
	for _, across := range []int{1, 100} { // the many are clusters
		card, side := mesh.Plane(2/float64(across)), float64(across)
		scene := objectScene(objectOf(mesh.Plane(20), matte()))
		for i, cutout := 0, []material.Material{blades()}; i < across*across; i++ {
			scene.Objects = append(scene.Objects, objectAt(card, mesh.Translate((2*float64(i%across)+1)/side-1, 3, (2*float64(i/across)+1)/side-1), cutout...))
		}
		scene.Sun.Elevation, scene.Camera = 90, scarp.Camera{Eye: v3(0, 2, 1e-3), FOV: 40}
		lit := 0.0
		for _, fraction := range measureLightVisibility(r, scene, 64, 64).fractions {
			lit += fraction / (64 * 64)
		}
		if math.Abs(1-lit-bladesCover) > 0.04 {
			t.Errorf("%d cards across let %.3f of the light through", across, lit)
		}
	}
}
