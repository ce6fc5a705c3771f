package elevation

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/codec/imagefile"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/geo"
	"github.com/scarp3d/scarp/terrain/internal/format/geotiff"
)

// OpenImage opens an image to drape on a terrain: a PNG, JPEG, WebP or GeoTIFF file, or its URL. The georeference comes from the
// file or from a world file beside it, and is nil if neither has one.
func OpenImage(ctx context.Context, name string) (img image.Image, place *geo.Reference, err error) {
	in, err := openInput(ctx, name)
	var head []byte
	if err == nil && in.r == nil {
		err = errors.New("it is a folder, not an image")
	}
	if err == nil {
		head, err = in.head(ctx)
	}
	if err == nil && geotiff.Is(head) {
		img, place, err = geotiff.DecodeImage(ctx, in.r, in.size, gpu.MaxTextureSize)
	} else if err == nil {
		img, err = imagefile.DecodeChecked(in.r, in.size, limits.CheckPixels)
	}
	if err == nil {
		place, err = in.completeGeoreference(place)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", in.label, err)
	}
	return img, place, nil
}
