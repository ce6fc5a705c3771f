package export

import (
	"math"
	"strconv"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
)

// IsFar reports whether a valid model would lose its millimetres if it were written as float32 world positions.
func IsFar(m *mesh.Model) bool { return recentre.AnyFar(recentre.Pieces(m)) }

// Positions returns a mesh's transformed vertices in double precision. It drops digits that are only float32 rounding noise, so
// that a coordinate read as 500000.623 is written as 500000.623.
func Positions(m *mesh.Mesh, t mesh.Transform) [][3]float64 {
	const maxNoise = 1e-4 // A tenth of a millimetre.
	box, linear := recentre.BoxOf(m), t
	linear[12], linear[13], linear[14] = 0, 0, 0
	var noise float64
	if !box.IsEmpty() && !box.Far() { // A mesh that is far in its own space holds absolute positions, which are kept as they are.
		// The renderer's interpolation between corners can round twice.
		noise = min(2*recentre.Step(box.Transformed(linear).Reach()), maxNoise)
	}
	positions := make([][3]float64, len(m.Vertices))
	for i := range m.Vertices {
		for k, x := range t.Apply(recentre.Widen(m.Vertices[i].Position)) {
			positions[i][k] = fewestDecimals(x, noise)
		}
	}
	return positions
}

// fewestDecimals returns the number within a tolerance of x that has the fewest decimal places, up to nine.
func fewestDecimals(x, tolerance float64) float64 {
	for scale := 1.0; scale <= 1e9; scale *= 10 {
		if rounded := math.Round(x*scale) / scale; math.Abs(rounded-x) <= tolerance {
			return rounded + 0 // Adding 0 drops the sign of -0.
		}
	}
	return x
}

// AppendDecimals appends each of a point's coordinates after a space, exactly and with no exponent.
func AppendDecimals(line []byte, p [3]float64) []byte {
	for _, x := range p {
		line = strconv.AppendFloat(append(line, ' '), x, 'f', -1, 64)
	}
	return line
}
