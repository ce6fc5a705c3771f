// Package limits defines the maximum sizes of a terrain and its files. Readers check headers against them before they allocate.
// docs/elevation.md lists them for users.
package limits

import (
	"fmt"
	"image"
)

// In samples.
const (
	Side     = 1 << 20     // along either axis
	InMemory = 100_000_000 // in a raster that is read whole
	Paged    = 1 << 36     // in a streamed raster; this keeps the page table within 16 MB
	// Pass bounds a raster that has to be scanned in full because it has no overview.
	Pass = 1 << 32
)

// In bytes.
const (
	Block           = 64 << 20  // a decoded TIFF tile or strip; several may be decoded at once
	WholeImageBlock = 256 << 20 // a decoded TIFF block that is the whole image
	Unpacked        = 512 << 20 // one file unpacked from a zip or gzip file into memory
	Sidecar         = 16 << 20  // a world file, .prj or .aux.xml
)

// Tiles is the maximum number of files in one terrain.
const Tiles = 100_000

// CheckSize returns an error unless a raster is at least 2x2, at most Side along each axis, and has at most maxSamples.
func CheckSize(width, height int, maxSamples int64) error {
	if min(width, height) < 2 {
		return fmt.Errorf("a terrain needs at least 2x2 samples, not %dx%d", width, height)
	}
	if max(width, height) > Side || int64(width)*int64(height) > maxSamples {
		return fmt.Errorf("%dx%d is over the limit of %d samples, and %d a side", width, height, maxSamples, Side)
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
