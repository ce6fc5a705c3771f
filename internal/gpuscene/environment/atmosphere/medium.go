package atmosphere

import "math"

// The Earth's atmosphere, with the dimensions in Hillaire 2020.
const (
	earthRadius = 6360.0
	thickness   = 100.0

	rayleighScaleHeight = 8.0 // of the air
	mieScaleHeight      = 1.2 // of the dust
	ozoneAltitude       = 25.0
	ozoneHalfWidth      = 15.0 // the layer's density falls linearly to 0 over this, on either side
)

// The dust's single-scattering albedo, and the g of its phase function.
const (
	mieAlbedo    = 0.92
	mieAsymmetry = 0.72
)

// The coefficients are for the sRGB primaries. Those of three single wavelengths would turn twilight purple.
var (
	rayleighScattering = RGB{X: 6.2e-3, Y: 13e-3, Z: 29.4e-3}   // per kilometre at sea level
	ozoneAbsorption    = RGB{X: 2.25e-3, Y: 1.7e-3, Z: 0.08e-3} // per kilometre at its densest
	mieSpectrum        = RGB{X: 0.9, Y: 1, Z: 1.17}             // relative to green, for an Ångström exponent of 1
)

// medium returns the scattering coefficients of air and dust at an altitude, and the total extinction.
func (a *Atmosphere) medium(altitude float64) (rayleigh, mie, extinction RGB) {
	rayleigh = rayleighScattering.Scale(math.Exp(-altitude / rayleighScaleHeight))
	mieExtinction := mieSpectrum.Scale(a.mieExtinction * math.Exp(-altitude/mieScaleHeight))
	ozone := ozoneAbsorption.Scale(max(1-math.Abs(altitude-ozoneAltitude)/ozoneHalfWidth, 0))
	return rayleigh, mieExtinction.Scale(mieAlbedo), rayleigh.Add(mieExtinction).Add(ozone)
}

func rayleighPhase(cosine float64) float64 { return 3 / (16 * math.Pi) * (1 + cosine*cosine) }

// miePhase is the phase function of Cornette and Shanks 1992.
func miePhase(cosine float64) float64 {
	const g = mieAsymmetry
	k := 1 + g*g - 2*g*cosine
	return 3 / (8 * math.Pi) * (1 - g*g) / (2 + g*g) * (1 + cosine*cosine) / (k * math.Sqrt(k))
}
