package environment

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

// transmittance returns the fraction of a surface's radiance that reaches the eye.
func (p *evaluator) transmittance(s sky.Settings, v View, position vec.V3) rgb {
	results := p.evaluate(s, v, probe{position: pad(position), albedo: texel{1, 1, 1}}, probe{position: pad(position)})
	return results[0].throughAir.rgb().Sub(results[1].throughAir.rgb())
}

func TestHaze(t *testing.T) {
	p, s := newEvaluator(t, nil), sky.DefaultSettings()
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
		if q := p.evaluate(s, v, probe{position: pad(vec.V3{X: 1e7})})[0]; !within(q.throughAir.rgb(), q.background.rgb(), 0.01) {
			t.Errorf("the farthest land is %.3f, and the sky beside it %.3f", q.throughAir.rgb(), q.background.rgb())
		}
	}
}

func TestFogMatchesItsIntegral(t *testing.T) {
	p, s := newEvaluator(t, nil), furnace()
	for _, height := range []float64{0, 40} {
		s.Fog = sky.Fog{Density: 0.004, Color: [3]float64{1, 1, 1}, Level: 30, Height: height}
		for _, ends := range [][2]float64{{110, 110}, {110, 300}, {300, 90}, {170, 170}, {170, 170.01}, {9000, 120}} {
			v, path := View{ToSun: up, Eye: vec.V3{Y: ends[0]}, MinAltitude: 100, MaxAltitude: 900, Diagonal: 5000}, vec.V3{X: 300, Y: ends[1] - ends[0]}
			depth := s.Fog.Density * path.Len()
			if height > 0 {
				mean := 0.0
				for i := range 4000 {
					mean += min(math.Exp(-(ends[0]+path.Y*(float64(i)+0.5)/4000-130)/height), 1) / 4000
				}
				depth *= mean
			}
			if got := p.transmittance(s, v, path).Y; math.Abs(got-math.Exp(-depth)) > 0.002 {
				t.Errorf("fog %g high, between %v: %.4f gets through, not %.4f", height, ends, got, math.Exp(-depth))
			}
		}
	}
	s.Visibility = 500
	if q := p.evaluate(s, View{ToSun: up}, probe{albedo: texel{1, 1, 1}, position: pad(vec.V3{X: 100})})[0]; !within(q.throughAir.rgb(), atmosphere.Gray(1), 0.003) {
		t.Errorf("haze and white fog turn a furnace into %.3f", q.throughAir.rgb())
	}
	s.Background, s.BackgroundColor = sky.ShowColor, [3]float64{0.25, 0.5, 2}
	if q := p.evaluate(s, View{ToSun: up}, probesToward([]vec.V3{up}, 0)...)[0]; q.background.value != (texel{0.25, 0.5, 2}) || !within(q.irradiance.rgb(), atmosphere.Gray(1), 0.003) {
		t.Errorf("a plain background shows as %v, and lights with %v", q.background.value, q.irradiance.value)
	}
}

func TestExtremeAirStaysFinite(t *testing.T) {
	p, s := newEvaluator(t, nil), sky.DefaultSettings()
	s.Turbidity, s.Ground = 10, [3]float64{1, 1, 1}
	probes := probesToward(append(fibonacciSphere(8), up, up.Scale(-1), vec.V3{X: 1}), 0)
	probes = append(probes, probe{normal: up.Float32(), view: pad(up), position: pad(vec.V3{Y: -1e9})})
	for _, s.Visibility = range []float64{0.001, 1e12} {
		for _, s.Fog = range []sky.Fog{{}, {Density: 1000, Height: 1e-9, Level: -1e6}, {Density: 1e-9, Height: 1e6, Level: 1e6}} {
			for _, altitude := range []float64{-1e9, 0, 1e9} {
				for _, q := range p.evaluate(s, View{ToSun: up, Eye: vec.V3{Y: altitude}}, probes...) {
					if !(q.throughAir.rgb().Add(q.background.rgb()).Add(q.direct.rgb()).Add(q.ambient.rgb()).Len() < 65504) {
						t.Fatalf("visibility %g, fog %v, altitude %g: %+v", s.Visibility, s.Fog, altitude, q)
					}
				}
			}
		}
	}
}
