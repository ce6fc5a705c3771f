// Package dem is what the readers of elevation files have in common: a digital elevation model as its file holds it.
// Package elevation picks the reader, and makes a terrain of the model.
package dem

import (
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/geo"
)

// Model is the samples of a file, as stored or decoded from colours, and what the file says of them.
type Model struct {
	terrain.Raster

	Format       string         // for people to read
	Georeference *geo.Reference // or nil
	CellSize     float64        // in metres, where that alone is known; else 0

	// A height is (value * Scale + Offset) * Unit metres. Scale and Unit are 0 where the file does not state them.
	Scale, Offset, Unit float64
	// Shades says that the values are levels of grey, which most often span their whole range whatever the heights.
	Shades bool

	// Guesses are what the reader had to assume, each a clause to follow the file's name.
	Guesses []string
}

// Encoding is elevation.Encoding, which explains it.
type Encoding string

// Encodings.
const (
	Auto       Encoding = "auto"
	Gray       Encoding = "gray"
	TerrainRGB Encoding = "terrain-rgb"
	Terrarium  Encoding = "terrarium"
)
