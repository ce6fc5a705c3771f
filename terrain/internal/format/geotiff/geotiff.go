// Package geotiff reads GeoTIFF, BigTIFF and COG files.
//
// It supports integer and floating-point samples in either byte order, in strips or tiles, uncompressed or compressed with LZW,
// deflate, zstd, PackBits or JPEG, with predictors, overviews, masks and sparse blocks.
//
// The type tags reads one image file directory (IFD), and layout describes how that image is stored in blocks, which are tiles or
// strips. heightRaster decodes blocks on demand and caches them.
package geotiff

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

func init() {
	dem.Register(dem.Format{
		Name: "GeoTIFF", Rank: 1, Extensions: []string{".tif", ".tiff"}, Magic: magic, Decode: Decode,
		UsesEncoding: true, Tiles: &dem.TileRule{Georeference: readGeoreference, GridNames: true},
	})
}

// magic holds the signatures of TIFF and BigTIFF, each in both byte orders.
var magic = []string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}

// Is reports whether a file starts with the signature of TIFF or BigTIFF.
func Is(head []byte) bool { return dem.HasMagic(head, magic...) }

// heightRaster is a TIFF file as a terrain.Raster.
type heightRaster struct {
	levels   []*layout
	encoding dem.Encoding // how the first three bands encode a height; Gray uses only the first
	nodata   []float32    // the declared nodata value, if any
	blocks   raster.Cache[blockKey, []float32]
}

// blockCacheBytes bounds the decoded blocks that one file keeps.
const blockCacheBytes = 128 << 20

type blockKey struct {
	level int
	at    image.Point
}

// Decode opens a file of heights. They are in the first band, or may be encoded as colours if there are three 8-bit bands. The
// model keeps f.Data, and a cache of decoded blocks.
func Decode(ctx context.Context, f dem.File) (*dem.Model, error) {
	t, levels, err := open(ctx, f.Data, f.Size)
	if err != nil {
		return nil, err
	}
	full := levels[0]
	if err := limits.CheckSize(full.size.X, full.size.Y, limits.Paged); err != nil {
		return nil, err
	}
	h := &heightRaster{levels: levels, encoding: dem.Gray}
	h.blocks.Budget = blockCacheBytes
	m := &dem.Model{Raster: h, Format: full.describe(len(levels) - 1)}
	h.nodata, err = t.nodata()
	if err != nil {
		return nil, err
	}
	if err := t.readMetadata(m); err != nil {
		return nil, err
	}
	m.GrayLevels = m.Georeference == nil && full.sample.Kind == raster.Unsigned

	encoding := f.Encoding
	guessed := encoding == "" || encoding == dem.Auto
	switch {
	case full.bands >= 3 && full.bits == 8:
		h.encoding = encoding
		if guessed {
			h.encoding, err = full.guessEncoding(ctx)
			if err != nil {
				return nil, err
			}
		}
		raster.ApplyEncoding(m, h.encoding, guessed)
		if h.encoding != dem.Gray {
			h.levels, h.nodata = levels[:1], nil // overviews average the colours, which corrupts heights, and nodata names only one band's value
		}
	case !guessed && encoding != dem.Gray:
		return nil, fmt.Errorf("%s is three bands of 8 bits, and the file has %d of %d; set terrain.encoding=gray", encoding, full.bands, full.bits)
	case full.bands > 1 && full.alpha != 1:
		m.Guesses = append(m.Guesses, fmt.Sprintf("has %d bands; using the first", full.bands))
	}
	// Thin strips make single rows cheap to read, so overviews can be sampled on the fly.
	const maxThinStripRows = 16
	if len(h.levels) == 1 && !full.tiled && full.block.Y <= maxThinStripRows {
		m.Raster = raster.SampledOverviews{Raster: h}
	}
	return m, nil
}

