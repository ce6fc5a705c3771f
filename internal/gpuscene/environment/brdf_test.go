package environment

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

var up = vec.V3{Y: 1}

// furnace returns a white furnace: a radiance of 1 from all directions.
func furnace() sky.Settings {
	s := sky.DefaultSettings()
	s.Model, s.SunIntensity = sky.Uniform, 0
	return s
}

// within reports whether every channel is within a fraction of its expected value.
func within(got, want rgb, fraction float64) bool {
	return math.Abs(got.X-want.X) <= fraction*want.X && math.Abs(got.Y-want.Y) <= fraction*want.Y && math.Abs(got.Z-want.Z) <= fraction*want.Z
}

// Image-based lighting passes the furnace test by construction. A sum of direct lights from all sides also tests the DFG table.
func TestDirectLightsSumToTheFurnace(t *testing.T) {
	const rings, spokes = 96, 48
	p, worst := newEvaluator(t, nil), 0.0
	for _, roughness := range []float32{0.12, 0.3, 0.55, 0.8, 1} {
		for _, elevation := range []float64{89, 45, 12} {
			view, mirror := vec.Bearing(0, elevation), vec.Bearing(180, elevation)
			side := vec.V3{X: 1}
			surfaces := []probe{{albedo: texel{1, 1, 1}}, {albedo: texel{1, 1, 1}, metallic: 1}, {albedo: texel{1, 0.7, 0.2}, metallic: 0.6}}
			var probes []probe
			var weights []float64
			for i := range rings * spokes { // in rings about the mirror direction, which are denser near it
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
			results, sums := p.evaluate(furnace(), View{ToSun: up}, probes...), make([]rgb, len(surfaces))
			for i, q := range results {
				sums[i%len(sums)] = sums[i%len(sums)].Add(q.direct.rgb().Scale(weights[i/len(sums)]))
			}
			for i, sum := range sums {
				ambient := results[i].ambient.rgb()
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
	results := newEvaluator(t, nil).evaluate(furnace(), View{ToSun: up}, q, gold)
	if black, metal := results[0].ambient.rgb(), results[1].ambient.rgb(); !within(black, atmosphere.Gray(0.04), 0.01) || !within(metal, vec.Of(gold.albedo), 0.01) {
		t.Errorf("a black mirror shows %.4f and a golden one %.4f", black, metal)
	}
}
