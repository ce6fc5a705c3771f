package scenefile

import (
	"context"
	"fmt"
	"image"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/terrain/elevation"
	"github.com/scarp3d/scarp/terrain/geo"
)

// openElevation returns data whose terrain the caller may change, though it may share its grid.
func (l *loader) openElevation(path string, options elevation.Options) (*elevation.Data, error) {
	type elevationKey struct{ path, options string }
	unscaled := options
	unscaled.CellSize, unscaled.HeightScale = [2]float64{}, 0
	shared, err := cached(l, elevationKey{path, fmt.Sprint(unscaled)}, func() (*elevation.Data, error) {
		l.willRead(weburl.Redact(path))
		return elevation.Open(context.Background(), path, options)
	})
	if err != nil {
		return nil, err
	}
	return shared.Rescaled(options.CellSize, options.HeightScale)
}

// landscape returns a copy of the built-in scene that the caller may change, though it shares its grid.
func (l *loader) landscape() *scarp.Scene {
	type landscapeKey struct{}
	shared, _ := cached(l, landscapeKey{}, func() (*scarp.Scene, error) {
		l.willRead(landscape)
		return scarp.Landscape(), nil
	})
	scene, ground := *shared, *shared.Terrain
	scene.Terrain = &ground
	return &scene
}

// openImage reads an image to lay on a terrain.
func (l *loader) openImage(path string) (image.Image, *geo.Reference, error) {
	type imagePath string
	type placed struct {
		image image.Image
		place *geo.Reference
	}
	p, err := cached(l, imagePath(path), func() (p placed, err error) {
		l.willRead(weburl.Redact(path))
		p.image, p.place, err = elevation.OpenImage(context.Background(), path)
		return p, err
	})
	return p.image, p.place, err
}
