// Package attribute converts vertex attributes between files and memory.
package attribute

import (
	"math"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/internal/vec"
)

// Widen returns a position or direction in double precision.
func Widen(p [3]float32) vec.V3 {
	return vec.V3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
}

// Unit normalises d, or returns zero if it has no direction. A vector that is already of unit length up to rounding is returned
// unchanged, so that it survives writing and reading bit for bit.
func Unit(d [3]float32) [3]float32 {
	const rounding = 1e-6
	if math.Abs(Widen(d).Len()-1) < rounding {
		return d
	}
	return Direction(Widen(d))
}

// Direction returns v at length 1, or zero if it has no direction.
func Direction(v vec.V3) [3]float32 {
	if length := v.Len(); !(length > 0) || math.IsInf(length, 0) {
		return [3]float32{}
	}
	return v.Unit().Float32()
}

// UnitTangent is Unit for a tangent, whose handedness becomes 1 or -1.
func UnitTangent(t [4]float32) [4]float32 {
	d := Unit([3]float32(t[:3]))
	if d == [3]float32{} {
		return [4]float32{}
	}
	return [4]float32{d[0], d[1], d[2], math32.Copysign(1, t[3])}
}
