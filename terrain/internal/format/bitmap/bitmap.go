// Package bitmap reads heights from PNG, JPEG and WebP images: grey levels, or Terrain-RGB or Terrarium colours.
// Transparent pixels are nodata.
package bitmap

import (
	"context"

	"github.com/scarp3d/scarp/internal/codec/imagefile"
	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

func init() {
	dem.Register(dem.Format{
		Name: "PNG", Rank: 2, Extensions: []string{".png"}, Magic: []string{"\x89PNG"}, Decode: decoder("PNG", checkGridSize),
		UsesEncoding: true, Tiles: &dem.TileRule{GridNames: true, WebExtensions: []string{".png", ".pngraw"}}, // .pngraw is Mapbox's
	})
	dem.Register(dem.Format{
		Name: "JPEG", Rank: 3, Extensions: []string{".jpg", ".jpeg"}, Magic: []string{"\xff\xd8\xff"}, Decode: decoder("JPEG", limits.CheckPixels),
		AfterHeaderless: true, UsesEncoding: true, Tiles: &dem.TileRule{},
	})
	dem.Register(dem.Format{
		Name: "WebP", Rank: 4, Extensions: []string{".webp"}, Magic: []string{"RIFF????WEBP"}, Decode: decoder("WebP", limits.CheckPixels),
		AfterHeaderless: true, UsesEncoding: true, Tiles: &dem.TileRule{WebExtensions: []string{".webp"}},
	})
}

func checkGridSize(width, height int) error { return limits.CheckSize(width, height, limits.InMemory) }

func decoder(name string, checkSize func(width, height int) error) func(context.Context, dem.File) (*dem.Model, error) {
	return func(_ context.Context, f dem.File) (*dem.Model, error) {
		img, err := imagefile.DecodeChecked(f.Data, f.Size, checkSize)
		if err != nil {
			return nil, err
		}
		return raster.FromImage(img, name, f.Encoding)
	}
}
