package atmosphere

import "math"

// observer is where the sky is seen from, whatever the camera does: a scene is small beside the atmosphere.
var observer = placeAt(1.5)

// Sunlight returns the irradiance on a surface that faces the sun, at an elevation in radians.
func (a *Atmosphere) Sunlight(elevation float64) RGB {
	return a.sunlight(observer, math.Sin(elevation))
}

// Ring fills a row with the sky's radiance at an elevation of 0 or more, all the way round.
// The sun's bearing is the middle of the row, whose length is even. Angles are in radians.
func (a *Atmosphere) Ring(row []RGB, elevation, sunElevation float64) {
	rise, level := math.Sincos(elevation)
	sun, sunLevel := math.Sincos(sunElevation)
	cosineAt := func(turn float64) float64 { return rise*sun + level*sunLevel*math.Cos(math.Pi*turn) }

	// But for the phase functions the light changes slowly with the bearing, so a few rays serve.
	var byAir, byDust, again [17]RGB
	r := a.trace(observer, rise, 40)
	for i := range again {
		cosine := cosineAt(float64(i) / float64(len(again)-1))
		for _, s := range r.steps {
			there := (observer.radius*sun + s.distance*cosine) / s.radius
			light := a.sunlight(s.place, there)
			byAir[i], byDust[i] = byAir[i].Add(Times(s.air, light)), byDust[i].Add(Times(s.dust, light))
			again[i] = again[i].Add(Times(s.air.Add(s.dust), a.scattered(s.place, there)))
		}
	}
	half := len(row) / 2
	for x := range half {
		turn := (float64(x) + 0.5) / float64(half)
		cosine := cosineAt(turn)
		i, t := locate(turn, len(again))
		radiance := Mix(again[i], again[i+1], t).
			Add(Mix(byAir[i], byAir[i+1], t).Scale(airPhase(cosine))).
			Add(Mix(byDust[i], byDust[i+1], t).Scale(dustPhase(cosine)))
		row[half+x], row[half-1-x] = radiance, radiance
	}
}
