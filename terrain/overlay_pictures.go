package terrain

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain/geo"
	"github.com/scarp3d/scarp/terrain/internal/sheet"
)

// pictures is a terrain's draped image and splat maps, in that order, as the layers of one texture.
type pictures struct {
	of             pictured
	texture        *gpu.Texture
	drapes, splats int
	drape, splat   window
}

// pictured is all that pictures are made from.
type pictured struct {
	splats        [2]image.Image
	drape         image.Image
	place, ground geo.Reference
}

func picturedIn(t *Terrain) pictured {
	p := pictured{splats: t.Overlay.Splats, drape: t.Overlay.Drape.Image}
	if t.Georeference != nil && t.Overlay.Drape.Georeference != nil {
		p.place, p.ground = *t.Overlay.Drape.Georeference, *t.Georeference
	}
	return p
}

// window is a rectangle of a terrain in columns and rows, in which the first sample is at 0.5, 0.5.
type window struct{ low, high [2]float64 }

// from returns the scale and the offset that take x and z from the eye to 0..1 across the window.
func (w window) from(t *Terrain, eye vec.V3) (terms [4]float32) {
	width, height := t.Grid.Size()
	for axis, along := range [2]float64{eye.X, eye.Z} {
		if span := w.high[axis] - w.low[axis]; span > 0 {
			terms[axis] = float32(1 / (span * t.CellSize[axis]))
			terms[2+axis] = float32((along/t.CellSize[axis] + float64([2]int{width, height}[axis])/2 - w.low[axis]) / span)
		}
	}
	return terms
}

// placing is how an image lies on a terrain.
type placing struct {
	window window
	size   image.Point                           // in texels, that keeps the image's detail
	source func(u, v float64) (float64, float64) // from 0..1 across the window to 0..1 across the image
}

// stretch lays an image over the whole terrain. If it has a whole number of pixels for each sample, they stay
// centred on the samples. Otherwise its edges go to the outermost samples, as a game's 1024 texels go to 1025 heights.
func (t *Terrain) stretch(img image.Image) placing {
	width, height := t.Grid.Size()
	size, inset := img.Bounds().Size(), 0.5
	if size.X%width == 0 && size.Y%height == 0 {
		inset = 0
	}
	return placing{window: window{[2]float64{inset, inset}, [2]float64{float64(width) - inset, float64(height) - inset}}, size: size}
}

func (t *Terrain) placeDrape() (placing, error) {
	drape := t.Overlay.Drape
	if t.Georeference == nil || drape.Georeference == nil {
		return t.stretch(drape.Image), nil
	}
	toTerrain, err := drape.Georeference.To(*t.Georeference)
	if err != nil {
		return placing{}, fmt.Errorf("%w; convert it with gdalwarp -t_srs", err)
	}
	toImage, _ := t.Georeference.To(*drape.Georeference)
	width, height := t.Grid.Size()
	ground, size := [2]float64{float64(width), float64(height)}, drape.Image.Bounds().Size()
	picture := [2]float64{float64(size.X), float64(size.Y)}

	// There and back, since an image of the whole world has no outline in a local projection.
	seen := window{high: ground}.through(toImage).within(picture)
	w := seen.through(toTerrain).within(ground)
	if !(seen.area() > 0 && w.area() > 0) {
		return placing{}, errors.New("its georeference puts it off the terrain")
	}
	source := func(u, v float64) (float64, float64) {
		column, row := toImage(w.low[0]+u*(w.high[0]-w.low[0]), w.low[1]+v*(w.high[1]-w.low[1]))
		return column / picture[0], row / picture[1]
	}
	pixels := func(u0, v0, u1, v1 float64) int {
		u0, v0 = source(u0, v0)
		u1, v1 = source(u1, v1)
		const least = 256 // so that the outline of a few pixels is sharp
		return int(min(max(math.Round(math.Hypot((u1-u0)*picture[0], (v1-v0)*picture[1])), least), 1<<20))
	}
	return placing{w, image.Pt(pixels(0, 0.5, 1, 0.5), pixels(0.5, 0, 0.5, 1)), source}, nil
}

// through returns the bounds of the window in other coordinates.
func (w window) through(convert func(x, y float64) (float64, float64)) window {
	const steps = 4
	out := window{[2]float64{farOff, farOff}, [2]float64{-farOff, -farOff}}
	for i := range (steps + 1) * (steps + 1) {
		x, y := convert(w.low[0]+(w.high[0]-w.low[0])*float64(i%(steps+1))/steps, w.low[1]+(w.high[1]-w.low[1])*float64(i/(steps+1))/steps)
		if !math.IsNaN(x + y) {
			out = window{[2]float64{min(out.low[0], x), min(out.low[1], y)}, [2]float64{max(out.high[0], x), max(out.high[1], y)}}
		}
	}
	return out
}

func (w window) within(size [2]float64) window {
	return window{[2]float64{max(w.low[0], 0), max(w.low[1], 0)}, [2]float64{min(w.high[0], size[0]), min(w.high[1], size[1])}}
}

func (w window) area() float64 { return max(w.high[0]-w.low[0], 0) * max(w.high[1]-w.low[1], 0) }

func newPictures(scope *gpu.Scope, t *Terrain) *pictures {
	p := &pictures{of: picturedIn(t)}
	var sheets []sheet.Sheet
	var sources []func(u, v float64) (float64, float64)
	var details []image.Point
	size := image.Pt(1, 1)
	add := func(s sheet.Sheet, at placing) {
		sheets, sources, details = append(sheets, s), append(sources, at.source), append(details, at.size)
		size = image.Pt(max(size.X, at.size.X), max(size.Y, at.size.Y))
	}
	if img := t.Overlay.Drape.Image; img != nil {
		at, _ := t.placeDrape() // the terrain is valid
		add(sheet.OfColors(img), at)
		p.drapes, p.drape = 1, at.window
	}
	for i, img := range t.Overlay.Splats {
		if img != nil {
			if i > p.splats {
				add(sheet.Blank(), placing{})
			}
			at := t.stretch(img)
			add(sheet.OfWeights(img), at)
			p.splats, p.splat = i+1, at.window
		}
	}
	side := gpu.MaxTextureSize
	if len(sheets) > 1 {
		side /= 2
	}
	size = image.Pt(min(size.X, side), min(size.Y, side))
	mips := bits.Len(uint(max(size.X, size.Y)))
	p.texture = scope.Texture(gpu.TextureSpec{Label: "terrain pictures", Width: size.X, Height: size.Y, Layers: max(len(sheets), 1), Mips: mips, Format: gpu.RGBA8sRGB})
	for layer, s := range sheets {
		for detail := details[layer]; detail.X > 2*size.X || detail.Y > 2*size.Y; detail = detail.Div(2) {
			s = s.Halved()
		}
		s = s.Resampled(size, sources[layer])
		for mip := 0; mip < mips && scope.Err() == nil; mip++ {
			scope.Fail(p.texture.Write(mip, layer, s.Pix))
			s = s.Halved()
		}
	}
	return p
}
