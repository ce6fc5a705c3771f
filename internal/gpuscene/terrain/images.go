package gputerrain

import (
	"image"
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/terrain/srgbimage"
	"github.com/scarp3d/scarp/internal/heightfield/placement"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/geo"
)

// images is a terrain's draped image and splat maps, in that order, as the layers of one texture.
type images struct {
	texture                  *gpu.Texture
	drapes, splats           int // how many layers each has
	drapeWindow, splatWindow placement.Window
}

// imageInputs is what images are made from, besides the grid's size.
type imageInputs struct {
	splats                        [2]image.Image
	drape                         image.Image
	drapeReference, gridReference geo.Reference // zero unless both are given
}

func imageInputsOf(t *terrain.Terrain) imageInputs {
	in := imageInputs{splats: t.Overlay.Splats, drape: t.Overlay.Drape.Image}
	if t.Georeference != nil && t.Overlay.Drape.Georeference != nil {
		in.drapeReference, in.gridReference = *t.Overlay.Drape.Georeference, *t.Georeference
	}
	return in
}

// imageLayer is an image on its way to becoming a layer of the texture.
type imageLayer struct {
	image     srgbimage.Image
	placement placement.Placement
}

// newImages uploads the images of a valid terrain.
func newImages(scope *gpu.Scope, t *terrain.Terrain) (im images) {
	var layers []imageLayer
	grid := placement.Raster{Size: image.Pt(t.Grid.Size()), Georeference: t.Georeference}
	if drape := t.Overlay.Drape; drape.Image != nil {
		p, err := placement.Drape(placement.Raster{Size: drape.Image.Bounds().Size(), Georeference: drape.Georeference}, grid)
		scope.Fail(err)
		layers = append(layers, imageLayer{srgbimage.FromColors(drape.Image), p})
		im.drapes, im.drapeWindow = 1, p.Window
	}
	for i, splat := range t.Overlay.Splats {
		if splat == nil {
			continue
		}
		if i > im.splats { // there is a second map but no first
			layers = append(layers, imageLayer{image: srgbimage.Zero()})
		}
		p := placement.Stretch(splat.Bounds().Size(), grid.Size)
		layers = append(layers, imageLayer{srgbimage.FromWeights(splat), p})
		im.splats, im.splatWindow = i+1, p.Window
	}
	im.texture = uploadImageLayers(scope, layers)
	return im
}

// uploadImageLayers resamples images to the size of the largest, within a limit on memory, and uploads them with mips.
func uploadImageLayers(scope *gpu.Scope, layers []imageLayer) *gpu.Texture {
	maxSide := gpu.MaxTextureSize
	if len(layers) > 1 {
		maxSide /= 2
	}
	size := image.Pt(1, 1)
	for _, l := range layers {
		size = image.Pt(min(max(size.X, l.placement.Size.X), maxSide), min(max(size.Y, l.placement.Size.Y), maxSide))
	}
	mips := bits.Len(uint(max(size.X, size.Y)))
	texture := scope.Texture(gpu.TextureSpec{Label: "terrain images", Width: size.X, Height: size.Y, Layers: max(len(layers), 1), Mips: mips, Format: gpu.RGBA8sRGB})
	for i, l := range layers {
		img := l.image
		for full := l.placement.Size; full.X > 2*size.X || full.Y > 2*size.Y; full = full.Div(2) { // bilinear filtering aliases beyond 2:1
			img = img.Halved()
		}
		img = img.Resampled(size, l.placement.ToImage)
		for mip := 0; mip < mips && scope.Err() == nil; mip++ {
			scope.Fail(texture.Write(mip, i, img.Pix))
			img = img.Halved()
		}
	}
	return texture
}

// uvTransform returns the scale and the offset that take x and z, relative to the eye, to 0..1 across a window of the grid.
func uvTransform(w placement.Window, t *terrain.Terrain, eye vec.V3) (transform [4]float32) {
	width, height := t.Grid.Size()
	for axis, along := range [2]float64{eye.X, eye.Z} {
		if span := w.Max[axis] - w.Min[axis]; span > 0 {
			transform[axis] = float32(1 / (span * t.CellSize[axis]))
			transform[2+axis] = float32((along/t.CellSize[axis] + float64([2]int{width, height}[axis])/2 - w.Min[axis]) / span)
		}
	}
	return transform
}
