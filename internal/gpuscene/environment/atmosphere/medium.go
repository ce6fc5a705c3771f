// Package atmosphere simulates the light of a cloudless sky over a round Earth, after Hillaire 2020,
// "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".
//
// Lengths are in kilometres. Light is linear sRGB, for an irradiance of 1 above the air.
package atmosphere

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// RGB is a colour, with red in X, green in Y and blue in Z.
type RGB = vec.V3

// Gray returns a colour with one value in every channel.
func Gray(value float64) RGB { return RGB{X: value, Y: value, Z: value} }

// Times multiplies two colours.
func Times(a, b RGB) RGB { return RGB{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }

// Mix goes from a at 0 to b at 1.
func Mix(a, b RGB, t float64) RGB { return a.Add(b.Sub(a).Scale(t)) }

// Luminance weighs a colour as the eye does (Rec. 709).
func Luminance(c RGB) float64 { return c.Dot(RGB{X: 0.2126, Y: 0.7152, Z: 0.0722}) }

func over(a, b RGB) RGB { return RGB{X: a.X / b.X, Y: a.Y / b.Y, Z: a.Z / b.Z} }

func surviving(depth RGB) RGB {
	return RGB{X: math.Exp(-depth.X), Y: math.Exp(-depth.Y), Z: math.Exp(-depth.Z)}
}

const (
	earthRadius = 6360.0
	thickness   = 100.0

	airHeight   = 8.0 // over which it thins by e
	dustHeight  = 1.2
	dustAlbedo  = 0.92
	ozoneMiddle = 25.0
	ozoneReach  = 15.0 // from the middle of its layer to either edge
)

// Coefficients per kilometre, for the sRGB primaries: single wavelengths would turn twilight purple.
var (
	airScattering   = RGB{X: 6.2e-3, Y: 13e-3, Z: 29.4e-3} // Rayleigh, at sea level
	ozoneAbsorption = RGB{X: 2.25e-3, Y: 1.7e-3, Z: 0.08e-3}
	dustSpectrum    = RGB{X: 0.9, Y: 1, Z: 1.17} // Mie, for an Ångström exponent of 1
)

// medium returns what air and dust scatter at an altitude, and all that is lost there.
func (a *Atmosphere) medium(altitude float64) (air, dust, extinction RGB) {
	air = airScattering.Scale(math.Exp(-altitude / airHeight))
	dust = dustSpectrum.Scale(a.dust * math.Exp(-altitude/dustHeight))
	ozone := ozoneAbsorption.Scale(max(1-math.Abs(altitude-ozoneMiddle)/ozoneReach, 0))
	return air, dust.Scale(dustAlbedo), air.Add(dust).Add(ozone)
}

func airPhase(cosine float64) float64 { return 3 / (16 * math.Pi) * (1 + cosine*cosine) }

// dustPhase is that of Cornette and Shanks 1992.
func dustPhase(cosine float64) float64 {
	const g = 0.72
	spread := 1 + g*g - 2*g*cosine
	return 3 / (8 * math.Pi) * (1 - g*g) / (2 + g*g) * (1 + cosine*cosine) / (spread * math.Sqrt(spread))
}

// place is an altitude, with what the tables need to know of it.
type place struct {
	radius  float64
	level   float64 // from 0 to 1, crowded near the ground
	horizon float64 // the sine of its elevation
}

func placeAt(altitude float64) place {
	radius := earthRadius + altitude
	return place{radius, math.Sqrt(altitude / thickness), -math.Sqrt(altitude*(earthRadius+radius)) / radius}
}

// step is a stretch of a ray. Air and dust are the shares of the light there that they send to the ray's start.
type step struct {
	place
	distance  float64
	air, dust RGB
}

// ray is a way through the atmosphere, to space or to the ground.
type ray struct {
	steps         []step
	length        float64
	grounded      bool
	transmittance RGB
}

// trace follows a ray that rises by a sine, in steps that lengthen as the air thins.
func (a *Atmosphere) trace(from place, rise float64, steps int) ray {
	r := ray{steps: make([]step, steps), grounded: rise < from.horizon, transmittance: Gray(1)}
	along := from.radius * rise
	chord := func(radius float64) float64 {
		return math.Sqrt(max(along*along+radius*radius-from.radius*from.radius, 0))
	}
	if r.length = chord(earthRadius+thickness) - along; r.grounded {
		r.length = -chord(earthRadius) - along
	}
	unit := r.length / float64(steps*steps)
	for i := range r.steps {
		rank := float64(i) // from the ray's lower end
		if r.grounded {
			rank = float64(steps - 1 - i)
		}
		length, distance := unit*(2*rank+1), unit*(rank*rank+rank+0.5)
		if r.grounded {
			distance = r.length - distance
		}
		altitude := max(math.Sqrt(from.radius*from.radius+distance*(2*along+distance))-earthRadius, 0)
		air, dust, extinction := a.medium(altitude)
		beyond := Times(r.transmittance, surviving(extinction.Scale(length)))
		reach := over(r.transmittance.Sub(beyond), extinction) // the transmittance, integrated over the step
		r.steps[i], r.transmittance = step{placeAt(altitude), distance, Times(air, reach), Times(dust, reach)}, beyond
	}
	return r
}
