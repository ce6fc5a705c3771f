package lightdata

import (
	"cmp"
	"math"

	"github.com/scarp3d/scarp/internal/terraingpu"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// Hash is a running hash that is the same on every platform. Stored bakes depend on it.
type Hash uint64

// Add mixes in a word, with the finaliser of SplitMix64 (Steele et al. 2014).
func (h *Hash) Add(word uint64) {
	x := uint64(*h) ^ word + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	*h = Hash(x ^ x>>31)
}

// AddRounded mixes in numbers to a millionth of some size. Platforms differ in the last bits of a sine.
func (h *Hash) AddRounded(size float64, values ...float64) {
	_, exponent := math.Frexp(size * 1.1) // which keeps round sizes away from a step
	h.Add(uint64(exponent))
	for _, value := range values {
		h.Add(math.Float64bits(math.Round(math.Ldexp(value, 20-exponent)) + 0)) // adding 0 drops the sign of -0
	}
}

// Keys names objects by their shape and place. It remembers the meshes that it has seen.
type Keys map[*mesh.Mesh]Hash

// Object returns a number that changes with a valid mesh's shape and with its transform.
func (k Keys) Object(m *mesh.Mesh, t mesh.Transform) uint64 {
	h, known := k[m]
	if !known {
		h = meshHash(m)
		k[m] = h
	}
	var stretch float64
	for _, value := range t[:12] {
		stretch = max(stretch, math.Abs(value))
	}
	h.AddRounded(stretch, t[:12]...)
	h.AddRounded(1, t[12:15]...)
	return uint64(h)
}

func meshHash(m *mesh.Mesh) (h Hash) {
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

// TerrainKey returns a number that changes with a valid terrain's shape, and is not 0.
func TerrainKey(t *terrain.Terrain) uint64 {
	const most = 2049 // samples along a side that are looked at
	var h Hash
	columns, rows := t.Grid.Size()
	width, depth := t.Extent()
	low, high, mean := t.Grid.Summary()
	size, exaggeration := max(math.Abs(low), math.Abs(high)), cmp.Or(t.Exaggeration, 1)
	h.AddRounded(size, low, high, mean)
	for _, value := range []float64{float64(columns), float64(rows), width, depth, t.HeightScale * exaggeration, t.HeightOffset * exaggeration} {
		h.AddRounded(math.Abs(value), value)
	}
	if t.Grid.Paged() { // its samples depend on what has been read so far
		h.AddRounded(1, float64(terraingpu.Edits(t.Grid)))
		return uint64(h) | 1
	}
	for row := 0; row < rows; row += (rows + most - 1) / most {
		for column := 0; column < columns; column += (columns + most - 1) / most {
			h.AddRounded(size, float64(t.Grid.At(column, row)))
		}
	}
	return uint64(h) | 1
}
