package builtin

import (
	"math"
	"math/rand/v2"

	"github.com/scarp3d/scarp/internal/vec"
)

// v3 is a point, a direction or a colour.
type v3 = vec.V3

func xyz(x, y, z float64) v3 { return v3{X: x, Y: y, Z: z} }

var up = xyz(0, 1, 0)

// goldenAngle spreads successive turns evenly, as leaves on a stem are (Vogel 1979).
const goldenAngle = 2.399963229728653

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

func mix(a, b v3, t float64) v3 { return a.Add(b.Sub(a).Scale(t)) }

func times(a, b v3) v3 { return xyz(a.X*b.X, a.Y*b.Y, a.Z*b.Z) }

func smoothstep(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// level returns the horizontal unit vector at an angle in radians.
func level(angle float64) v3 {
	sin, cos := math.Sincos(angle)
	return xyz(cos, 0, sin)
}

// across returns the unit vector nearest to v that is perpendicular to a unit axis.
func across(v, axis v3) v3 { return v.Sub(axis.Scale(v.Dot(axis))).Unit() }

type random struct{ *rand.Rand }

func newRandom(seed uint64) random { return random{rand.New(rand.NewPCG(seed, seed))} }

func (r random) between(a, b float64) float64 { return lerp(a, b, r.Float64()) }

// inBall returns a uniform point within a radius.
func (r random) inBall(radius float64) v3 {
	for {
		if p := xyz(r.between(-1, 1), r.between(-1, 1), r.between(-1, 1)); p.Dot(p) <= 1 {
			return p.Scale(radius)
		}
	}
}

// tint returns a factor of colour that varies in brightness, and between yellowish and bluish.
func (r random) tint(spread float64) v3 {
	warmth := r.between(-spread, spread)
	return xyz(1+warmth, 1, 1-warmth/2).Scale(1 + r.between(-spread, spread))
}
