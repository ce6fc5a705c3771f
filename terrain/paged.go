package terrain

import (
	"context"
	"errors"
	"image"
)

// OpenGrid makes a grid of a raster. The context covers the opening only.
func OpenGrid(ctx context.Context, raster Raster) (*Grid, error) {
	levels := raster.Levels()
	if len(levels) == 0 {
		return nil, errors.New("the raster has no levels")
	}
	size := levels[0]
	if err := CheckSize(size.X, size.Y); err != nil {
		return nil, err
	}
	values := make([]float32, size.X*size.Y)
	if err := raster.Read(ctx, 0, image.Rectangle{Max: size}, values); err != nil {
		return nil, err
	}
	return NewGrid(size.X, size.Y, values)
}
