package render

import (
	"context"
	"image"
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/post"
	"github.com/scarp3d/scarp/internal/render/shade"
	"github.com/scarp3d/scarp/internal/render/visibility"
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
		var pixels [][4]float32
		err := s.eachSample(ctx, nil, func() error {
			sample, err := s.renderer.ReadPixels(inViewport)
			pixels = addShare(pixels, sample, s.frame.Samples)
			return err
		})
		for i, p := range pixels {
			floats[(tile.Min.Y+i/tile.Dx())*camera.Width+tile.Min.X+i%tile.Dx()] = view.Floats(p, camera.Eye)
		}
		return err
	})
}

// addShare adds one of n samples to their mean, which is nil at first.
func addShare(mean, sample [][4]float32, n int) [][4]float32 {
	if n == 1 {
		return sample
	}
	if mean == nil {
		mean = make([][4]float32, len(sample))
	}
	for i, pixel := range sample {
		for c, value := range pixel {
			mean[i][c] += value / float32(n)
		}
	}
	return mean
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

// eachSample draws the current tile with each jitter, and calls done after each. Without a recorder, it stops before tone mapping.
func (s *Still) eachSample(ctx context.Context, pictures pictureRecorder, done func() error) error {
	r, f := s.renderer, s.frame
	for i := range f.Samples {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		f.Camera.Jitter = stillJitter(i, f.Samples)
		bounds, err := r.updateScene(f)
		err = r.submit(f, bounds, err, output{pictures: pictures})
		r.earlierTiles = s.earlierTiles
		if err == nil {
			err = done()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// stillJitter returns the jitter of one of n samples. They are a Fibonacci lattice, which is even at any count.
func stillJitter(i, n int) [2]float64 {
	const goldenRatio = 0.6180339887                                              // its fractional part
	_, y := math.Modf(0.5 + (float64(i)-float64(n-1)/2)*goldenRatio + float64(n)) // adding n keeps it positive
	return [2]float64{(float64(i)+0.5)/float64(n) - 0.5, y - 0.5}
}

// stillPictures tone maps the samples of a still's tile, and averages them.
type stillPictures struct {
	mean    post.Refine
	picture pass.Scratch[image.Point, gpu.Texture]

	area    image.Rectangle // of the tile, in the viewport
	samples int             // recorded so far
	latest  *gpu.Texture
}

func (p *stillPictures) recordPicture(c *pass.Context, toneMap *post.ToneMap, in post.ToneMapInputs, _ visibility.Buffer) *gpu.Texture {
	p.latest = toneMap.Record(c, in, nil)
	if size := c.Size(); c.Samples > 1 {
		picture := p.picture.Get(c, size, func(scope *gpu.Scope) *gpu.Texture { return post.NewPicture(scope, size) })
		p.mean.Record(c, post.RefineInputs{Samples: p.latest, Picture: picture, Area: p.area}, p.samples, p.samples == c.Samples-1)
		p.latest = picture
	}
	p.samples++
	c.Mark("display")
	return p.latest
}

// tileColors returns an area of the viewport as RGBA bytes.
func (s *Still) tileColors(ctx context.Context, area image.Rectangle) ([]byte, error) {
	p := &s.renderer.stills
	p.area, p.samples = area, 0
	// Waiting for each sample lets the context stop the still promptly.
	if err := s.eachSample(ctx, p, s.renderer.context.Device().Wait); err != nil {
		return nil, err
	}
	return p.latest.ReadRect(area)
}
