// Package limits holds the largest sizes that a terrain and its files may have. Readers check them from headers,
// before they allocate. docs/limits.md lists them.
package limits

import (
	"fmt"
	"image"
)

// In samples.
const (
	Side     = 1 << 20
	InMemory = 100_000_000
	Paged    = 1 << 36 // which keeps the table that finds a page within 16 MB
	// Pass is the most that are read from end to end, for want of an overview.
	Pass = 1 << 32
)

// In bytes.
const (
	Block     = 64 << 20  // a TIFF's tile or strip when decoded; several are at once
	LoneBlock = 256 << 20 // likewise, if it is the whole image
	Unpacked  = 512 << 20 // one file out of a zip or gzip file, which is held in memory
	Companion = 16 << 20  // a world file, .prj or .aux.xml
)

// Tiles is the most files that open as one terrain.
const Tiles = 100_000

// CheckSize returns an error unless a raster of at most so many samples can have this size.
func CheckSize(width, height int, most int64) error {
	if min(width, height) < 2 {
		return fmt.Errorf("a terrain needs at least 2x2 samples, not %dx%d", width, height)
	}
	if max(width, height) > Side || int64(width)*int64(height) > most {
		return fmt.Errorf("%dx%d is over the limit of %d samples, and %d a side", width, height, most, Side)
	}
	return nil
}

// CheckPixels returns an error if an image is too large to be decoded in memory.
func CheckPixels(width, height int) error {
	if int64(width)*int64(height) > InMemory {
		return fmt.Errorf("%dx%d is over the limit of %d pixels", width, height, InMemory)
	}
	return nil
}

// CheckPass returns an error if a level is too large to be read from end to end.
func CheckPass(size image.Point) error {
	if int64(size.X)*int64(size.Y) > Pass {
		return fmt.Errorf("%dx%d is over the limit of %d samples without overviews; add them with: gdal_translate -of COG IN OUT.tif", size.X, size.Y, int64(Pass))
	}
	return nil
}
