package environment

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/testutil/layouttest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

func TestLayoutMatchesWGSL(t *testing.T) {
	layouttest.Check[constants](t, layouttest.Of(t, "gpuscene/environment/sky", "Environment"))
}

var up = vec.V3{Y: 1}

func furnace() sky.Settings {
	s := sky.DefaultSettings()
	s.Model, s.SunIntensity = sky.Uniform, 0
	return s
}

// within reports whether every channel is within a share of what it should be.
func within(got, want rgb, share float64) bool {
	return math.Abs(got.X-want.X) <= share*want.X && math.Abs(got.Y-want.Y) <= share*want.Y && math.Abs(got.Z-want.Z) <= share*want.Z
}

// Image-based light passes a furnace by its construction. Direct lights from all sides test the table behind it.
func TestDirectLightsSumToTheFurnace(t *testing.T) {
	const rings, spokes = 96, 48
	p, worst := newProber(t, nil), 0.0
	for _, roughness := range []float32{0.12, 0.3, 0.55, 0.8, 1} {
		for _, elevation := range []float64{89, 45, 12} {
			view, mirror := vec.Bearing(0, elevation), vec.Bearing(180, elevation)
			side := vec.V3{X: 1}
			surfaces := []probe{{albedo: texel{1, 1, 1}}, {albedo: texel{1, 1, 1}, metallic: 1}, {albedo: texel{1, 0.7, 0.2}, metallic: 0.6}}
			var probes []probe
			var weights []float64
			for i := range rings * spokes { // in rings about the mirror direction, crowded near it
				root := (float64(i/spokes) + 0.5) / rings
				sin, cos := math.Sincos(math.Pi * root * root * root)
				a, b := math.Sincos(math.Pi * ((float64(i%spokes)+0.5)/spokes - 0.5))
				light := mirror.Scale(cos).Add(side.Scale(sin * b)).Add(mirror.Cross(side).Scale(sin * a))
				weights = append(weights, sin*3*math.Pi*root*root/rings*2*math.Pi/spokes)
				for _, q := range surfaces {
					q.normal, q.roughness, q.view, q.position = up.Float32(), roughness, pad(view), pad(light)
					probes = append(probes, q)
				}
			}
			answers, sums := p.ask(furnace(), View{ToSun: up}, probes...), make([]rgb, len(surfaces))
			for i, q := range answers {
				sums[i%len(sums)] = sums[i%len(sums)].Add(q.direct.rgb().Scale(weights[i/len(sums)]))
			}
			for i, sum := range sums {
				ambient := answers[i].ambient.rgb()
				worst = max(worst, math.Abs(sum.X-1))
				if !within(sum, ambient, 0.015) || math.Abs(ambient.X-1) > 0.003 {
					t.Errorf("surface %d, roughness %g, seen from %g degrees: lights give %.3f and the furnace %.3f", i, roughness, elevation, sum, ambient)
				}
			}
		}
	}
	t.Logf("white under direct lights is within %.2f%% of 1", 100*worst)
}

func TestReflectanceHeadOn(t *testing.T) {
	q := probe{normal: up.Float32(), view: pad(up), position: pad(up)}
	gold := q
	gold.albedo, gold.metallic = texel{1, 0.77, 0.34}, 1
	answers := newProber(t, nil).ask(furnace(), View{ToSun: up}, q, gold)
	if black, metal := answers[0].ambient.rgb(), answers[1].ambient.rgb(); !within(black, atmosphere.Gray(0.04), 0.01) || !within(metal, rgbOf(gold.albedo), 0.01) {
		t.Errorf("a black mirror shows %.4f and a golden one %.4f", black, metal)
	}
}

func TestToneMaps(t *testing.T) {
	p, s := newProber(t, nil), furnace()
	toned := func(colors ...texel) (out []rgb) {
		probes := make([]probe, len(colors))
		for i, c := range colors {
			probes[i].albedo = c
		}
		for _, q := range p.ask(s, View{ToSun: up}, probes...) {
			out = append(out, q.toned.rgb())
		}
		return out
	}
	grays := []texel{{}}
	for stops := -7.0; stops <= 17; stops += 0.25 {
		grays = append(grays, atmosphere.Gray(math.Exp2(stops)).Float32())
	}
	for _, s.ToneMap = range toneMaps {
		ramp := toned(grays...)
		for i, c := range ramp[1:] {
			if !(c.Y >= ramp[i].Y) || !within(c, atmosphere.Gray(c.Y), 0.01) {
				t.Errorf("%s: grey %g gives %.4f, after %.4f", s.ToneMap, grays[i+1][0], c, ramp[i])
			}
		}
		if black, white := ramp[0].Y, ramp[len(ramp)-1].Y; black > 1e-4 || white < 0.996 {
			t.Errorf("%s spans %g to %g", s.ToneMap, black, white)
		}
	}
	// Neutral shows a lit dielectric's base colour, and its peak of 2 as 1 - 0.24² / (1.96 - 0.52).
	s.ToneMap, s.Exposure = sky.Neutral, 1
	if got := toned(texel{0.37, 0.17, 0.07}, texel{1, 1, 1}); !within(got[0], rgb{X: 0.7, Y: 0.3, Z: 0.1}, 1e-4) || !within(got[1], atmosphere.Gray(0.96), 1e-4) {
		t.Errorf("neutral gives %.4f", got)
	}
	// AgX shows middle grey at half of the encoded range, and bleaches even a pure red.
	s.ToneMap, s.Exposure = sky.AgX, 0
	if got := toned(texel{0.18, 0.18, 0.18}, texel{100, 0, 0}); math.Abs(math.Pow(got[0].Y, 1/2.2)-0.5) > 0.01 || got[1].Y < 0.5 {
		t.Errorf("AgX gives %.4f", got)
	}
}
