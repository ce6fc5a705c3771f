package half

import (
	"math"
	"testing"
)

// valueOf decodes a finite, positive half float by IEEE 754's definition.
func valueOf(bits uint16) float32 {
	exponent, fraction := int(bits>>10), float64(bits&1023)/1024
	if exponent == 0 {
		return float32(math.Ldexp(fraction, -14))
	}
	return float32(math.Ldexp(1+fraction, exponent-15))
}

const largestBits = 0x7bff

func TestRoundsToNearest(t *testing.T) {
	for bits := range uint16(largestBits) {
		low, high := valueOf(bits), valueOf(bits+1)
		for value, want := range map[float32]uint16{low: bits, low + 0.49*(high-low): bits, low + 0.51*(high-low): bits + 1} {
			if From(value) != want || From(-value) != want|0x8000 {
				t.Fatalf("±%g gives %#x and %#x, want %#x", value, From(value), From(-value), want)
			}
		}
	}
}

func TestSaturates(t *testing.T) {
	for _, value := range []float32{65504, 65520, math.MaxFloat32} {
		if From(value) != largestBits || From(-value) != largestBits|0x8000 {
			t.Errorf("±%g gives %#x and %#x", value, From(value), From(-value))
		}
	}
}
