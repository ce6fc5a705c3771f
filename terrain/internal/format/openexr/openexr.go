// Package openexr reads heights from scanline OpenEXR images.
package openexr

import (
	"context"
	"image"

	"github.com/scarp3d/scarp/internal/codec/exr"
	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

func init() {
	dem.Register(dem.Format{
		Name: "OpenEXR", Rank: 5, Extensions: []string{".exr"}, Match: exr.Is, Decode: decode, Tiles: &dem.TileRule{GridNames: true},
	})
}

// decode reads the channel Y, or else R, or else the first. Infinities and NaN are nodata.
func decode(_ context.Context, f dem.File) (*dem.Model, error) {
	file, err := exr.Open(f.Data, f.Size)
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
		values[i] = raster.FiniteOrNodata(value)
	}
	return &dem.Model{Raster: &raster.Memory{Size: image.Pt(file.Width, file.Height), Values: values}, Format: "OpenEXR, channel " + file.Gray()}, nil
}
