package mesh

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// Transform is an affine 4x4 matrix in column-major order, as in glTF: the translation is in
// elements 12 to 14.
type Transform [16]float64

// Identity returns the identity transform.
func Identity() Transform { return Scale(1, 1, 1) }

// Translate returns a translation by (x, y, z).
func Translate(x, y, z float64) Transform {
	return Transform{0: 1, 5: 1, 10: 1, 12: x, 13: y, 14: z, 15: 1}
}

// Scale returns a scaling along each axis. An odd number of negative factors mirrors.
func Scale(x, y, z float64) Transform {
	return Transform{0: x, 5: y, 10: z, 15: 1}
}

// Rotate returns a rotation about an axis of any length, counter-clockwise as seen from its tip. Quarter turns about the
// coordinate axes are exact. A zero axis gives the identity.
func Rotate(axis [3]float64, degrees float64) Transform {
	a, ok := unit(vec.V3{X: axis[0], Y: axis[1], Z: axis[2]})
	if !ok {
		return Identity()
	}
	s, c := sincosTurns(degrees / 360)
	k := 1 - c
	return Transform{
		k*a.X*a.X + c, k*a.X*a.Y + s*a.Z, k*a.X*a.Z - s*a.Y, 0,
		k*a.X*a.Y - s*a.Z, k*a.Y*a.Y + c, k*a.Y*a.Z + s*a.X, 0,
		k*a.X*a.Z + s*a.Y, k*a.Y*a.Z - s*a.X, k*a.Z*a.Z + c, 0,
		0, 0, 0, 1,
	}
}

// Mul returns the transform that applies u first and then t.
func (t Transform) Mul(u Transform) Transform {
	var product Transform
	for col := range 4 {
		for row := range 4 {
			for k := range 4 {
				product[4*col+row] += t[4*k+row] * u[4*col+k]
			}
		}
	}
	return product
}

// Apply transforms a point.
func (t Transform) Apply(p [3]float64) [3]float64 {
	return [3]float64{
		t[0]*p[0] + t[4]*p[1] + t[8]*p[2] + t[12],
		t[1]*p[0] + t[5]*p[1] + t[9]*p[2] + t[13],
		t[2]*p[0] + t[6]*p[1] + t[10]*p[2] + t[14],
	}
}

// Determinant returns the factor by which volumes grow. It is negative for a transform that
// mirrors, which turns counter-clockwise faces clockwise.
func (t Transform) Determinant() float64 {
	return t[0]*(t[5]*t[10]-t[6]*t[9]) - t[4]*(t[1]*t[10]-t[2]*t[9]) + t[8]*(t[1]*t[6]-t[2]*t[5])
}

// sincosTurns is math.Sincos for an angle in turns, exact at every quarter.
func sincosTurns(turns float64) (sin, cos float64) {
	sin, cos = math.Sincos(2 * math.Pi * turns)
	if quarters := 4 * turns; quarters == math.Trunc(quarters) {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// unit returns v at length 1, or zero and false if it has no direction.
func unit(v vec.V3) (vec.V3, bool) {
	length := v.Len()
	if !(length > 0) || math.IsInf(length, 0) {
		return vec.V3{}, false
	}
	return vec.V3{X: v.X / length, Y: v.Y / length, Z: v.Z / length}, true
}
