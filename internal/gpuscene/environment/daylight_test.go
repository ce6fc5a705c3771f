package environment

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

func TestDayAndNight(t *testing.T) {
	p, s := newEvaluator(t, nil), sky.DefaultSettings()
	all := fibonacciSphere(3000)
	for _, elevation := range []float64{90, 45, 15, 2, 0, -3, -8, -20, -90} {
		v := View{ToSun: vec.Bearing(70, elevation)}
		// The panorama that the baker samples, the spherical harmonics and the background must all give the same irradiance.
		var gathered, seen rgb
		facing := vec.Bearing(100, 40)
		for i, q := range p.evaluate(s, v, probesToward(all, 0)...) {
			if c := q.background.rgb(); !(min(c.X, c.Y, c.Z) > 0 && c.Len() < 1000) {
				t.Fatalf("sun at %g: the sky toward %.2f is %v", elevation, all[i], c)
			}
			if fraction := 4 * max(all[i].Dot(facing), 0) / float64(len(all)); all[i].Sub(v.ToSun).Len() > 0.02 {
				gathered, seen = gathered.Add(q.radiance.rgb().Scale(fraction)), seen.Add(q.background.rgb().Scale(fraction))
			}
		}
		results := p.evaluate(s, v, probesToward([]vec.V3{facing, up, vec.Bearing(70, 1), vec.Bearing(250, 1), vec.Bearing(250, 50)}, 0)...)
		if got := results[0].irradiance.rgb(); !within(got, gathered, 0.06) || !within(seen, gathered, 0.06) {
			t.Errorf("sun at %g: a surface gets %.3f, rays gather %.3f and the eye sees %.3f", elevation, got, gathered, seen)
		}
		_, sun := p.Sun()
		white := atmosphere.Luminance(results[1].irradiance.rgb().Add(sun.Scale(v.ToSun.Y / math.Pi)))
		sunward, opposite, high := results[2].background.rgb(), results[3].background.rgb(), results[4].background.rgb()
		switch {
		case high.Z < 1.3*high.X:
			t.Errorf("sun at %g: the sky is not blue but %.3f", elevation, high)
		case white > 1.3 || white < 0.01 || elevation >= 45 && white < 0.7 || elevation >= -3 && white < 0.1:
			t.Errorf("sun at %g: white ground has %.3f", elevation, white)
		case elevation < 0 && sun != rgb{}, elevation == 2 && sun.X < 3*sun.Z, elevation >= 45 && sun.X > 1.25*sun.Z:
			t.Errorf("sun at %g: its light is %.3f", elevation, sun)
		case elevation <= 2 && elevation >= -8 && (sunward.X < 2*sunward.Z || sunward.X < 3*opposite.X):
			t.Errorf("sun at %g: the horizon is %.3f below it and %.3f opposite", elevation, sunward, opposite)
		}
	}
}

func BenchmarkUpdate(b *testing.B) {
	gradient := func(d vec.V3) rgb { return atmosphere.Gray(1 + d.Y) }
	for _, c := range []struct {
		name  string
		image *sky.Image
	}{{"camera", nil}, {"elevation", nil}, {"turbidity", nil}, {"1k", imageOf(b, 1024, 512, gradient)}, {"4k", imageOf(b, 4096, 2048, gradient)}} {
		b.Run(c.name, func(b *testing.B) {
			e, s := New(gputest.Scope(b), c.image), sky.DefaultSettings()
			s.Image = c.image
			for b.Loop() {
				if c.name == "turbidity" {
					e.atmosphere = cachedAtmosphere{}
				}
				if c.name != "camera" {
					e.light = cache.Memo[lightInputs]{}
				}
				commands := gputest.Device(b).Begin()
				e.Update(commands, s, View{ToSun: vec.Bearing(0, 30)})
				if err := commands.Submit(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
