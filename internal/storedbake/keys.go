package storedbake

import (
	"cmp"
	"math"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// Hash is a running hash that is the same on every platform. It is stored in bakes, so it must not change.
type Hash uint64

// Add mixes in a word, with the finaliser of SplitMix64 (Steele et al. 2014).
func (h *Hash) Add(word uint64) {
	x := uint64(*h) ^ word + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	*h = Hash(x ^ x>>31)
}

// AddRounded mixes in numbers after rounding them to about a millionth of a magnitude,
// because functions such as the sine differ between platforms in their last bits.
func (h *Hash) AddRounded(magnitude float64, values ...float64) {
	const bitsKept = 20
	_, exponent := math.Frexp(magnitude * 1.1) // the factor moves powers of two away from a change of exponent
	h.Add(uint64(exponent))
	for _, value := range values {
		h.Add(math.Float64bits(math.Round(math.Ldexp(value, bitsKept-exponent)) + 0)) // adding 0 drops the sign of -0
	}
}

// ObjectKeys computes the keys by which objects are found in a bake. It caches the hash of each mesh.
type ObjectKeys map[*mesh.Mesh]Hash

// Of returns a hash of a valid mesh's positions and faces, and of its transform.
func (k ObjectKeys) Of(m *mesh.Mesh, t mesh.Transform) uint64 {
	h, known := k[m]
	if !known {
		h = shapeHash(m)
		k[m] = h
	}
	var largest float64
	for _, value := range t[:12] {
		largest = max(largest, math.Abs(value))
	}
	h.AddRounded(largest, t[:12]...) // the linear part
	h.AddRounded(1, t[12:15]...)     // the translation
	return uint64(h)
}

func shapeHash(m *mesh.Mesh) (h Hash) {
	var size float64
	for i := range m.Vertices {
		for _, x := range m.Vertices[i].Position {
			size = max(size, math.Abs(float64(x)))
		}
	}
	for i := range m.Vertices {
		p := m.Vertices[i].Position
		h.AddRounded(size, float64(p[0]), float64(p[1]), float64(p[2]))
	}
	for _, face := range m.Faces {
		for _, corner := range face.Corners[:face.Sides] {
			h.Add(uint64(corner)<<8 | uint64(face.Sides))
		}
	}
	return h
}

// TerrainKey returns a hash of a valid terrain's shape. It is never 0.
func TerrainKey(t *terrain.Terrain) uint64 {
	const maxSamples = 2049 // along a side; a larger grid is subsampled
	var h Hash
	columns, rows := t.Grid.Size()
	width, depth := t.Extent()
	low, high, mean := t.Grid.Summary()
	size, exaggeration := max(math.Abs(low), math.Abs(high)), cmp.Or(t.Exaggeration, 1)
	h.AddRounded(size, low, high, mean)
	for _, value := range []float64{float64(columns), float64(rows), width, depth, t.HeightScale * exaggeration, t.HeightOffset * exaggeration} {
		h.AddRounded(math.Abs(value), value)
	}
	if t.Grid.Paged() { // its samples depend on which pages have been read so far
		h.AddRounded(1, float64((*heightfield.Grid)(t.Grid).Version()))
		return uint64(h) | 1
	}
	for row := 0; row < rows; row += (rows + maxSamples - 1) / maxSamples {
		for column := 0; column < columns; column += (columns + maxSamples - 1) / maxSamples {
			h.AddRounded(size, float64(t.Grid.At(column, row)))
		}
	}
	return uint64(h) | 1
}
