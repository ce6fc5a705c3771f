package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
)

func TestLightComesThroughALeaf(t *testing.T) {
	leaf := objectOf(mesh.Plane(2), matte())
	m := &leaf.Materials[0]
	m.Color, m.Cull, m.Translucency = [3]float64{0.1, 0.4, 0.05}, material.CullNone, 0.6
	scene, r := objectScene(leaf, objectAt(mesh.Box(0.3), mesh.Translate(0.7, 0.5, 0), matte())), newRenderer(t)
	scene.Sky.Model, scene.Sun.Elevation = sky.Uniform, 90
	sun, up, down := scene.Sky.SunIntensity, v3(0.01, 1, 0), v3(0.01, -1, 0)
	// seen returns the green radiance less the red, which leaves out the specular reflection.
	seen := func(x float64, from scarp.Vec3) float64 {
		scene.Camera = telephoto(v3(x, 0, 0), from)
		p := centerPixel(r, scene, scarp.Shaded)
		return p.Y - p.X
	}
	for _, scene.Render.Path = range []scarp.Path{scarp.Deferred, scarp.Forward} {
		scene.Sky.Intensity, scene.Sky.SunIntensity = 0, sun
		front := seen(0, up)
		for name, c := range map[string]struct{ got, want float64 }{
			"toward the sun": {seen(0, down), 0.6 * 1.5},
			"at 60 degrees":  {seen(0, v3(0, -1, math.Sqrt(3))), 0.6 * (0.75 + 0.75/16)},
			"in a shadow":    {seen(0.7, down), 0},
		} {
			if !(math.Abs(c.got/front-c.want) < 0.03) {
				t.Errorf("%s, %s: the back is %.3f times as bright as the front, not %.3f", scene.Render.Path, name, c.got/front, c.want)
			}
		}
		scene.Sky.Intensity, scene.Sky.SunIntensity = 1, 0
		if got, want := seen(-0.5, up), 0.3*1.6; math.Abs(got/want-1) > 0.06 { // the specular lobe takes a little
			t.Errorf("%s: under a uniform sky the leaf gives %.3f, not %.3f", scene.Render.Path, got, want)
		}
	}
	m.Color = [3]float64{1, 1, 1}
	if p := centerPixel(r, scene, scarp.Shaded); !near(p, v3(1, 1, 1), 0.04) {
		t.Errorf("a white leaf in a white furnace gives %.3f", p)
	}
}
