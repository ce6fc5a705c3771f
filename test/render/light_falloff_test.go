package render_test

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/mesh"
)

func TestLightsFallOffWithDistanceAndAngle(t *testing.T) {
	scene, r := objectScene(objectOf(mesh.Plane(20), matte())), newRenderer(t)
	scene.Sky.Intensity, scene.Sky.SunIntensity = 0, 0
	scene.Camera = scarp.Camera{Eye: v3(0, 6, 0), FOV: 60}
	for _, kind := range []scarp.LightKind{scarp.PointLight, scarp.SpotLight, scarp.DirectionalLight} {
		light := scarp.NewLight(kind, v3(0, 2, 0))
		light.Intensity, light.Color, light.Angle = 2, [3]float64{1, 0.5, 0}, 40
		scene.Lights = []scarp.Light{light}
		points, radiance := must(r.Floats(scene, scarp.Position, 33, 33)), must(r.Floats(scene, scarp.Shaded, 33, 33))
		for i, p := range points.Pixels {
			distance := light.Position.Sub(vecOf(p)).Len()
			want, angle := 2*(2/distance)/(distance*distance)/math.Pi, math.Acos(2/distance)*180/math.Pi
			switch {
			case kind == scarp.DirectionalLight:
				want = 2 / math.Pi
			case kind == scarp.SpotLight && angle > 40:
				want = 0
			case kind == scarp.SpotLight && angle > 30:
				continue
			}
			if got := vecOf(radiance.Pixels[i]); !near(got, v3(want, want/2, 0), 0.04*want+1e-6) {
				t.Fatalf("%s: %v has the radiance %.4f, not %.4f", kind, p, got, want)
			}
		}
	}
}