// describe returns the format as `scarp inspect` shows it.
func (l *layout) describe(overviews int) string {
	parts := []string{map[int]string{4: "TIFF", 8: "BigTIFF"}[l.offsetBytes], fmt.Sprint("uint", l.bits), compressions[l.compression].name, "strips"}
	if !l.isBitPacked() {
		parts[1] = l.sample.String()
	}
	if l.tiled {
		parts[3] = fmt.Sprintf("%dx%d tiles", l.block.X, l.block.Y)
	}
	if overviews > 0 {
		parts = append(parts, fmt.Sprint("overviews: ", overviews))
	}
	return strings.Join(parts, ", ")
}

// nodata returns the value of GDAL's nodata tag, as a list of one, or nil.
func (t *tags) nodata() ([]float32, error) {
	text := strings.ToLower(strings.TrimSpace(t.text(tagGDALNodata)))
	if text == "" {
		return nil, t.err
	}
	if strings.Contains(text, "nan") || strings.Contains(text, "#") || strings.Contains(text, "inf") {
		return []float32{raster.Nodata}, nil
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil && value == 0 {
		return nil, fmt.Errorf("its nodata value, %.30q, is not a number", text)
	}
	return []float32{float32(value)}, nil
}

// guessEncoding guesses the colour encoding from a few blocks along the diagonal.
func (l *layout) guessEncoding(ctx context.Context) (dem.Encoding, error) {
	const sampledBlocks = 5
	var colours [3][]float32
	for i := range sampledBlocks {
		at := image.Pt(l.size.X*(2*i+1)/(2*sampledBlocks)/l.block.X, l.size.Y*(2*i+1)/(2*sampledBlocks)/l.block.Y)
		bands, err := l.decodeBands(ctx, at, 0, 1, 2)
		if err != nil {
			return "", err
		}
		for k, band := range bands {
			colours[k] = append(colours[k], band[:min(len(band), 1<<20)]...)
		}
	}
	return raster.GuessEncoding(len(colours[0]), func(i int) (float32, float32, float32) { return colours[0][i], colours[1][i], colours[2][i] })
}

// Levels implements [terrain.Raster].
func (h *heightRaster) Levels() (sizes []image.Point) {
	for _, l := range h.levels {
		sizes = append(sizes, l.size)
	}
	return sizes
}

// Read implements [terrain.Raster].
func (h *heightRaster) Read(ctx context.Context, level int, area image.Rectangle, values []float32) error {
	l := h.levels[level]
	return l.eachBlock(area, func(at image.Point) error {
		block, err := h.blocks.Get(ctx, blockKey{level, at}, func() ([]float32, int, error) {
			const overhead = 200 // approximate bytes of bookkeeping per cache entry
			block, err := h.block(ctx, l, at)
			return block, 4*len(block) + overhead, err
		})
		if err == nil {
			raster.Copy(values, area, block, l.area(at))
		}
		return err
	})
}

// block decodes one block to heights, with nodata where its alpha or mask is 0.
func (h *heightRaster) block(ctx context.Context, l *layout, at image.Point) ([]float32, error) {
	wanted := []int{0}
	if h.encoding != dem.Gray {
		wanted = []int{0, 1, 2}
	}
	if l.alpha > 0 {
		wanted = append(wanted, l.alpha)
	}
	bands, err := l.decodeBands(ctx, at, wanted...)
	area := l.area(at)
	if err != nil {
		return nil, err
	}
	if bands == nil { // GDAL leaves out blocks of nodata, or of zeros if there is no such value
		var blank float32
		if h.nodata != nil || len(wanted) > 1 {
			blank = raster.Nodata
		}
		bands, wanted = [][]float32{slices.Repeat([]float32{blank}, area.Dx()*area.Dy())}, nil
	}
	values := bands[0]
	for i := 0; len(wanted) > 1 && i < len(values); i++ {
		if l.alpha > 0 && bands[len(bands)-1][i] == 0 {
			values[i] = raster.Nodata
		} else if h.encoding != dem.Gray {
			values[i] = raster.Height(h.encoding, values[i], bands[1][i], bands[2][i])
		}
	}
	raster.Mask(values, h.nodata...)
	return values, l.applyMask(ctx, area, values)
}
