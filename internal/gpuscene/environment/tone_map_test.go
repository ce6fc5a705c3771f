package environment

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/sky"
)

func TestToneMaps(t *testing.T) {
	p, s := newEvaluator(t, nil), furnace()
	toneMapped := func(colors ...texel) (out []rgb) {
		probes := make([]probe, len(colors))
		for i, c := range colors {
			probes[i].albedo = c
		}
		for _, q := range p.evaluate(s, View{ToSun: up}, probes...) {
			out = append(out, q.toneMapped.rgb())
		}
		return out
	}
	grays := []texel{{}}
	for stops := -7.0; stops <= 17; stops += 0.25 {
		grays = append(grays, atmosphere.Gray(math.Exp2(stops)).Float32())
	}
	for _, s.ToneMap = range toneMaps {
		ramp := toneMapped(grays...)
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
	if got := toneMapped(texel{0.37, 0.17, 0.07}, texel{1, 1, 1}); !within(got[0], rgb{X: 0.7, Y: 0.3, Z: 0.1}, 1e-4) || !within(got[1], atmosphere.Gray(0.96), 1e-4) {
		t.Errorf("neutral gives %.4f", got)
	}
	// AgX shows middle grey at half of the encoded range, and desaturates even a pure red.
	s.ToneMap, s.Exposure = sky.AgX, 0
	if got := toneMapped(texel{0.18, 0.18, 0.18}, texel{100, 0, 0}); math.Abs(math.Pow(got[0].Y, 1/2.2)-0.5) > 0.01 || got[1].Y < 0.5 {
		t.Errorf("AgX gives %.4f", got)
	}
}
