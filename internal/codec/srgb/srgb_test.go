package srgb

import (
	"math"
	"testing"
)

func TestKnownValues(t *testing.T) {
	for encoded, linear := range map[float64]float64{0: 0, 10.0 / 255: 0.00303527, 11.0 / 255: 0.00334654, 0.5: 0.21404114, 1: 1} {
		if got := Decode(encoded); math.Abs(got-linear) > 1e-8 {
			t.Errorf("Decode(%g) = %g, want %g", encoded, got, linear)
		}
	}
}

func TestEncodeInvertsDecode(t *testing.T) {
	for code := range 256 {
		encoded := float64(code) / 255
		linear := Decode(encoded)
		if wide, narrow := Encode(linear), Encode(float32(linear)); math.Abs(wide-encoded) > 1e-15 || math.Abs(float64(narrow)-encoded) > 1e-7 {
			t.Errorf("%g comes back as %g, and as %g in float32", encoded, wide, narrow)
		}
	}
}
