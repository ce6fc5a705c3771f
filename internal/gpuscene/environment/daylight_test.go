package environment

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

func TestDayAndNight(t *testing.T) {
	p, s := newProber(t, nil), sky.DefaultSettings()
	all := sphere(3000)
	for _, elevation := range []float64{90, 45, 15, 2, 0, -3, -8, -20, -90} {
		v := View{ToSun: vec.Bearing(70, elevation)}
		// What the baker gathers, what surfaces get and what is seen must be one sky.
		var gathered, seen rgb
		facing := vec.Bearing(100, 40)
		for i, q := range p.ask(s, v, looking(all, 0)...) {
			if c := q.behind.rgb(); !(min(c.X, c.Y, c.Z) > 0 && c.Len() < 1000) {
				t.Fatalf("sun at %g: the sky toward %.2f is %v", elevation, all[i], c)
			}
			if share := 4 * max(all[i].Dot(facing), 0) / float64(len(all)); all[i].Sub(v.ToSun).Len() > 0.02 {
				gathered, seen = gathered.Add(q.radiance.rgb().Scale(share)), seen.Add(q.behind.rgb().Scale(share))
			}
		}
		answers := p.ask(s, v, looking([]vec.V3{facing, up, vec.Bearing(70, 1), vec.Bearing(250, 1), vec.Bearing(250, 50)}, 0)...)
		if got := answers[0].irradiance.rgb(); !within(got, gathered, 0.06) || !within(seen, gathered, 0.06) {
			t.Errorf("sun at %g: a surface gets %.3f, rays gather %.3f and the eye sees %.3f", elevation, got, gathered, seen)
		}
		_, sun := p.Sun()
		white := atmosphere.Luminance(answers[1].irradiance.rgb().Add(sun.Scale(v.ToSun.Y / math.Pi)))
		sunward, opposite, high := answers[2].behind.rgb(), answers[3].behind.rgb(), answers[4].behind.rgb()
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

// transmittance returns the share of a surface's radiance that reaches the eye.
func (p *prober) transmittance(s sky.Settings, v View, position vec.V3) rgb {
	answers := p.ask(s, v, probe{position: pad(position), albedo: texel{1, 1, 1}}, probe{position: pad(position)})
	return answers[0].aired.rgb().Sub(answers[1].aired.rgb())
}

func TestHaze(t *testing.T) {
	p, s := newProber(t, nil), sky.DefaultSettings()
	v := View{ToSun: vec.Bearing(200, 30), Eye: vec.V3{Y: 500}, MinAltitude: 500, MaxAltitude: 2500, Diagonal: 20_000}
	for _, s.Visibility = range []float64{1e6, 2000, 150_000} {
		if got := p.transmittance(s, v, vec.V3{X: s.Visibility}); math.Abs(got.Y/0.02-1) > 0.02 || got.Z >= got.X {
			t.Errorf("at the visibility of %g m, %.4f gets through", s.Visibility, got)
		}
	}
	if level, rising := p.transmittance(s, v, vec.V3{X: 20_000}), p.transmittance(s, v, vec.V3{X: 16_000, Y: 12_000}); rising.Y < 1.2*level.Y {
		t.Errorf("haze does not thin with height: %.3f and %.3f", level, rising)
	}
	for _, s.Visibility = range []float64{150_000, 2000} {
		if q := p.ask(s, v, probe{position: pad(vec.V3{X: 1e7})})[0]; !within(q.aired.rgb(), q.behind.rgb(), 0.01) {
			t.Errorf("the farthest land is %.3f, and the sky beside it %.3f", q.aired.rgb(), q.behind.rgb())
		}
	}
}

func TestFogMatchesItsIntegral(t *testing.T) {
	p, s := newProber(t, nil), furnace()
	for _, height := range []float64{0, 40} {
		s.Fog = sky.Fog{Density: 0.004, Color: [3]float64{1, 1, 1}, Level: 30, Height: height}
		for _, ends := range [][2]float64{{110, 110}, {110, 300}, {300, 90}, {170, 170}, {170, 170.01}, {9000, 120}} {
			v, way := View{ToSun: up, Eye: vec.V3{Y: ends[0]}, MinAltitude: 100, MaxAltitude: 900, Diagonal: 5000}, vec.V3{X: 300, Y: ends[1] - ends[0]}
			depth := s.Fog.Density * way.Len()
			if height > 0 {
				mean := 0.0
				for i := range 4000 {
					mean += min(math.Exp(-(ends[0]+way.Y*(float64(i)+0.5)/4000-130)/height), 1) / 4000
				}
				depth *= mean
			}
			if got := p.transmittance(s, v, way).Y; math.Abs(got-math.Exp(-depth)) > 0.002 {
				t.Errorf("fog %g high, between %v: %.4f gets through, not %.4f", height, ends, got, math.Exp(-depth))
			}
		}
	}
	s.Visibility = 500
	if q := p.ask(s, View{ToSun: up}, probe{albedo: texel{1, 1, 1}, position: pad(vec.V3{X: 100})})[0]; !within(q.aired.rgb(), atmosphere.Gray(1), 0.003) {
		t.Errorf("haze and white fog turn a furnace into %.3f", q.aired.rgb())
	}
	s.Background, s.BackgroundColor = sky.ShowColor, [3]float64{0.25, 0.5, 2}
	if q := p.ask(s, View{ToSun: up}, looking([]vec.V3{up}, 0)...)[0]; q.behind.value != (texel{0.25, 0.5, 2}) || !within(q.irradiance.rgb(), atmosphere.Gray(1), 0.003) {
		t.Errorf("a plain background shows as %v, and lights with %v", q.behind.value, q.irradiance.value)
	}
}

func TestExtremeAirStaysFinite(t *testing.T) {
	p, s := newProber(t, nil), sky.DefaultSettings()
	s.Turbidity, s.Ground = 10, [3]float64{1, 1, 1}
	probes := looking(append(sphere(8), up, up.Scale(-1), vec.V3{X: 1}), 0)
	probes = append(probes, probe{normal: up.Float32(), view: pad(up), position: pad(vec.V3{Y: -1e9})})
	for _, s.Visibility = range []float64{0.001, 1e12} {
		for _, s.Fog = range []sky.Fog{{}, {Density: 1000, Height: 1e-9, Level: -1e6}, {Density: 1e-9, Height: 1e6, Level: 1e6}} {
			for _, altitude := range []float64{-1e9, 0, 1e9} {
				for _, q := range p.ask(s, View{ToSun: up, Eye: vec.V3{Y: altitude}}, probes...) {
					if !(q.aired.rgb().Add(q.behind.rgb()).Add(q.direct.rgb()).Add(q.ambient.rgb()).Len() < 65504) {
						t.Fatalf("visibility %g, fog %v, altitude %g: %+v", s.Visibility, s.Fog, altitude, q)
					}
				}
			}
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
					e.air = nil
				}
				e.filled = e.filled && c.name == "camera"
				commands := gputest.Device(b).Begin()
				e.Update(commands, s, View{ToSun: vec.Bearing(0, 30)})
				if err := commands.Submit(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
