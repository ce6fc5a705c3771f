// Package half converts between float32 and IEEE 754 half-precision floats, which GPU textures, OpenEXR and TIFF use.
package half

import "math"

// From rounds a finite value to the nearest half float, saturating at the largest.
func From(value float32) uint16 {
	const (
		maxHalf        = 65504
		smallestNormal = 1.0 / (1 << 14)
		rebias         = (127 - 15) << 23
		droppedBits    = 23 - 10
	)
	sign := uint16(math.Float32bits(value)>>16) & 0x8000
	magnitude := min(max(value, -value), maxHalf)
	if magnitude < smallestNormal {
		return sign | uint16(magnitude*(1<<24)+0.5)
	}
	return sign | uint16((math.Float32bits(magnitude)-rebias+1<<(droppedBits-1))>>droppedBits)
}

// To returns a half float's value.
func To(bits uint16) float32 {
	const exponentMask, rebias = 0x7c00, 1 << (127 - 15)
	shifted := uint32(bits&0x8000)<<16 | uint32(bits&0x7fff)<<13
	if bits&exponentMask == exponentMask { // infinite, or not a number
		return math.Float32frombits(shifted | 0x7f800000)
	}
	return math.Float32frombits(shifted) * rebias
}
