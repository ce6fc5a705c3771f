package scarp

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render"
)

// The largest still, along a side and in all.
const (
	MaxStillSide   = 65535
	MaxStillPixels = 1 << 29
)

// A still is drawn whole up to this many pixels, and beyond that in tiles of this side.
const (
	mostUntiled = 4096 * 2304
	usualTile   = 2048
)

// still is a picture that is drawn tile by tile, and in each tile sample by sample.
type still struct {
	ctx   context.Context
	frame render.Frame
	tile  int
}

func newStill(ctx context.Context, scene *Scene, view View, width, height int) (*still, error) {
	if min(width, height) < 1 || max(width, height) > MaxStillSide || int64(width)*int64(height) > MaxStillPixels {
		return nil, fmt.Errorf("a picture of %dx%d is outside 1 to %d pixels a side and %d in all", width, height, MaxStillSide, MaxStillPixels)
	}
	var frame render.Frame
	err := describe(&frame, scene, view, width, height)
	s := &still{ctx, frame, (scene.Render.Tile + 1) &^ 1}
	if s.frame.Still = true; s.frame.Lit() && scene.Render.Samples > 1 {
		s.frame.Samples, s.frame.Antialias = scene.Render.Samples, false
	}
	if s.tile == 0 {
		if s.tile = max(width, height); s.tile > gpu.MaxTextureSize || width*height > mostUntiled {
			s.tile = usualTile
		}
	}
	return s, err
}

// drawTiles sets the frame's window around each tile in turn, for draw to fill.
func (r *Renderer) drawTiles(s *still, draw func(tile image.Rectangle) error) error {
	whole := image.Rect(0, 0, s.frame.Width, s.frame.Height)
	r.settings, r.earlier = s.frame.Tessellation, nil
	for y := 0; y < whole.Dy(); y += s.tile {
		for x := 0; x < whole.Dx(); x += s.tile {
			if x+y > 0 {
				counts, err := r.counts()
				if err != nil {
					return err
				}
				r.earlier = &counts
			}
			tile := image.Rect(x, y, x+s.tile, y+s.tile).Intersect(whole)
			s.frame.Window = tile.Inset(-s.frame.Margin()).Intersect(whole)
			if err := draw(tile); err != nil {
				return err
			}
		}
	}
	return nil
}

// mean averages what draw returns for each sample. The samples lie on a golden lattice, which is even at any count.
func (s *still) mean(draw func() ([][4]float32, error)) (sum [][4]float32, err error) {
	const golden = 0.6180339887
	n := s.frame.Samples
	for i := range n {
		_, y := math.Modf(0.5 + (float64(i)-float64(n-1)/2)*golden + float64(n))
		s.frame.Jitter = [2]float64{(float64(i)+0.5)/float64(n) - 0.5, y - 0.5}
		sample, err := draw()
		if err != nil || n == 1 {
			return sample, err
		}
		if sum == nil {
			sum = make([][4]float32, len(sample))
		}
		for j, pixel := range sample {
			for c, value := range pixel {
				sum[j][c] += value / float32(n)
			}
		}
	}
	return sum, nil
}

// drawSample submits one sample of a tile, unless the context has ended.
func (r *Renderer) drawSample(s *still, target gpu.Target) error {
	if s.ctx.Err() != nil {
		return context.Cause(s.ctx)
	}
	return r.passes.Draw(&s.frame, target)
}

// Image draws a scene and returns it as a screen would show it. Unlike [Renderer.Draw], it takes several samples a pixel
// if the scene asks for them, and can be larger than a texture.
func (r *Renderer) Image(scene *Scene, view View, width, height int) (*image.RGBA, error) {
	return r.ImageContext(context.Background(), scene, view, width, height)
}

// ImageContext is [Renderer.Image] that stops before the next tile or sample once the context ends.
func (r *Renderer) ImageContext(ctx context.Context, scene *Scene, view View, width, height int) (*image.RGBA, error) {
	s, err := newStill(ctx, scene, view, width, height)
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	err = r.drawTiles(s, func(tile image.Rectangle) error {
		pixels, err := r.displayed(s, tile)
		for y := 0; y < tile.Dy() && err == nil; y++ {
			copy(picture.Pix[picture.PixOffset(tile.Min.X, tile.Min.Y+y):], pixels[4*y*tile.Dx():][:4*tile.Dx()])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return picture, nil
}

// displayed returns a tile's bytes. Samples are averaged after tone mapping, so that a glint cannot fill its pixel.
func (r *Renderer) displayed(s *still, tile image.Rectangle) ([]byte, error) {
	scope, window := r.device.NewScope(), s.frame.Window
	defer scope.Release()
	target := scope.Texture(gpu.TextureSpec{Label: "the picture", Width: window.Dx(), Height: window.Dy(), Format: gpu.RGBA8, Usage: gpu.Attachment})
	if target == nil {
		return nil, scope.Err()
	}
	draw := func() ([]byte, error) {
		if err := r.drawSample(s, target); err != nil {
			return nil, err
		}
		return target.ReadRect(tile.Sub(window.Min))
	}
	if s.frame.Samples == 1 {
		return draw()
	}
	// Squares stand in for linear light. A colour that is premultiplied by alpha has one alpha too many in its square.
	sum, err := s.mean(func() ([][4]float32, error) {
		bytes, err := draw()
		linear := make([][4]float32, len(bytes)/4)
		for i := range linear {
			p := bytes[4*i:][:4]
			alpha := float32(p[3])
			for c, value := range p[:3] {
				linear[i][c] = float32(value) * float32(value) / max(alpha, 1)
			}
			linear[i][3] = alpha
		}
		return linear, err
	})
	bytes := make([]byte, 0, 4*len(sum))
	for _, p := range sum {
		for _, value := range p[:3] {
			bytes = append(bytes, byte(math.Sqrt(float64(value*p[3]))+0.5))
		}
		bytes = append(bytes, byte(p[3]+0.5))
	}
	return bytes, err
}

// Floats is a picture of raw values.
type Floats struct {
	Width, Height int
	Pixels        [][3]float32 // top row first
}

// At returns a pixel.
func (f *Floats) At(x, y int) [3]float32 { return f.Pixels[y*f.Width+x] }

// Floats is like [Renderer.Image], but returns the view's own values, with no tone mapping and no smoothing of edges.
// Radiance has the precision of a half float.
func (r *Renderer) Floats(scene *Scene, view View, width, height int) (*Floats, error) {
	return r.FloatsContext(context.Background(), scene, view, width, height)
}

// FloatsContext is [Renderer.Floats] that stops as [Renderer.ImageContext] does.
func (r *Renderer) FloatsContext(ctx context.Context, scene *Scene, view View, width, height int) (*Floats, error) {
	s, err := newStill(ctx, scene, view, width, height)
	if err != nil {
		return nil, err
	}
	out := &Floats{width, height, make([][3]float32, width*height)}
	err = r.drawTiles(s, func(tile image.Rectangle) error {
		pixels, err := s.mean(func() ([][4]float32, error) {
			if err := r.drawSample(s, nil); err != nil {
				return nil, err
			}
			return r.passes.Picture(&s.frame, tile)
		})
		for i, p := range pixels {
			out.Pixels[(tile.Min.Y+i/tile.Dx())*width+tile.Min.X+i%tile.Dx()] = view.value(p, scene.Camera.Eye)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}
