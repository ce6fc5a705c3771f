// Package rastertest gives tests a terrain.Raster of any size.
package rastertest

import (
	"context"
	"fmt"
	"image"
	"sync/atomic"
)

// Raster computes its samples on demand from a function.
type Raster struct {
	// Sizes has the size of each level in samples, from the finest to the coarsest.
	Sizes []image.Point
	// Height gives the height at a position, in samples of the finest level.
	Height func(column, row float64) float64
	// Before, if not nil, is called at the start of each read. It can delay the read, or fail it.
	Before func(ctx context.Context, level int) error

	// Reads and Closes count the calls of Read and Close.
	Reads, Closes atomic.Int64
}

// New returns a raster with one overview for each reduction factor. The overviews' sizes are rounded up.
func New(width, height int, heights func(column, row float64) float64, factors ...int) *Raster {
	r := &Raster{Sizes: []image.Point{{width, height}}, Height: heights}
	for _, factor := range factors {
		r.Sizes = append(r.Sizes, image.Pt((width+factor-1)/factor, (height+factor-1)/factor))
	}
	return r
}

// Levels returns Sizes.
func (r *Raster) Levels() []image.Point { return r.Sizes }

// Read evaluates Height at the centre of each sample in an area. It fails if the area is not within the level.
func (r *Raster) Read(ctx context.Context, level int, area image.Rectangle, values []float32) error {
	r.Reads.Add(1)
	size := r.Sizes[level]
	if area.Empty() || !area.In(image.Rectangle{Max: size}) || len(values) != area.Dx()*area.Dy() {
		return fmt.Errorf("%d values of %v in a level of %v", len(values), area, size)
	}
	if r.Before != nil {
		if err := r.Before(ctx, level); err != nil {
			return err
		}
	}
	stepX, stepY := float64(r.Sizes[0].X)/float64(size.X), float64(r.Sizes[0].Y)/float64(size.Y)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			values[(y-area.Min.Y)*area.Dx()+x-area.Min.X] = float32(r.Height((float64(x)+0.5)*stepX-0.5, (float64(y)+0.5)*stepY-0.5))
		}
	}
	return nil
}

// Close only counts the call.
func (r *Raster) Close() error {
	r.Closes.Add(1)
	return nil
}
