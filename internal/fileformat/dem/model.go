package dem

import (
	"io"

	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/geo"
)

// File is a decoder's input: one file, already taken out of any zip or gzip file, and the user's settings for reading it.
type File struct {
	Data io.ReaderAt // stays readable after decoding, for a raster that reads on demand
	Size int64       // in bytes
	Name string      // a slash-separated path

	Encoding Encoding
	Raw      RawLayout
}

// Model is a digital elevation model: a file's samples, as stored or as decoded from colours, and their metadata.
type Model struct {
	// Raster holds the samples, with NaN for nodata. Its first row is the northernmost, unless Georeference says otherwise.
	terrain.Raster

	Format       string         // a description for the user; by default the Name of the [Format]
	Georeference *geo.Reference // nil if the file has none
	CellSize     float64        // in metres, for a file that states it but has no georeference; otherwise 0
	// CellSizeGuessed says that CellSize is the decoder's estimate, which the user is then told.
	CellSizeGuessed bool

	// A height is (value * Scale + Offset) * Unit metres. Scale and Unit are 0 if the file does not state them.
	Scale, Offset, Unit float64
	// GrayLevels is true if the values are an image's grey levels, which tend to span their full range whatever the heights.
	GrayLevels bool
	// FromColors is true if the values were decoded from Terrain-RGB or Terrarium colours.
	FromColors bool

	// Guesses lists what the decoder had to assume. Each is printed after the file's name, as in "has 3 bands; using the first".
	Guesses []string
}

// Encoding is how an image stores heights. It mirrors elevation.Encoding, which documents the values.
type Encoding string

// Encodings. The empty string means Auto.
const (
	Auto       Encoding = "auto"
	Gray       Encoding = "gray"
	TerrainRGB Encoding = "terrain-rgb"
	Terrarium  Encoding = "terrarium"
)

// RawLayout is the user's description of a raw file. It mirrors elevation.RawLayout, which documents the fields.
type RawLayout struct {
	Size            [2]int
	Type, ByteOrder string
}
