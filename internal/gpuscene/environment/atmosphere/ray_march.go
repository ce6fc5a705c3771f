package atmosphere

import "math"

// level is an altitude, in the forms that ray marching and the tables use.
type level struct {
	radius    float64 // from the Earth's centre
	tableV    float64 // the tables' second coordinate: a square root, for more rows near the ground
	horizonMu float64 // the mu of the horizon, which is not above 0
}

func levelAt(altitude float64) level {
	radius := earthRadius + altitude
	return level{radius, math.Sqrt(altitude / thickness), -math.Sqrt(altitude*(earthRadius+radius)) / radius}
}

// segment is one step of a ray march.
type segment struct {
	level            // of its middle
	distance float64 // from the ray's start to its middle
	// The scattering coefficients, times the transmittance to the ray's start, integrated over the segment.
	rayleigh, mie RGB
}

// ray is a path through the atmosphere, to space or to the ground.
type ray struct {
	segments      []segment
	length        float64
	hitsGround    bool
	transmittance RGB // of the whole path
}

// march divides a ray into segments. Their lengths grow linearly from the ray's lower end, as the air thins.
func (a *Atmosphere) march(from level, mu float64, count int) ray {
	r := ray{segments: make([]segment, count), hitsGround: mu < from.horizonMu, transmittance: Gray(1)}
	pastClosest := from.radius * mu // how far the start is beyond the line's closest point to the Earth's centre
	halfChord := func(radius float64) float64 {
		return math.Sqrt(max(pastClosest*pastClosest+radius*radius-from.radius*from.radius, 0))
	}
	r.length = halfChord(earthRadius+thickness) - pastClosest
	if r.hitsGround {
		r.length = -halfChord(earthRadius) - pastClosest
	}
	unit := r.length / float64(count*count)
	for i := range r.segments {
		n := float64(i) // counted from the lower end, the segment runs from n² units to (n + 1)²
		if r.hitsGround {
			n = float64(count - 1 - i)
		}
		length, distance := unit*(2*n+1), unit*(n*n+n+0.5)
		if r.hitsGround {
			distance = r.length - distance
		}
		altitude := max(math.Sqrt(from.radius*from.radius+distance*(2*pastClosest+distance))-earthRadius, 0)
		rayleigh, mie, extinction := a.medium(altitude)
		after := Mul(r.transmittance, transmittanceOf(extinction.Scale(length)))
		integral := div(r.transmittance.Sub(after), extinction) // of the transmittance over the segment
		r.segments[i], r.transmittance = segment{levelAt(altitude), distance, Mul(rayleigh, integral), Mul(mie, integral)}, after
	}
	return r
}
