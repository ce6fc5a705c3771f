package attribute

import "math"

// White is the colour of a vertex that has none.
var White = [4]float32{1, 1, 1, 1}

// Saturate clamps x to 0..1.
func Saturate[F float32 | float64](x F) F { return min(max(x, 0), 1) }

// FromSRGB decodes an sRGB value in 0..1 to linear light, as IEC 61966-2-1 defines.
func FromSRGB(encoded float64) float32 {
	if encoded <= 0.04045 {
		return float32(max(encoded, 0) / 12.92)
	}
	return float32(math.Pow((encoded+0.055)/1.055, 2.4))
}

// ToSRGB is the inverse of FromSRGB. It clamps to 0..1.
func ToSRGB(linear float32) float64 {
	x := float64(Saturate(linear))
	if x <= 0.04045/12.92 {
		return 12.92 * x
	}
	return 1.055*math.Pow(x, 1/2.4) - 0.055
}
