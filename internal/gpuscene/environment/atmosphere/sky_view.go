package atmosphere

import "math"

// The sky is seen from this altitude wherever the camera is, since a scene is small compared with the atmosphere.
const observerAltitude = 1.5

var observer = levelAt(observerAltitude)

// Sunlight returns the irradiance on a surface that faces the sun, which is at an elevation in radians.
func (a *Atmosphere) Sunlight(elevation float64) RGB {
	return a.sunlightAt(observer, math.Sin(elevation))
}

// SkyRadiance fills a row with the sky's radiance at all azimuths, at an elevation of 0 or more.
// The sun's azimuth is in the middle of the row, whose length must be even. Angles are in radians.
func (a *Atmosphere) SkyRadiance(row []RGB, elevation, sunElevation float64) {
	const azimuths, segments = 17, 40
	mu, horizontal := math.Sincos(elevation)
	sunMu, sunHorizontal := math.Sincos(sunElevation)
	// The azimuth is measured from the sun's, in half turns.
	cosineToSun := func(azimuth float64) float64 { return mu*sunMu + horizontal*sunHorizontal*math.Cos(math.Pi*azimuth) }

	// Apart from the phase functions, the light changes slowly with the azimuth. So it is integrated at a few, and interpolated.
	var rayleigh, mie, multiple [azimuths]RGB
	r := a.march(observer, mu, segments)
	for i := range azimuths {
		cosine := cosineToSun(float64(i) / (azimuths - 1))
		for _, s := range r.segments {
			localSunMu := (observer.radius*sunMu + s.distance*cosine) / s.radius
			sunlight := a.sunlightAt(s.level, localSunMu)
			rayleigh[i], mie[i] = rayleigh[i].Add(Mul(s.rayleigh, sunlight)), mie[i].Add(Mul(s.mie, sunlight))
			multiple[i] = multiple[i].Add(Mul(s.rayleigh.Add(s.mie), a.multipleScatteringAt(s.level, localSunMu)))
		}
	}
	half := len(row) / 2
	for x := range half {
		azimuth := (float64(x) + 0.5) / float64(half)
		cosine := cosineToSun(azimuth)
		i, t := locate(azimuth, azimuths)
		radiance := Mix(multiple[i], multiple[i+1], t).
			Add(Mix(rayleigh[i], rayleigh[i+1], t).Scale(rayleighPhase(cosine))).
			Add(Mix(mie[i], mie[i+1], t).Scale(miePhase(cosine)))
		row[half+x], row[half-1-x] = radiance, radiance
	}
}
