package raster

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
)

// Height decodes a colour to a height: metres for Terrain-RGB and Terrarium, and the grey level for Gray. In the first two, black
// would be deeper than any sea, and is nodata.
func Height(e dem.Encoding, red, green, blue float32) float32 {
	code := float64(red)*65536 + float64(green)*256 + float64(blue)
	switch {
	case e == dem.Gray:
		return green
	case code == 0:
		return Nodata
	case e == dem.Terrarium:
		return float32(code/256 - 32768)
	}
	return float32((code - 100_000) / 10)
}

// GuessEncoding guesses the encoding from count 8-bit colours in row order. Heights found on Earth have a red of 0 to 2 in
// Terrain-RGB and of 84 to 163 in Terrarium, so no image fits both.
func GuessEncoding(count int, at func(i int) (red, green, blue float32)) (dem.Encoding, error) {
	const maxGreyTint = 4   // the difference between channels that lossy compression can leave in grey
	const maxMeanStep = 600 // metres between neighbours; a photograph read as Terrarium exceeds it
	var coloured, known int // counts
	var fits [2]int         // pixels that are plausible as Terrain-RGB, and as Terrarium
	var stepSum, last float64
	for i := range count {
		red, green, blue := at(i)
		if !(red+green+blue > 0) {
			continue
		}
		known++
		if max(red, green, blue)-min(red, green, blue) > maxGreyTint {
			coloured++
		}
		if red <= 2 {
			fits[0]++
		} else if red >= 84 && red <= 163 {
			fits[1]++
		}
		height := float64(red)*256 + float64(green)
		if known > 1 {
			stepSum += math.Abs(height - last)
		}
		last = height
	}
	switch {
	case coloured == 0:
		return dem.Gray, nil
	case 100*fits[0] >= 99*known:
		return dem.TerrainRGB, nil
	case 100*fits[1] >= 99*known && stepSum <= maxMeanStep*float64(known):
		return dem.Terrarium, nil
	}
	return "", errors.New("it is coloured, and its colours are not heights on Earth in Terrain-RGB or Terrarium; " +
		"set terrain.encoding to read it anyway, or terrain.drape.source to lay it on a terrain")
}

// ApplyEncoding records in a model that its values were decoded from colours, and so are metres. It does nothing for Gray.
func ApplyEncoding(m *dem.Model, e dem.Encoding, guessed bool) {
	if e == dem.Gray {
		return
	}
	m.Format = fmt.Sprintf("%s, %s", m.Format, e)
	m.Scale, m.Offset, m.Unit = 1, 0, 1
	m.GrayLevels, m.FromColors = false, true
	if guessed {
		m.Guesses = append(m.Guesses, fmt.Sprint("has heights in its colours; using terrain.encoding=", e))
	}
}

// FromImage decodes the heights in an image. Transparent pixels are nodata.
func FromImage(img image.Image, format string, e dem.Encoding) (m *dem.Model, err error) {
	bounds := img.Bounds()
	size := bounds.Size()
	pixel := func(i int) color.NRGBA64 { return storedPixel(img, bounds.Min.X+i%size.X, bounds.Min.Y+i/size.X) }
	model := img.ColorModel()
	is16Bit := model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model
	grey := model == color.Gray16Model || model == color.GrayModel
	guessed := e == "" || e == dem.Auto
	switch {
	case guessed && grey:
		e = dem.Gray
	case guessed:
		e, err = GuessEncoding(size.X*size.Y, func(i int) (float32, float32, float32) {
			if c := pixel(i); c.A != 0 {
				return float32(c.R), float32(c.G), float32(c.B)
			}
			return 0, 0, 0
		})
	}
	if err == nil && e != dem.Gray && (is16Bit || grey) {
		err = fmt.Errorf("%s is red, green and blue of 8 bits each, which this image has not; set terrain.encoding=gray", e)
	}
	if err != nil {
		return nil, err
	}
	values := make([]float32, size.X*size.Y)
	for i := range values {
		values[i] = Nodata
		if c := pixel(i); c.A != 0 {
			values[i] = Height(e, float32(c.R), float32(c.G), float32(c.B))
		}
	}
	m = &dem.Model{Raster: &Memory{size, values}, Format: format, GrayLevels: true}
	ApplyEncoding(m, e, guessed)
	return m, nil
}

// storedPixel returns a pixel's channels at the file's depth, not multiplied by alpha.
func storedPixel(img image.Image, x, y int) color.NRGBA64 {
	var c color.NRGBA
	switch m := img.(type) {
	case *image.Gray16:
		grey := m.Gray16At(x, y).Y
		return color.NRGBA64{R: grey, G: grey, B: grey, A: 0xffff}
	case *image.RGBA64:
		return color.NRGBA64(m.RGBA64At(x, y))
	case *image.NRGBA64:
		return m.NRGBA64At(x, y)
	case *image.NRGBA:
		c = m.NRGBAAt(x, y)
	case *image.RGBA: // decoders use it for opaque images
		c = color.NRGBA(m.RGBAAt(x, y))
	default:
		c = color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
	}
	return color.NRGBA64{R: uint16(c.R), G: uint16(c.G), B: uint16(c.B), A: uint16(c.A)}
}
