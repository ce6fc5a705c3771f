package bench

import (
	"image"
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/tool/bench/workload"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var tiny = Options{Width: 64, Height: 36, Frames: 2}

func functionFlight(m material.Material, height func(x, z float64) float64) Flight {
	return must(workload.TerrainFlight(must(terrain.FromFunc(33, 29, 2, height)), m,
		workload.Pose{X: -5, Y: 25, Z: 25, Bearing: 10, Dip: 40}, workload.Pose{X: 5, Y: 25, Z: 20, Bearing: -10, Dip: 40}))
}

// raised lifts a surface by 0.25 m everywhere.
func raised() material.Material {
	white := image.NewGray(image.Rect(0, 0, 1, 1))
	white.Pix[0] = 255
	m := material.New(&material.Set{Height: white})
	m.Relief, m.Midlevel = 0.5, 0.5
	return m
}

func TestOraclesGiveKnownDistances(t *testing.T) {
	slope := func(x, _ float64) float64 { return 0.75 * x }
	bowl := func(x, z float64) float64 { return (x*x + z*z) / 20 } // Catmull-Rom is exact for a quadratic
	for name, c := range map[string]struct {
		flight Flight
		point  vec.V3
		want   float64
	}{
		"over a slope":        {functionFlight(material.New(nil), slope), vec.V3{X: 4, Y: 4, Z: 1}, 0.8},
		"under raised relief": {functionFlight(raised(), slope), vec.V3{X: 4, Y: 2, Z: 1}, 1.05},
		"between samples":     {functionFlight(material.New(nil), bowl), vec.V3{X: 5 - 0.1*0.5, Y: 1.25 + 0.1}, 0.1 * math.Hypot(0.5, 1)},
		"off a second sphere": {must(workload.InstancesFlight(mesh.Sphere(0.3), raised(), 2)), vec.V3{X: 1.5 + 0.2, Y: 0.4, Z: -0.4}, 0.05},
	} {
		if got := must(NewTrial(c.flight, tiny)).oracle.distance(c.point, 0); math.Abs(got-c.want) > 0.005*c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestErrorIsThe99thPercentileInPixels(t *testing.T) {
	trial := must(NewTrial(functionFlight(material.New(nil), func(_, _ float64) float64 { return 0 }), tiny))
	camera := trial.Camera(0)
	var samples []Sample
	for i := range 200 { // straight below the eye, and 0.01, 0.02 ... 2 pixels above the ground
		px := float64(i*77%200+1) / 100
		samples = append(samples, trial.Sample(camera, vec.V3{Y: -camera.Eye.Y / (1 + px*2*math.Tan(vec.Radians(25))/36)}))
	}
	if got := trial.Error(samples); math.Abs(got-1.98) > 1e-6 {
		t.Errorf("the error is %v", got)
	}
	if trial.Within(samples, 1.975) || !trial.Within(samples, 1.985) {
		t.Error("Within disagrees")
	}
}
