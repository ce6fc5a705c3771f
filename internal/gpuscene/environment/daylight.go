package environment

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/parallel"
)

const (
	// sunPower is the irradiance above the air at which white ground under a high sun has a radiance of about 1.
	sunPower = 3.6
	// adaptation is how much of the dusk's darkness the eye makes up for, in stops for each stop.
	adaptation = 0.72
	// fullDay is the brightness, as daylight measures it, below which it does so.
	fullDay = 0.55
	// darkest is the brightness after that at which land can still be made out.
	darkest = 0.16
	// groundHaze is the optical depth straight down to the land below the horizon.
	groundHaze = 0.22
	// skyFill brightens the sky beside the sun, as a photographer lifts the shadows that a screen would lose.
	skyFill = 1.5
)

// whiteBalance takes out the green cast of daylight, which has lost red to ozone and blue to the air.
// The cast is strongest a few degrees before sunset.
func whiteBalance(elevation float64) rgb {
	off := (elevation - 0.07) / 0.09
	return atmosphere.Mix(rgb{X: 1.02, Y: 1, Z: 1.03}, rgb{X: 1.12, Y: 0.98, Z: 1.06}, math.Exp(-off*off))
}

// nightGlow is the radiance of the sky without any sun, as under a thin moon.
var nightGlow = rgb{X: 0.7e-7, Y: 1e-7, Z: 1.7e-7}

// tableElevation returns that of a row of the sky's table, whose rows crowd the horizon.
func tableElevation(y int) float64 {
	root := 1 - (2*float64(y)+1)/tableHeight
	return math.Pi / 2 * root * math.Abs(root)
}

// daylight returns the atmosphere's light for a sun in the north, at an elevation in radians.
func daylight(air *atmosphere.Atmosphere, ground rgb, elevation float64) surroundings {
	const horizon = tableHeight / 2
	// By day the last degrees above the horizon are a dull brown, which would also colour all distant land.
	// The sky is shown without them, except around sunset, when they glow.
	lowest := min(0.006+0.1*max(elevation, 0), 0.04)
	balance := whiteBalance(elevation)
	rows := make([]rgb, horizon*tableWidth)
	parallel.For(horizon, func(y int) {
		row := rows[y*tableWidth:][:tableWidth]
		air.Ring(row, math.Hypot(tableElevation(y), lowest), elevation)
		glow := nightGlow.Scale(1 + math.Exp(-4*tableElevation(y)))
		for x := range row {
			row[x] = atmosphere.Times(row[x], balance).Scale(skyFill).Add(glow)
		}
	})
	var skylight rgb // irradiance on level ground
	for y := range horizon {
		span := 2 * math.Pi * math.Sqrt(tableElevation(y)/(math.Pi/2)) / tableHeight
		for _, c := range rows[y*tableWidth:][:tableWidth] {
			skylight = skylight.Add(c.Scale(math.Sin(2*tableElevation(y)) / 2 * span * 2 * math.Pi / tableWidth))
		}
	}
	// The scene is flat, so its sun sets at 0 however high the observer stands.
	direct := atmosphere.Times(air.Sunlight(elevation), balance)
	sun := direct.Scale(min(max(elevation/(2*sunRadius)+0.5, 0), 1))
	level := skylight.Add(sun.Scale(max(math.Sin(elevation), 0)))
	brightness := atmosphere.Luminance(level.Add(direct.Scale(0.15))) // slopes catch a low sun
	gain := max(sunPower*math.Pow(max(fullDay/brightness, 1), adaptation), darkest/brightness)

	land := atmosphere.Times(ground, level).Scale(1 / math.Pi)
	near := skylight.Scale(1 / math.Pi).Add(sun.Scale(0.02)) // the glow of the haze above it
	s := surroundings{sun: sun.Scale(gain)}
	s.table = newPanorama(tableWidth, func(p *panorama, y int) {
		hidden := 1 - math.Exp(-groundHaze/math.Abs(math.Sin(tableElevation(y))))
		for x := range p.width {
			c := rows[min(y, horizon-1)*tableWidth+x]
			if y >= horizon { // the horizon's own colour comes from afar, so it fades first
				c = atmosphere.Mix(land, atmosphere.Mix(near, c, 0.5*hidden+0.5*math.Exp(12*tableElevation(y))), hidden)
			}
			p.row(y)[x] = c.Scale(gain).Float32()
		}
	})
	s.panorama = newPanorama(tableWidth, func(p *panorama, y int) {
		// The table has at the signed root of each elevation what a panorama has at the elevation itself.
		e := p.elevation(y)
		s.table.addRing(p.row(y), math.Copysign(math.Sqrt(math.Abs(e)*math.Pi/2), e), 0, 1)
	})
	return s
}
