// Package atmosphere simulates a cloudless sky over a spherical Earth, after Hillaire 2020,
// "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".
//
// [New] precomputes the transmittance and multiple-scattering tables. [Atmosphere.Sunlight] and [Atmosphere.SkyRadiance]
// then give the light for any elevation of the sun.
//
// Lengths are in kilometres. Light is linear sRGB, for a solar irradiance of 1 above the air.
// A direction's "mu" is the cosine of its angle from the zenith, which is the sine of its elevation.
package atmosphere

import "math"

// Atmosphere holds the tables that do not depend on where the sun is.
type Atmosphere struct {
	mieExtinction float64 // at sea level, in green
	groundAlbedo  RGB

	transmittance      table // to space. Its u is the square root of the way from the horizon's mu to 1
	multipleScattering table // the mean radiance of light that has been scattered already. Its u follows the sun's mu
}

// New simulates an atmosphere over ground of some albedo.
// Turbidity is the optical depth of air and dust together, over that of the air alone.
func New(turbidity float64, groundAlbedo RGB) *Atmosphere {
	const columns, transmittanceRows, scatteringRows, segments = 48, 32, 12, 32
	a := &Atmosphere{mieExtinction: (turbidity - 1) * rayleighScattering.Y * rayleighScaleHeight / mieScaleHeight, groundAlbedo: groundAlbedo}
	a.transmittance = newTable(columns, transmittanceRows, func(at level, row []RGB) {
		for i := range row {
			u := float64(i) / float64(len(row)-1)
			row[i] = a.march(at, at.horizonMu+u*u*(1-at.horizonMu), segments).transmittance
		}
	})
	a.multipleScattering = newTable(columns, scatteringRows, a.fillMultipleScattering)
	return a
}

// sunlightAt returns the sun's irradiance. It fades as the disc sinks behind the horizon.
func (a *Atmosphere) sunlightAt(at level, sunMu float64) RGB {
	const sunDiameter = 0.01 // radians
	aboveHorizon := sunMu - at.horizonMu
	if aboveHorizon < -sunDiameter/2 {
		return RGB{}
	}
	return a.transmittance.at(math.Sqrt(max(aboveHorizon, 0)/(1-at.horizonMu)), at.tableV).Scale(min(aboveHorizon/sunDiameter+0.5, 1))
}

// The columns of the multiple-scattering table go by the signed square root of the sun's mu, from this value to 1.
// It is an elevation of -21 degrees, which is full night.
const nightRoot = -0.6

func (a *Atmosphere) multipleScatteringAt(at level, sunMu float64) RGB {
	root := math.Copysign(math.Sqrt(math.Abs(sunMu)), sunMu)
	return a.multipleScattering.at((root-nightRoot)/(1-nightRoot), at.tableV)
}

// fillMultipleScattering fills a row of that table. Scattering after the first is taken to be isotropic, and to happen
// in the same surroundings, so the higher orders form a geometric series.
func (a *Atmosphere) fillMultipleScattering(at level, row []RGB) {
	const elevations, azimuths, segments = 12, 4, 16
	var ratio RGB // of the series: the fraction of isotropic light that is scattered back to the point
	for i := range elevations {
		root := (2*float64(i)+1)/elevations - 1 // there are more rays near the horizon, where twilight comes from
		mu, weight := root*math.Abs(root), 2*math.Abs(root)/elevations
		r := a.march(at, mu, segments)
		for _, s := range r.segments {
			ratio = ratio.Add(s.rayleigh.Add(s.mie).Scale(weight))
		}
		for column := range row {
			sunRoot := nightRoot + (1-nightRoot)*float64(column)/float64(len(row)-1)
			sunMu := sunRoot * math.Abs(sunRoot)
			for j := range azimuths {
				cosine := mu*sunMu + math.Sqrt(max((1-mu*mu)*(1-sunMu*sunMu), 0))*math.Cos(math.Pi*(float64(j)+0.5)/azimuths)
				row[column] = row[column].Add(a.singleScattering(at, r, sunMu, cosine).Scale(weight / azimuths))
			}
		}
	}
	for column := range row {
		row[column] = div(row[column], Gray(1).Sub(ratio))
	}
}

// singleScattering returns the sunlight that the ground and an isotropic medium send back along a ray.
// The cosine is between the ray and the direction to the sun.
func (a *Atmosphere) singleScattering(from level, r ray, sunMu, cosine float64) (radiance RGB) {
	for i := range r.segments {
		s := &r.segments[i]
		radiance = radiance.Add(Mul(s.rayleigh.Add(s.mie), a.sunlightAt(s.level, (from.radius*sunMu+s.distance*cosine)/s.radius)))
	}
	radiance = radiance.Scale(1 / (4 * math.Pi))
	if groundSunMu := (from.radius*sunMu + r.length*cosine) / earthRadius; r.hitsGround && groundSunMu > 0 {
		radiance = radiance.Add(Mul(Mul(a.groundAlbedo, r.transmittance), a.sunlightAt(levelAt(0), groundSunMu)).Scale(groundSunMu / math.Pi))
	}
	return radiance
}
