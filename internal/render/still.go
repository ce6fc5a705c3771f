package render

import (
	"context"
	"image"
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/post"
	"github.com/scarp3d/scarp/internal/render/shade"
	"github.com/scarp3d/scarp/tess"
)

// A still is drawn whole up to this many pixels, and beyond that in tiles of this side.
const (
	maxUntiledPixels = 4096 * 2304
	defaultTileSide  = 2048
)

// Still is a picture that is drawn tile by tile, and in each tile sample by sample. It does not depend on earlier frames.
type Still struct {
	renderer *Renderer
	frame    *pass.Frame
	tileSide int

	earlierTiles tess.Stats
}

// NewStill prepares a still of a frame, which it changes as it draws. Only a lit view takes several samples.
// With a tile side of 0, only a large picture is tiled.
func (r *Renderer) NewStill(f *pass.Frame, samples, tileSide int) *Still {
	f.Still = true
	if f.Lit() && samples > 1 {
		f.Samples, f.Antialias = samples, false
	}
	if tileSide == 0 {
		tileSide = max(f.Camera.Width, f.Camera.Height)
		if tileSide > gpu.MaxTextureSize || f.Camera.Width*f.Camera.Height > maxUntiledPixels {
			tileSide = defaultTileSide
		}
	}
	// Tiles start on even pixels, so that they agree on the grid of the half-resolution passes.
	return &Still{renderer: r, frame: f, tileSide: (tileSide + 1) &^ 1}
}

// Image draws the still as a screen would show it. It stops before the next tile or sample once the context ends.
func (s *Still) Image(ctx context.Context) (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, s.frame.Camera.Width, s.frame.Camera.Height))
	err := s.eachTile(func(tile, inViewport image.Rectangle) error {
		pixels, err := s.tileColors(ctx, inViewport)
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

// Floats draws the still without tone mapping, and returns the view's values, top row first.
func (s *Still) Floats(ctx context.Context) ([][3]float32, error) {
	camera, view := &s.frame.Camera, s.frame.View()
	floats := make([][3]float32, camera.Width*camera.Height)
	return floats, s.eachTile(func(tile, inViewport image.Rectangle) error {
		pixels, err := s.meanOfSamples(func() ([][4]float32, error) {
			if err := s.drawSample(ctx, nil); err != nil {
				return nil, err
			}
			return s.renderer.ReadPixels(inViewport)
		})
		for i, p := range pixels {
			floats[(tile.Min.Y+i/tile.Dx())*camera.Width+tile.Min.X+i%tile.Dx()] = view.Floats(p, camera.Eye)
		}
		return err
	})
}

// eachTile crops the camera to each tile and its overlap in turn. The function draw gets the tile's place in the picture and in that viewport.
func (s *Still) eachTile(draw func(tile, inViewport image.Rectangle) error) error {
	camera := &s.frame.Camera
	whole := image.Rect(0, 0, camera.Width, camera.Height)
	for y := 0; y < whole.Dy(); y += s.tileSide {
		for x := 0; x < whole.Dx(); x += s.tileSide {
			if x+y > 0 {
				stats, _, err := s.renderer.Stats()
				if err != nil {
					return err
				}
				s.earlierTiles = stats
			}
			tile := image.Rect(x, y, x+s.tileSide, y+s.tileSide).Intersect(whole)
			camera.Crop = tile.Inset(-s.overlap()).Intersect(whole)
			if err := draw(tile, tile.Sub(camera.Crop.Min)); err != nil {
				return err
			}
		}
	}
	return nil
}

// overlap returns how many pixels away anything can be that affects a pixel. It is even, like the tiles' corners.
func (s *Still) overlap() int {
	const (
		neighbours = 2  // normals are taken from the depths of neighbouring pixels
		filters    = 32 // the blur of ambient occlusion, and then FXAA's search
	)
	if !s.frame.Lit() {
		return neighbours
	}
	return filters + 2*int(shade.OcclusionRadiusPx(s.frame)/2+2)
}

func (s *Still) drawSample(ctx context.Context, target gpu.Target) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	err := s.renderer.Draw(s.frame, post.Target{Color: target})
	s.renderer.earlierTiles = s.earlierTiles
	return err
}

// stillJitter returns the jitter of one of n samples. They are a Fibonacci lattice, which is even at any count.
func stillJitter(i, n int) [2]float64 {
	const goldenRatio = 0.6180339887                                              // its fractional part
	_, y := math.Modf(0.5 + (float64(i)-float64(n-1)/2)*goldenRatio + float64(n)) // adding n keeps it positive
	return [2]float64{(float64(i)+0.5)/float64(n) - 0.5, y - 0.5}
}

// meanOfSamples averages what draw returns for each jitter.
func (s *Still) meanOfSamples(draw func() ([][4]float32, error)) (mean [][4]float32, err error) {
	n := s.frame.Samples
	for i := range n {
		s.frame.Camera.Jitter = stillJitter(i, n)
		sample, err := draw()
		if err != nil || n == 1 {
			return sample, err
		}
		if mean == nil {
			mean = make([][4]float32, len(sample))
		}
		for j, pixel := range sample {
			for c, value := range pixel {
				mean[j][c] += value / float32(n)
			}
		}
	}
	return mean, nil
}

// tileColors returns an area of the viewport as RGBA bytes. Samples are averaged after tone mapping, so that one glint cannot saturate its pixel.
func (s *Still) tileColors(ctx context.Context, area image.Rectangle) ([]byte, error) {
	scope := s.renderer.context.Device().NewScope()
	defer scope.Release()
	target := pass.NewTexture(scope, "the picture", s.frame.Camera.Crop.Size(), gpu.RGBA8, gpu.Attachment)
	if target == nil {
		return nil, scope.Err()
	}
	draw := func() ([]byte, error) {
		if err := s.drawSample(ctx, target); err != nil {
			return nil, err
		}
		return target.ReadRect(area)
	}
	if s.frame.Samples == 1 {
		return draw()
	}
	mean, err := s.meanOfSamples(func() ([][4]float32, error) {
		bytes, err := draw()
		return decodeGamma2(bytes), err
	})
	return encodeGamma2(mean), err
}

// decodeGamma2 takes premultiplied RGBA bytes to premultiplied linear light, from 0 to 255, with a gamma of 2 standing in for sRGB.
// Squaring a premultiplied colour also squares its alpha, so one alpha is divided out.
func decodeGamma2(bytes []byte) [][4]float32 {
	linear := make([][4]float32, len(bytes)/4)
	for i := range linear {
		p := bytes[4*i:][:4]
		alpha := float32(p[3])
		for c, value := range p[:3] {
			linear[i][c] = float32(value) * float32(value) / max(alpha, 1)
		}
		linear[i][3] = alpha
	}
	return linear
}

// encodeGamma2 is the inverse of decodeGamma2.
func encodeGamma2(linear [][4]float32) []byte {
	bytes := make([]byte, 0, 4*len(linear))
	for _, p := range linear {
		for _, value := range p[:3] {
			bytes = append(bytes, byte(math.Sqrt(float64(value*p[3]))+0.5))
		}
		bytes = append(bytes, byte(p[3]+0.5))
	}
	return bytes
}
