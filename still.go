package scarp

import (
	"context"
	"fmt"
	"image"

	"github.com/scarp3d/scarp/internal/render"
)

// The largest still, along a side and in all.
const (
	MaxStillSide   = 65535
	MaxStillPixels = 1 << 29
)

func (r *Renderer) newStill(scene *Scene, view View, width, height int) (*render.Still, error) {
	if min(width, height) < 1 || max(width, height) > MaxStillSide || int64(width)*int64(height) > MaxStillPixels {
		return nil, fmt.Errorf("a picture of %dx%d is outside 1 to %d pixels a side and %d in all", width, height, MaxStillSide, MaxStillPixels)
	}
	frame, err := r.describeFrame(scene, view, width, height)
	if err != nil {
		return nil, err
	}
	return r.passes.NewStill(frame, scene.Render.Samples, scene.Render.Tile), nil
}

// Image draws a scene and returns it as a screen would show it. Unlike [Renderer.Draw], it takes several samples a pixel
// if the scene asks for them, and can be larger than a texture.
func (r *Renderer) Image(scene *Scene, view View, width, height int) (*image.RGBA, error) {
	return r.ImageContext(context.Background(), scene, view, width, height)
}

// ImageContext is [Renderer.Image] that stops before the next tile or sample once the context ends.
func (r *Renderer) ImageContext(ctx context.Context, scene *Scene, view View, width, height int) (*image.RGBA, error) {
	still, err := r.newStill(scene, view, width, height)
	if err != nil {
		return nil, err
	}
	return still.Image(ctx)
}

// Floats is a picture of raw values.
type Floats struct {
	Width, Height int
	Pixels        [][3]float32 // top row first
}

// At returns a pixel.
func (f *Floats) At(x, y int) [3]float32 { return f.Pixels[y*f.Width+x] }

// Floats is like [Renderer.Image], but returns the view's own values, with no tone mapping and no antialiasing.
// Radiance has the precision of a half float.
func (r *Renderer) Floats(scene *Scene, view View, width, height int) (*Floats, error) {
	return r.FloatsContext(context.Background(), scene, view, width, height)
}

// FloatsContext is [Renderer.Floats] that stops as [Renderer.ImageContext] does.
func (r *Renderer) FloatsContext(ctx context.Context, scene *Scene, view View, width, height int) (*Floats, error) {
	still, err := r.newStill(scene, view, width, height)
	if err != nil {
		return nil, err
	}
	pixels, err := still.Floats(ctx)
	if err != nil {
		return nil, err
	}
	return &Floats{width, height, pixels}, nil
}
