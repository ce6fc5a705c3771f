package atmosphere

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp/internal/vec"
)

// Straight up, each layer's optical depth has a closed form.
func TestSunlightOverhead(t *testing.T) {
	const turbidity, altitude = 3, observerAltitude
	column := rayleighScattering.Y * rayleighScaleHeight
	depth := column*math.Exp(-altitude/rayleighScaleHeight) + (turbidity-1)*column*math.Exp(-altitude/mieScaleHeight) + ozoneAbsorption.Y*ozoneHalfWidth
	if got := -math.Log(New(turbidity, Gray(0.2)).Sunlight(math.Pi / 2).Y); math.Abs(got/depth-1) > 0.02 {
		t.Errorf("the optical depth is %.4f, not %.4f", got, depth)
	}
}

// skylight returns the irradiance on level ground, for a sun at an elevation in degrees.
func skylight(a *Atmosphere, sun float64) (sum RGB) {
	const rings = 24
	row := make([]RGB, 32)
	for i := range rings {
		a.SkyRadiance(row, math.Asin(math.Sqrt((float64(i)+0.5)/rings)), vec.Radians(sun))
		for _, c := range row {
			sum = sum.Add(c.Scale(math.Pi / float64(rings*len(row))))
		}
	}
	return sum
}

// Over black ground, clean air that absorbs nothing lets 1 / (1 + depth / 2 cos) of the light through, by the two-stream
// solution. Blue is nearly such a case, and single scattering alone gives a fifth too little skylight.
func TestMultipleScatteringConservesEnergy(t *testing.T) {
	a := New(1, RGB{})
	for _, elevation := range []float64{30, 60} {
		sine := math.Sin(vec.Radians(elevation))
		depth := rayleighScattering.Z * rayleighScaleHeight * math.Exp(-observerAltitude/rayleighScaleHeight)
		want := sine * (1/(1+depth/(2*sine)) - math.Exp(-depth/sine))
		if got := skylight(a, elevation).Z; math.Abs(got/want-1) > 0.1 {
			t.Errorf("at %g degrees the sky gives %.4f, not %.4f", elevation, got, want)
		}
	}
}

// Civil twilight ends at about 3 lux, of the sun's 130,000.
func TestTwilightFadesAsMeasured(t *testing.T) {
	a, before := New(1.4, Gray(0.15)), math.Inf(1)
	for elevation := 4.0; elevation >= -12; elevation-- {
		lux := 130_000 * Luminance(skylight(a, elevation))
		if !(lux > 0 && lux < before) || elevation == -6 && (lux < 1.5 || lux > 10) {
			t.Errorf("at %g degrees there are %.3g lux, after %.3g", elevation, lux, before)
		}
		before = lux
	}
}
