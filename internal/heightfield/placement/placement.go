// Package placement finds where an image, such as a splat map or an aerial photograph, lies on a grid of heights.
package placement

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/scarp3d/scarp/terrain/geo"
)

// Window is a rectangle in the pixel coordinates of a grid or an image, in which the first sample is at (0.5, 0.5).
type Window struct{ Min, Max [2]float64 }

// Placement describes the texture that an image becomes on a grid.
type Placement struct {
	Window Window      // the part of the grid that the texture covers
	Size   image.Point // the texels that it needs in order to keep the image's detail
	// ToImage maps a point of the texture to one of the image, both from 0 to 1. It is nil if they are the same.
	ToImage func(u, v float64) (float64, float64)
}

// Raster is a grid or an image.
type Raster struct {
	Size         image.Point
	Georeference *geo.Reference // or nil
}

// Stretch lays an image over a whole grid. If it has a whole number of pixels for each sample, they are centred on the samples.
// Otherwise its edges go to the outermost samples, as a game's 1024 texels go with 1025 heights.
func Stretch(imageSize, gridSize image.Point) Placement {
	inset := 0.5
	if imageSize.X%gridSize.X == 0 && imageSize.Y%gridSize.Y == 0 {
		inset = 0
	}
	return Placement{Window: Window{[2]float64{inset, inset}, [2]float64{float64(gridSize.X) - inset, float64(gridSize.Y) - inset}}, Size: imageSize}
}

// Drape reprojects an image onto a grid if both are georeferenced, and otherwise stretches it.
func Drape(img, grid Raster) (Placement, error) {
	if grid.Georeference == nil || img.Georeference == nil {
		return Stretch(img.Size, grid.Size), nil
	}
	toGrid, err := img.Georeference.To(*grid.Georeference)
	if err != nil {
		return Placement{}, fmt.Errorf("%w; convert it with gdalwarp -t_srs", err)
	}
	toPixel, _ := grid.Georeference.To(*img.Georeference) // the inverse of a conversion that exists
	gridSize, imageSize := [2]float64{float64(grid.Size.X), float64(grid.Size.Y)}, [2]float64{float64(img.Size.X), float64(img.Size.Y)}

	// This goes from the grid to the image and back, since the outline of an image of the whole world is undefined in a local projection.
	used := Window{Max: gridSize}.transformed(toPixel).clipped(imageSize)
	w := used.transformed(toGrid).clipped(gridSize)
	if !(used.area() > 0 && w.area() > 0) {
		return Placement{}, errors.New("its georeference puts it off the terrain")
	}
	toImage := func(u, v float64) (float64, float64) {
		column, row := toPixel(w.Min[0]+u*(w.Max[0]-w.Min[0]), w.Min[1]+v*(w.Max[1]-w.Min[1]))
		return column / imageSize[0], row / imageSize[1]
	}
	texelsAlong := func(u0, v0, u1, v1 float64) int {
		u0, v0 = toImage(u0, v0)
		u1, v1 = toImage(u1, v1)
		const minTexels, maxTexels = 256, 1 << 20 // the minimum keeps the outline of an image of a few pixels sharp
		return int(min(max(math.Round(math.Hypot((u1-u0)*imageSize[0], (v1-v0)*imageSize[1])), minTexels), maxTexels))
	}
	return Placement{w, image.Pt(texelsAlong(0, 0.5, 1, 0.5), texelsAlong(0.5, 0, 0.5, 1)), toImage}, nil
}

// transformed returns the bounds of the window in other coordinates, from a lattice of points in it.
func (w Window) transformed(convert func(x, y float64) (float64, float64)) Window {
	const steps, huge = 4, 1e30
	out := Window{[2]float64{huge, huge}, [2]float64{-huge, -huge}}
	for i := range (steps + 1) * (steps + 1) {
		x, y := convert(w.Min[0]+(w.Max[0]-w.Min[0])*float64(i%(steps+1))/steps, w.Min[1]+(w.Max[1]-w.Min[1])*float64(i/(steps+1))/steps)
		if !math.IsNaN(x + y) {
			out = Window{[2]float64{min(out.Min[0], x), min(out.Min[1], y)}, [2]float64{max(out.Max[0], x), max(out.Max[1], y)}}
		}
	}
	return out
}

func (w Window) clipped(size [2]float64) Window {
	return Window{[2]float64{max(w.Min[0], 0), max(w.Min[1], 0)}, [2]float64{min(w.Max[0], size[0]), min(w.Max[1], size[1])}}
}

func (w Window) area() float64 { return max(w.Max[0]-w.Min[0], 0) * max(w.Max[1]-w.Min[1], 0) }
