package environment

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/parallel"
)

// This file turns the physical atmosphere into light for a picture. docs/sky.md lists its departures from physics.
// Its constants are empirical. Angles are in radians.

// horizonRow is the sky table's first row below the horizon.
const horizonRow = tableHeight / 2

// skyTableElevation returns the elevation of a row of the sky table. It goes by a square, for more rows near the horizon.
func skyTableElevation(y int) float64 {
	root := 1 - (2*float64(y)+1)/tableHeight
	return math.Pi / 2 * root * math.Abs(root)
}

// daylight returns an atmosphere's light, for a sun in the north.
func daylight(air *atmosphere.Atmosphere, groundAlbedo rgb, sunElevation float64) distantLight {
	const (
		slopeSunlight = 0.15 // the fraction of the sunlight that counts toward the brightness at any elevation, since slopes catch a low sun
		hazeSunlight  = 0.02 // the radiance of haze over the land, for each unit of the sun's irradiance
	)
	balance := whiteBalance(sunElevation)
	upperSky := upperSkyRadiance(air, sunElevation, balance)
	skylight := horizontalIrradiance(upperSky)
	// The scene is flat, so its sun sets at an elevation of 0, however high the atmosphere's observer stands.
	direct := atmosphere.Mul(air.Sunlight(sunElevation), balance)
	sunlight := direct.Scale(min(max(sunElevation/(2*sunAngularRadius)+0.5, 0), 1))
	onGround := skylight.Add(sunlight.Scale(max(math.Sin(sunElevation), 0)))
	gain := adaptationGain(atmosphere.Luminance(onGround.Add(direct.Scale(slopeSunlight))))

	land := atmosphere.Mul(groundAlbedo, onGround).Scale(1 / math.Pi)
	haze := skylight.Scale(1 / math.Pi).Add(sunlight.Scale(hazeSunlight))
	table := newPanorama(tableWidth, func(p *panorama, y int) {
		for x := range p.width {
			radiance := upperSky[min(y, horizonRow-1)*tableWidth+x]
			if y >= horizonRow {
				radiance = belowHorizon(skyTableElevation(y), land, haze, radiance)
			}
			p.row(y)[x] = radiance.Scale(gain).Float32()
		}
	})
	equirectangular := newPanorama(tableWidth, func(p *panorama, y int) {
		// addRing takes the table's rows as evenly spaced, so this undoes skyTableElevation.
		elevation := p.elevation(y)
		table.addRing(p.row(y), math.Copysign(math.Sqrt(math.Abs(elevation)*math.Pi/2), elevation), 0, 1)
	})
	return distantLight{panorama: equirectangular, skyTable: table, sun: directionalLight{irradiance: sunlight.Scale(gain)}}
}

// whiteBalance returns a factor that removes the green cast of daylight, which has lost red to ozone and blue to scattering.
// The cast is strongest a few degrees before sunset.
func whiteBalance(sunElevation float64) rgb {
	const peakElevation, peakWidth = 0.07, 0.09
	usual, atPeak := rgb{X: 1.02, Y: 1, Z: 1.03}, rgb{X: 1.12, Y: 0.98, Z: 1.06}
	x := (sunElevation - peakElevation) / peakWidth
	return atmosphere.Mix(usual, atPeak, math.Exp(-x*x))
}

// nightGlow is the radiance of the sky without any sun, as under a thin moon.
var nightGlow = rgb{X: 0.7e-7, Y: 1e-7, Z: 1.7e-7}

// upperSkyRadiance returns the rows of the sky table that are above the horizon.
func upperSkyRadiance(air *atmosphere.Atmosphere, sunElevation float64, balance rgb) []rgb {
	const (
		skyGain = 1.5 // relative to the sun. It lifts shadows that a screen would show as black

		// By day the lowest degrees of the sky are a dull brown, which would also colour all distant land.
		// They are skipped, except around sunset, when they glow.
		skippedAtSunset, skippedPerElevation, maxSkipped = 0.006, 0.1, 0.04

		nightGlowFalloff = 4 // the glow is doubled at the horizon, and the excess falls off at this rate with elevation
	)
	skipped := min(skippedAtSunset+skippedPerElevation*max(sunElevation, 0), maxSkipped)
	rows := make([]rgb, horizonRow*tableWidth)
	parallel.For(horizonRow, func(y int) {
		row := rows[y*tableWidth:][:tableWidth]
		air.SkyRadiance(row, math.Hypot(skyTableElevation(y), skipped), sunElevation)
		glow := nightGlow.Scale(1 + math.Exp(-nightGlowFalloff*skyTableElevation(y)))
		for x := range row {
			row[x] = atmosphere.Mul(row[x], balance).Scale(skyGain).Add(glow)
		}
	})
	return rows
}

// horizontalIrradiance integrates the upper rows of the sky table over level ground.
func horizontalIrradiance(upperSky []rgb) (irradiance rgb) {
	for y := range horizonRow {
		elevation := skyTableElevation(y)
		rowHeight := 2 * math.Pi * math.Sqrt(elevation/(math.Pi/2)) / tableHeight
		projectedSolidAngle := math.Sin(2*elevation) / 2 * rowHeight * 2 * math.Pi / tableWidth
		for _, radiance := range upperSky[y*tableWidth:][:tableWidth] {
			irradiance = irradiance.Add(radiance.Scale(projectedSolidAngle))
		}
	}
	return irradiance
}

// adaptationGain returns the factor on all the atmosphere's light. It rises at dusk, as an eye adapts.
// The brightness is the luminance of the irradiance on the land, for an irradiance of 1 above the air.
func adaptationGain(brightness float64) float64 {
	const (
		dayGain       = 3.6  // gives white ground under a high sun a radiance of about 1
		dayBrightness = 0.55 // adaptation starts below this
		adaptation    = 0.72 // the stops that are gained for each stop that is lost
		minBrightness = 0.16 // after the gain, so that land can still be made out at night
	)
	return max(dayGain*math.Pow(max(dayBrightness/brightness, 1), adaptation), minBrightness/brightness)
}

// belowHorizon returns the radiance at a negative elevation: that of land, seen through haze.
// Toward the horizon, the haze takes on the colour of the sky there.
func belowHorizon(elevation float64, land, haze, horizon rgb) rgb {
	const (
		verticalOpticalDepth = 0.22
		horizonFalloff       = 12 // half of the horizon's colour fades at this rate with elevation, and half with the haze
	)
	opacity := 1 - math.Exp(-verticalOpticalDepth/math.Abs(math.Sin(elevation)))
	return atmosphere.Mix(land, atmosphere.Mix(haze, horizon, 0.5*opacity+0.5*math.Exp(horizonFalloff*elevation)), opacity)
}
