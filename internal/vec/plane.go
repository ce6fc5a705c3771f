package vec

// Plane is the affine function dot(Normal, p) + Offset. As a side of a volume it is positive inside.
// It also serves as a row of a projection matrix.
type Plane struct {
	Normal V3
	Offset float64
}

// PlaneThrough returns the plane through a point.
func PlaneThrough(point, normal V3) Plane { return Plane{normal, -normal.Dot(point)} }

// At evaluates the function. For a unit normal that is the point's signed distance.
func (p Plane) At(point V3) float64 { return p.Normal.Dot(point) + p.Offset }

// Scale returns the function times s.
func (p Plane) Scale(s float64) Plane { return Plane{p.Normal.Scale(s), p.Offset * s} }

// Add returns the sum of two functions.
func (p Plane) Add(q Plane) Plane { return Plane{p.Normal.Add(q.Normal), p.Offset + q.Offset} }

// Float32 returns the coefficients as a shader takes them.
func (p Plane) Float32() [4]float32 {
	return [4]float32{float32(p.Normal.X), float32(p.Normal.Y), float32(p.Normal.Z), float32(p.Offset)}
}

// MatrixOfRows returns a 4x4 matrix in WGSL's column-major order.
func MatrixOfRows(rows [4]Plane) (m [16]float32) {
	for i, row := range rows {
		for j, value := range row.Float32() {
			m[4*j+i] = value
		}
	}
	return m
}
