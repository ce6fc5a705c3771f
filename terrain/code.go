package terrain

import (
	"math"

	"github.com/scarp3d/scarp/tess"
)

// code is a value of 0 or more in ten bits, on a scale of 32 steps to the octave, rounded up.
// wgsl/gpuscene/terrain/cells.wgsl decodes it.
type code uint16

const (
	stepsPerOctave = 32
	codeOfOne      = 17 * stepsPerOctave // so the least is 1/131072: a quarter of a millimetre in a 30 m cell
	largestCode    = 1023
)

// nestingSteps is tess.Nesting on this scale.
var nestingSteps = code(math.Ceil(math.Log2(tess.Nesting) * stepsPerOctave))

var decoded = func() (values [largestCode + 1]float32) {
	for c := 1; c <= largestCode; c++ {
		values[c] = float32(math.Exp2(float64(c-codeOfOne) / stepsPerOctave))
	}
	return values
}()

func encode(value float32) code {
	if !(value >= decoded[1]) {
		return 0
	}
	// A float's bits are its logarithm, short by at most three steps.
	c := min(int(math.Float32bits(value)>>18)-127*stepsPerOctave+codeOfOne, largestCode)
	for c < largestCode && decoded[c] < value {
		c++
	}
	return code(c)
}

// outranking returns the least code that an edge can have if its bisection leads to an edge with c.
func (c code) outranking() code {
	if c == 0 {
		return 0
	}
	return min(c+nestingSteps, largestCode)
}

// coarse rounds up to fewer bits.
func (c code) coarse(bits int) uint32 {
	dropped := 10 - bits
	return min((uint32(c)+1<<dropped-1)>>dropped, 1<<bits-1)
}
