package geotiff

import (
	"context"
	"errors"
	"image"
	"io"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/geo"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// readGeoreference returns a file's georeference, or nil if it has none.
func readGeoreference(ctx context.Context, f dem.File) (*geo.Reference, error) {
	list, err := readDirectories(ctx, f.Data, f.Size)
	if err != nil {
		return nil, err
	}
	return list[0].georeference()
}

// DecodeImage reads a file as a colour image, with its georeference if it has one. Nodata is transparent. If the file is over
// maxSide pixels a side, it returns an overview or a subsampled copy.
func DecodeImage(ctx context.Context, r io.ReaderAt, size int64, maxSide int) (*image.NRGBA, *geo.Reference, error) {
	t, levels, err := open(ctx, r, size)
	if err != nil {
		return nil, nil, err
	}
	l := levels[len(levels)-1]
	if fits := slices.IndexFunc(levels, func(l *layout) bool { return max(l.size.X, l.size.Y) <= maxSide }); fits >= 0 {
		l = levels[fits]
	}
	place, err := t.georeference()
	if err != nil {
		return nil, nil, err
	}
	toPixel, bands, err := t.pixelConverter(l)
	if err != nil {
		return nil, nil, err
	}
	step := (max(l.size.X, l.size.Y) + maxSide - 1) / maxSide
	if err := limits.CheckPass(l.size); err != nil {
		return nil, nil, err
	}
	img := image.NewNRGBA(image.Rect(0, 0, max(l.size.X/step, 1), max(l.size.Y/step, 1)))
	err = l.eachBlock(image.Rectangle{Max: l.size}, func(at image.Point) error {
		values, err := l.decodeBands(ctx, at, bands...)
		if values == nil {
			return err
		}
		area := l.area(at)
		err = l.applyMask(ctx, area, values[0])
		for i := range values[0] {
			x, y := area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()
			if x%step == step/2 && y%step == step/2 && image.Pt(x/step, y/step).In(img.Rect) && !raster.IsNodata(values[0][i]) {
				toPixel(img.Pix[img.PixOffset(x/step, y/step):][:4], values, i)
			}
		}
		return err
	})
	if place != nil {
		reduced := func(full, level int) float64 { return float64(step) * float64(full) / float64(level) }
		place.Transform = place.Transform.Window(0, 0, reduced(levels[0].size.X, l.size.X), reduced(levels[0].size.Y, l.size.Y))
	}
	return img, place, err
}

// pixelConverter returns the bands that make up the image, and a function that converts sample i of those bands to an NRGBA pixel.
func (t *tags) pixelConverter(l *layout) (toPixel func(pixel []uint8, values [][]float32, i int), bands []int, err error) {
	if l.sample.Kind != raster.Unsigned || l.bits > 16 {
		return nil, nil, errors.New("its samples are not colours; convert it with: gdal_translate -ot Byte -scale IN.tif OUT.tif")
	}
	bands = []int{0}
	if l.bands >= 3 {
		bands = []int{0, 1, 2}
	}
	colours := len(bands)
	if l.alpha > 0 {
		bands = append(bands, l.alpha)
	}
	palette := t.integers(tagPalette)
	if l.photometric == paletted && len(palette) < 3<<l.bits {
		return nil, nil, errors.New("the TIFF is damaged: its palette is short")
	}
	nodata, err := t.nodata()
	toByte := float32(255 / (math.Exp2(float64(l.bits)) - 1))
	return func(pixel []uint8, values [][]float32, i int) {
		blank := nodata != nil
		for k := range 3 {
			value := values[k%colours][i]
			blank = blank && value == nodata[0]
			pixel[k] = uint8(value*toByte + 0.5)
			switch l.photometric {
			case paletted:
				pixel[k] = uint8(palette[k<<l.bits+int(value)] >> 8)
			case whiteIsZero:
				pixel[k] = 255 - pixel[k]
			}
		}
		pixel[3] = 255
		if blank {
			pixel[3] = 0
		} else if l.alpha > 0 {
			pixel[3] = uint8(values[colours][i]*toByte + 0.5)
		}
	}, bands, err
}
