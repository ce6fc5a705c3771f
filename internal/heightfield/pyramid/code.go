package pyramid

import (
	"math"

	"github.com/scarp3d/scarp/tess"
)

// code is a non-negative value in ten bits, on a logarithmic scale and rounded up. Code 0 is the value 0.
type code uint16

// The scale of codes, which shaders need in order to decode them.
const (
	StepsPerOctave = 32
	CodeOfOne      = 17 * StepsPerOctave // so the smallest value is about 2^-17: a quarter of a millimetre in a 30 m cell
	MaxCode        = 1<<codeBits - 1

	codeBits = 10
)

// NestingSteps is the factor tess.Nesting on the scale of codes, rounded up.
var NestingSteps = int(math.Ceil(math.Log2(tess.Nesting) * StepsPerOctave))

// decoded is the value of each code.
var decoded = func() (values [MaxCode + 1]float32) {
	for c := 1; c <= MaxCode; c++ {
		values[c] = float32(math.Exp2(float64(c-CodeOfOne) / StepsPerOctave))
	}
	return values
}()

func encode(value float32) code {
	if !(value >= decoded[1]) {
		return 0
	}
	// A float's exponent and top five bits of mantissa approximate its logarithm in these steps, and are at most three short.
	const droppedBits, exponentBias = 23 - 5, 127
	c := min(int(math.Float32bits(value)>>droppedBits)-exponentBias*StepsPerOctave+CodeOfOne, MaxCode)
	for c < MaxCode && decoded[c] < value {
		c++
	}
	return code(c)
}

// parentMin returns the smallest error that an edge may have if one of its children has the error c.
func (c code) parentMin() code {
	if c == 0 {
		return 0
	}
	return min(c+code(NestingSteps), MaxCode)
}

// topBits rounds a code up to fewer bits.
func (c code) topBits(bits int) uint32 {
	dropped := codeBits - bits
	return min((uint32(c)+1<<dropped-1)>>dropped, 1<<bits-1)
}
