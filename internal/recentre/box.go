// Package recentre chooses local origins for geometry that lies too far from 0, 0, 0 for single precision.
//
// A float32 has steps of half a metre at a UTM northing of 5,000,000 m. Positions in such survey coordinates are therefore stored
// as float32 offsets from a nearby float64 origin. The mesh readers, the renderer, the exporter and the mesh writers all use this
// package to decide what needs that, and leave all other geometry unchanged.
//
// The "reach" of a point or a [Box] is its largest absolute coordinate. A box is "far" if its reach is too large for float32
// ([Box.Far]). [Groups] assigns origins to [Piece]s of geometry.
package recentre

import (
	"math"

	"github.com/scarp3d/scarp/mesh"
)

const (
	// Near is the distance from the origin within which nothing is recentred. Rounding there is under a quarter of a millimetre.
	Near = 1 << 13
	// MillimetreRange is the distance at which float32 steps pass a millimetre, if the unit is a metre.
	MillimetreRange = 1 << 14
	// WeldLimit is the mesh.Mesh.WeldLimit for survey coordinates, in metres.
	WeldLimit = 1e-4
	// visibleStep is the float32 step, as a fraction of a box's size, that starts to show: a tenth of a pixel when the box fills a
	// small window.
	visibleStep = 1e-4
	// minReachPerSize is how many times its own size a box must lie from the origin for recentring to gain useful precision.
	minReachPerSize = 4
)

// Box is an axis-aligned box.
type Box struct{ Lo, Hi [3]float64 }

// Empty returns a box that contains no point.
func Empty() Box {
	inf := math.Inf(1)
	return Box{Lo: [3]float64{inf, inf, inf}, Hi: [3]float64{-inf, -inf, -inf}}
}

// IsEmpty reports whether the box contains no point.
func (b Box) IsEmpty() bool { return !(b.Lo[0] <= b.Hi[0]) }

// Grow extends the box to contain a point.
func (b *Box) Grow(p [3]float64) { b.Join(Box{p, p}) }

// Join extends the box to contain another.
func (b *Box) Join(other Box) {
	for k := range b.Lo {
		b.Lo[k], b.Hi[k] = min(b.Lo[k], other.Lo[k]), max(b.Hi[k], other.Hi[k])
	}
}

// Size returns the length of the longest side.
func (b Box) Size() float64 { return max(b.Hi[0]-b.Lo[0], b.Hi[1]-b.Lo[1], b.Hi[2]-b.Lo[2]) }

// Reach returns the largest absolute coordinate in the box.
func (b Box) Reach() float64 { return max(Reach(b.Lo), Reach(b.Hi)) }

// Reach returns a point's largest absolute coordinate.
func Reach(p [3]float64) float64 { return max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) }

// Step returns the distance between neighbouring float32 values at a coordinate.
func Step(x float64) float64 {
	const significandBits = 24
	_, exponent := math.Frexp(max(math.Abs(x), math.SmallestNonzeroFloat32))
	return math.Ldexp(1, exponent-significandBits)
}

// Far reports whether float32 positions in the box would lose millimetres or show steps, and a local origin would help.
func (b Box) Far() bool {
	reach, size := b.Reach(), b.Size()
	return !b.IsEmpty() && reach >= Near && reach > minReachPerSize*size && (reach >= MillimetreRange || Step(reach) > visibleStep*size)
}

// Origin returns a point near the centre of the box. Its coordinates are round numbers, so that a person can type them, and
// integers, which a float32 holds exactly anywhere on Earth.
func (b Box) Origin() (origin [3]float64) {
	unit := 1.0
	for 100*unit <= b.Size() {
		unit *= 10
	}
	for k := range origin {
		origin[k] = math.Round((b.Lo[k]+b.Hi[k])/2/unit)*unit + 0 // adding 0 drops the sign of -0
	}
	return origin
}

// Transformed returns the box around this one's corners after a transform.
func (b Box) Transformed(t mesh.Transform) Box {
	moved := Empty()
	for corner := 0; corner < 8 && !b.IsEmpty(); corner++ {
		p := b.Lo
		for k := range p {
			if corner>>k&1 == 1 {
				p[k] = b.Hi[k]
			}
		}
		moved.Grow(t.Apply(p))
	}
	return moved
}

// Widen returns a position in double precision.
func Widen(p [3]float32) [3]float64 { return [3]float64{float64(p[0]), float64(p[1]), float64(p[2])} }

// Offset returns a point as measured from an origin, in single precision.
func Offset(p, origin [3]float64) [3]float32 {
	return [3]float32{float32(p[0] - origin[0]), float32(p[1] - origin[1]), float32(p[2] - origin[2])}
}

// To returns the transform that moves 0, 0, 0 to an origin.
func To(origin [3]float64) mesh.Transform { return mesh.Translate(origin[0], origin[1], origin[2]) }

// From returns the transform that moves an origin to 0, 0, 0.
func From(origin [3]float64) mesh.Transform {
	return mesh.Translate(-origin[0], -origin[1], -origin[2])
}
