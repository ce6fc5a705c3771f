package scenefile

import (
	"context"
	"fmt"
	"image"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/internal/generate"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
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
// A draft is coarse only if the scene keeps its own camera, since any other is placed by the heights.
func (l *loader) landscape(ownCamera bool) (*scarp.Scene, error) {
	type landscapeKey struct{ coarse bool }
	key := landscapeKey{l.Draft && ownCamera}
	shared, err := cached(l, key, func() (*scarp.Scene, error) {
		l.willRead(landscape)
		if key.coarse {
			return coarseLandscape()
		}
		return scarp.Landscape(), nil
	})
	if err != nil {
		return nil, err
	}
	scene, ground := *shared, *shared.Terrain
	scene.Terrain = &ground
	return &scene, nil
}

// coarseLandscape is [scarp.Landscape] before its finest erosion.
func coarseLandscape() (*scarp.Scene, error) {
	side, heights := generate.CoarseMountains()
	grid, err := terrain.NewGrid(side, side, heights)
	if err != nil {
		return nil, err
	}
	scene, err := scarp.NewScene(terrain.New(grid, generate.MountainsExtent/float64(side-1), 1))
	if err != nil {
		return nil, err
	}
	scene.Camera = scarp.Camera{Eye: vec.Of(generate.MountainsEye), Target: vec.Of(generate.MountainsTarget), FOV: generate.MountainsFOV}
	scene.Sun.Azimuth, scene.Sun.Elevation = generate.MountainsSunAzimuth, generate.MountainsSunElevation
	return scene, nil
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
