package render_test

import (
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
)

func TestAmbientOcclusionDarkensCorners(t *testing.T) {
	grey := matte()
	grey.Color = [3]float64{0.3, 0.3, 0.3}
	scene, r := objectScene(objectOf(mesh.Plane(8), grey), objectAt(mesh.Box(2), mesh.Translate(0, 1, -1), grey)), newRenderer(t)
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
