package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
)

func TestEdgesAreSmoothed(t *testing.T) {
	// The picture has one straight edge between white and black: the border of a mesh, or a silhouette made by parallax.
	step := heightImage(256, func(u, _ float64) float64 { return math.Floor(2 * u) })
	relief := emissive(v3(1, 1, 1), 1)
	relief.Textures = &material.Set{Height: step, Emission: heightImage(256, func(u, _ float64) float64 { return min(math.Floor(2*u+0.04), 1) })}
	relief.Displace, relief.Relief, relief.Midlevel, relief.Parallax.Mode = false, 0.1, 1, material.ParallaxExact
	r := newRenderer(t)
	for name, object := range map[string]*scarp.Object{
		"mesh": objectAt(mesh.Plane(1), mesh.Translate(0.5, 0, 0), emissive(v3(1, 1, 1), 1)), "parallax": objectOf(mesh.Plane(1), relief),
	} {
		scene := unlitScene(object)
		scene.Sky.ToneMap, scene.Camera = sky.Linear, scarp.Camera{Eye: v3(2, 2, 0.3), FOV: 40, Orthographic: true, Span: 0.1}
		const size = 48
		roughness := func(antialias bool, samples int) (worst float64) {
			scene.Render.Antialias, scene.Render.Samples = antialias, samples
			picture := must(r.Image(scene, scarp.Shaded, size, size))
			var covered [size]float64 // white pixels per column, which a straight edge makes linear in x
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
