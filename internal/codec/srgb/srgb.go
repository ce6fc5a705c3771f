// Package srgb is the sRGB transfer function of IEC 61966-2-1, which relates linear light to encoded values.
//
// Both run from 0 to 1, and neither direction clamps. Generated textures are hashed into bakes, so a change of rounding
// here invalidates stored bakes.
package srgb

import "math"

// The curve is a straight line near black, and a power law above it.
const (
	slope        = 12.92                // of the straight line
	encodedBreak = 0.04045              // the encoded value at which the line ends
	linearBreak  = encodedBreak / slope // the same point in linear light
	offset       = 0.055
	gamma        = 2.4
)

// Decode converts an sRGB-encoded value to linear light.
func Decode(encoded float64) float64 {
	if encoded <= encodedBreak {
		return encoded / slope
	}
	return math.Pow((encoded+offset)/(1+offset), gamma)
}

// Encode converts linear light to an sRGB-encoded value. It is the inverse of [Decode].
func Encode[F float32 | float64](linear F) F {
	if linear <= linearBreak {
		return slope * linear
	}
	return F((1+offset)*math.Pow(float64(linear), 1/gamma) - offset)
}
