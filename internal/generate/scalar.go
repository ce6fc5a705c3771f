package generate

import "math"

const fullTurn = 2 * math.Pi // radians

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func hypot(x, y float32) float32 { return sqrt(x*x + y*y) }

func floor(x float32) int { return int(math.Floor(float64(x))) }

// direction returns the unit vector at an angle, in radians, from the x axis.
func direction(angle float32) (x, y float32) {
	sin, cos := math.Sincos(float64(angle))
	return float32(cos), float32(sin)
}

func lerp(a, b, t float32) float32 { return a + (b-a)*t }

// saturate clamps x to 0..1. It branches because the built-in min and max pay for NaN handling.
func saturate(x float32) float32 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

// lesser and greater are min and max, without the handling of NaN, which in WebAssembly takes a call.
func lesser(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}

// smoothstep eases from 0 where x is from to 1 where x is to. Either may be the greater.
func smoothstep(from, to, x float32) float32 {
	t := saturate((x - from) / (to - from))
	return t * t * (3 - 2*t)
}

// interval is a range of values. Either end may be the greater.
type interval struct{ from, to float32 }

// at interpolates linearly, from the start at t = 0 to the end at t = 1.
func (s interval) at(t float32) float32 { return lerp(s.from, s.to, t) }

// smoothstep is 0 at the interval's start and 1 at its end.
func (s interval) smoothstep(x float32) float32 { return smoothstep(s.from, s.to, x) }

// smoothMin is the lesser of a and b, with the crease rounded where they are within width.
// It is Quilez's quadratic smooth minimum, written without branches.
func smoothMin(a, b, width float32) float32 {
	gap := abs(a - b)
	overlap := width - gap
	overlap += abs(overlap)
	return (a+b-gap)/2 - overlap*overlap/(16*width)
}

func smoothMax(a, b, width float32) float32 { return -smoothMin(-a, -b, width) }
