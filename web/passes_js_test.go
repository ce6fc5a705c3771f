package web

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// A red pane of glass over a white floor, under a point light, uses every kind of pass.
func TestShadowsAndBlendingOnBothPaths(t *testing.T) {
	device := gputest.Device(t)
	renderer, err := scarp.NewRenderer(device)
	must(t, err)
	defer renderer.Release()

	glass := material.New(nil)
	glass.Color, glass.Roughness, glass.Alpha.Mode, glass.Alpha.Opacity = [3]float64{1, 0, 0}, 1, material.AlphaBlend, 0.5
	scene, err := scarp.NewScene(nil, &scarp.Object{Mesh: mesh.Plane(8), Transform: mesh.Identity()},
		&scarp.Object{Mesh: mesh.Plane(1), Transform: mesh.Translate(0, 1, 0), Materials: []material.Material{glass}})
	must(t, err)
	scene.Camera = scarp.Camera{Eye: scarp.Vec3{Y: 5}, FOV: 40, Orthographic: true, Span: 4}
	scene.Sky.Intensity, scene.Sky.SunIntensity, scene.Shadows.Resolution, scene.Tessellation.Budget = 0, 0, 256, 100_000
	scene.Lights, scene.Render.BlendLayers = []scarp.Light{scarp.NewLight(scarp.PointLight, scarp.Vec3{X: -4, Y: 4})}, 2

	for _, scene.Render.Path = range []scarp.Path{scarp.Deferred, scarp.Forward} {
		picture, err := renderer.Floats(scene, scarp.Shaded, side, side)
		must(t, err)
		through, shadowed, beside := picture.At(16, 16), picture.At(26, 16), picture.At(26, 23)
		if through[0] < 1.5*through[1] || through[1] == 0 || math.Abs(float64(shadowed[1]/beside[1])-0.5) > 0.1 {
			t.Errorf("%s: %v through the glass, %v in its shadow and %v beside that", scene.Render.Path, through, shadowed, beside)
		}
	}
}
