package environment

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/vec"
)

// extractSun finds a small light that far outshines its surroundings, clamps it in the panorama, and returns what it removed
// as a directional light. For an overcast sky, or a room with broad lights, the irradiance is zero and nothing is removed.
func (p *panorama) extractSun() directionalLight {
	const (
		radius           = 4 * math.Pi / 180 // a lens spreads the sun about this far
		minContrast      = 10                // between the brightest texel and the ring from one radius to two
		minPowerFraction = 0.02              // of all the panorama's light
		clampContrast    = 2                 // the sun's texels are clamped to this multiple of that ring
	)
	toPeak, peak, power := p.brightestTexel()
	ring, ringSolidAngle := 0.0, 0.0
	p.visitAnnulus(toPeak, radius, 2*radius, func(t *texel, _ vec.V3, solidAngle float64) {
		ring, ringSolidAngle = ring+atmosphere.Luminance(vec.Of(*t))*solidAngle, ringSolidAngle+solidAngle
	})
	ring /= ringSolidAngle
	if peak <= minContrast*ring {
		return directionalLight{direction: toPeak}
	}

	var centroid vec.V3
	var irradiance rgb
	clamped := map[*texel]texel{}
	p.visitAnnulus(toPeak, 0, radius, func(t *texel, direction vec.V3, solidAngle float64) {
		radiance, limit := vec.Of(*t), clampContrast*ring
		if atmosphere.Luminance(radiance) > limit {
			kept := radiance.Scale(limit / atmosphere.Luminance(radiance))
			removed := radiance.Sub(kept).Scale(solidAngle)
			clamped[t], irradiance = kept.Float32(), irradiance.Add(removed)
			centroid = centroid.Add(direction.Scale(atmosphere.Luminance(removed)))
		}
	})
	if atmosphere.Luminance(irradiance) < minPowerFraction*power {
		return directionalLight{direction: toPeak}
	}
	for t, kept := range clamped {
		*t = kept
	}
	return directionalLight{centroid.Unit(), irradiance}
}

// brightestTexel returns that texel's direction and luminance, and the integral of the luminance over the sphere.
func (p *panorama) brightestTexel() (direction vec.V3, peak, power float64) {
	direction = vec.V3{Y: 1}
	for y := range p.height {
		solidAngle := p.solidAngle(y)
		for x, t := range p.row(y) {
			luminance := atmosphere.Luminance(vec.Of(t))
			power += luminance * solidAngle
			if luminance > peak {
				peak, direction = luminance, p.direction(x, y)
			}
		}
	}
	return direction, peak, power
}

// visitAnnulus visits the texels that lie between two angles from a direction, in radians.
func (p *panorama) visitAnnulus(centre vec.V3, inner, outer float64, visit func(t *texel, direction vec.V3, solidAngle float64)) {
	for y := range p.height {
		if math.Abs(p.elevation(y)-math.Asin(centre.Y)) > outer {
			continue
		}
		for x := range p.width {
			d := p.direction(x, y)
			if angle := math.Acos(min(d.Dot(centre), 1)); angle >= inner && angle < outer {
				visit(&p.row(y)[x], d, p.solidAngle(y))
			}
		}
	}
}
