// Package heightexr reads heights from scanline OpenEXR images.
package heightexr

import (
	"image"
	"io"

	"github.com/scarp3d/scarp/internal/codec/exr"
	"github.com/scarp3d/scarp/terrain/internal/dem"
	"github.com/scarp3d/scarp/terrain/internal/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Decode reads the channel Y, or else R, or else the first. Infinities and NaN are nodata.
func Decode(r io.ReaderAt, size int64) (*dem.Model, error) {
	file, err := exr.Open(r, size)
	if err != nil {
		return nil, err
	}
	if err := limits.CheckSize(file.Width, file.Height, limits.InMemory); err != nil {
		return nil, err
	}
	channels, err := file.Read(file.Gray())
	if err != nil {
		return nil, err
	}
	values := channels[0]
	for i, value := range values {
		values[i] = raster.Sane(value)
	}
	return &dem.Model{Raster: &raster.Memory{Size: image.Pt(file.Width, file.Height), Values: values}, Format: "OpenEXR, channel " + file.Gray()}, nil
}
