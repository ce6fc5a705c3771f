// Package vec is the double-precision vector maths of the CPU side.
package vec

import "math"

// V3 is a point or a direction. Scarp is right-handed with Y up, in metres.
type V3 struct{ X, Y, Z float64 }

// Add returns a + b.
func (a V3) Add(b V3) V3 { return V3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a V3) Sub(b V3) V3 { return V3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a V3) Scale(s float64) V3 { return V3{a.X * s, a.Y * s, a.Z * s} }

// Dot returns the scalar product.
func (a V3) Dot(b V3) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the right-handed vector product.
func (a V3) Cross(b V3) V3 {
	return V3{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Len returns the length.
func (a V3) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a scaled to length 1.
func (a V3) Unit() V3 { return a.Scale(1 / a.Len()) }

// Float32 returns the components as a shader takes them.
func (a V3) Float32() [3]float32 { return [3]float32{float32(a.X), float32(a.Y), float32(a.Z)} }

// Radians converts an angle from degrees.
func Radians(degrees float64) float64 { return degrees * math.Pi / 180 }

// Bearing returns the unit vector at an azimuth, in degrees clockwise from north (-Z),
// and an elevation, in degrees above the horizon.
func Bearing(azimuth, elevation float64) V3 {
	sinA, cosA := math.Sincos(Radians(azimuth))
	sinE, cosE := math.Sincos(Radians(elevation))
	return V3{sinA * cosE, sinE, -cosA * cosE}
}
