package environment

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/vec"
)

// takeSun finds a small light that outshines its surroundings, dims it to their level, and returns its direction
// and the irradiance that it lost. An overcast sky or a room with broad lights gives no irradiance.
func (p *panorama) takeSun() (direction vec.V3, irradiance rgb) {
	const (
		reach         = 4 * math.Pi / 180 // a lens spreads the sun about this far
		leastContrast = 10                // to the ring around that
		leastShare    = 0.02              // of all the light
	)
	peak, power := 0.0, 0.0
	direction = vec.V3{Y: 1}
	for y := range p.height {
		angle := p.solidAngle(y)
		for x, t := range p.row(y) {
			luminance := atmosphere.Luminance(rgbOf(t))
			if power += luminance * angle; luminance > peak {
				peak, direction = luminance, p.direction(x, y)
			}
		}
	}
	ring, area := 0.0, 0.0
	p.around(direction, reach, 2*reach, func(t *texel, _ vec.V3, angle float64) {
		ring, area = ring+atmosphere.Luminance(rgbOf(*t))*angle, area+angle
	})
	ring /= area
	if peak <= leastContrast*ring {
		return direction, rgb{}
	}
	var middle vec.V3
	dimmed := map[*texel]texel{}
	p.around(direction, 0, reach, func(t *texel, d vec.V3, angle float64) {
		if c, ceiling := rgbOf(*t), 2*ring; atmosphere.Luminance(c) > ceiling {
			kept := c.Scale(ceiling / atmosphere.Luminance(c))
			lost := c.Sub(kept).Scale(angle)
			dimmed[t], irradiance, middle = kept.Float32(), irradiance.Add(lost), middle.Add(d.Scale(atmosphere.Luminance(lost)))
		}
	})
	if atmosphere.Luminance(irradiance) < leastShare*power {
		return direction, rgb{}
	}
	for t, kept := range dimmed {
		*t = kept
	}
	return middle.Unit(), irradiance
}

// around visits the texels that lie between two angles from a direction.
func (p *panorama) around(centre vec.V3, inner, outer float64, visit func(t *texel, direction vec.V3, solidAngle float64)) {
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
