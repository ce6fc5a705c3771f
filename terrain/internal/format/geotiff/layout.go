package geotiff

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/scarp3d/scarp/terrain/internal/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// convert ends the refusal of a variant.
const convert = "convert it with: gdal_translate -of COG IN.tif OUT.tif"

// Photometric interpretations.
const (
	whiteIsZero = 0
	paletted    = 3
	colourYCbCr = 6
)

// layout is how one image of a file is stored, in blocks: tiles or strips.
type layout struct {
	*file
	size, block      image.Point
	sample           raster.Type
	bits             int // of a sample; if that is no whole type, samples are packed
	bands            int
	alpha            int // its band, or 0
	planar, tiled    bool
	stripRows        int // as stored; a block may be a part of an uncompressed strip
	compression      uint64
	predictor        uint64
	photometric      uint64
	offsets, lengths field
	jpegTables       []byte
	mask             *layout // or nil
}

// open returns the tags of a file's first image, and the layouts of that image and of its overviews, largest first.
func open(ctx context.Context, r io.ReaderAt, size int64) (*tags, []*layout, error) {
	list, err := directories(ctx, r, size)
	if err != nil {
		return nil, nil, err
	}
	const overview, mask = 1, 4 // bits of the subfile type
	var levels, masks []*layout
	for i, t := range list {
		kind := t.integer(tagSubfile, 0)
		if i > 0 && kind&(overview|mask) == 0 && t.err == nil {
			break // another page
		}
		l, err := t.layout()
		switch {
		case t.err != nil:
			return nil, nil, t.err
		case err != nil && (i == 0 || kind&mask != 0):
			return nil, nil, err
		case err != nil: // an overview can be done without
		case i > 0 && kind&mask != 0:
			masks = append(masks, l)
		case i == 0 || l.bands == levels[0].bands && l.sample == levels[0].sample && min(l.size.X, l.size.Y) >= 2:
			levels = append(levels, l)
		}
	}
	slices.SortStableFunc(levels[1:], func(a, b *layout) int { return b.size.X - a.size.X })
	var kept []*layout
	for i, l := range levels {
		if at := slices.IndexFunc(masks, func(m *layout) bool { return m.size == l.size }); at >= 0 {
			l.mask = masks[at]
		}
		if i == 0 || l.size.X < kept[len(kept)-1].size.X && l.size.Y <= kept[len(kept)-1].size.Y && (l.mask == nil) == (kept[0].mask == nil) {
			kept = append(kept, l)
		}
	}
	return list[0], kept, nil
}

func (t *tags) layout() (*layout, error) {
	number := func(tag, otherwise uint64) int { return int(min(t.integer(tag, otherwise), 1<<30)) }
	l := &layout{
		file: t.file, size: image.Pt(number(tagWidth, 0), number(tagHeight, 0)), bits: number(tagBits, 1), bands: number(tagBands, 1),
		planar: number(tagPlanar, 1) == 2, compression: t.integer(tagCompression, uncompressed), predictor: t.integer(tagPredictor, 1),
		photometric: t.integer(tagPhotometric, 1),
		offsets:     t.fields[tagStripOffsets], lengths: t.fields[tagStripLengths],
	}
	l.sample = raster.Type{Kind: raster.Kind(number(tagSampleFormat, 1)), Bytes: l.bits / 8, BigEndian: t.bigEndian}
	l.block = image.Pt(l.size.X, min(number(tagStripRows, 1<<30), l.size.Y))
	if _, l.tiled = t.fields[tagTileWidth]; l.tiled {
		l.block = image.Pt(number(tagTileWidth, 0), number(tagTileHeight, 0))
	}
	if at, ok := t.fields[tagTileOffsets]; ok {
		l.offsets, l.lengths = at, t.fields[tagTileLengths]
	}
	if first := t.integer(tagExtraBands, 0); first == 1 || first == 2 {
		l.alpha = l.bands - int(min(t.fields[tagExtraBands].count, uint64(l.bands)))
	}
	if l.compression == jpegCompressed {
		l.jpegTables = t.bytes(tagJPEGTables)
	}
	if l.compression == uncompressed || l.compression == packBits {
		l.predictor = 1 // it belongs to the other schemes
	}
	if err := l.checkVariant(); err != nil {
		return nil, err
	}
	if min(l.size.X, l.size.Y, l.block.X, l.block.Y, l.bands) < 1 || max(l.block.X, l.block.Y) > limits.Side || l.bands > 1<<16 {
		return nil, fmt.Errorf("the TIFF is damaged: %d bands of %v in blocks of %v", l.bands, l.size, l.block)
	}
	if max(l.size.X, l.size.Y) > limits.Side {
		return nil, limits.CheckSize(max(l.size.X, 2), max(l.size.Y, 2), limits.Paged)
	}
	blocks := uint64(l.blocksAcross()) * uint64((l.size.Y+l.block.Y-1)/l.block.Y) * uint64(l.bands/l.interleaved())
	if min(l.offsets.count, l.lengths.count) < blocks {
		return nil, fmt.Errorf("the TIFF is damaged: it lists %d blocks of the %d in %dx%d", min(l.offsets.count, l.lengths.count), blocks, l.size.X, l.size.Y)
	}
	if !t.holds(l.offsets) || !t.holds(l.lengths) {
		return nil, raster.ErrTruncated
	}
	if l.stripRows = l.block.Y; l.compression == uncompressed && !l.tiled {
		for l.block.Y > 1 && (l.block.Y > 1<<16/l.block.X || l.stripRows%l.block.Y != 0) {
			l.block.Y--
		}
	}
	most := int64(limits.Block)
	if l.block == l.size {
		most = limits.LoneBlock
	}
	if l.blockBytes() > most {
		return nil, fmt.Errorf("blocks of %dx%d are over the limit of %d MB when decoded; %s", l.block.X, l.block.Y, most>>20, convert)
	}
	return l, nil
}

// blockBytes is the size of a block as it is stored or as floats, whichever is more.
func (l *layout) blockBytes() int64 {
	return int64(l.block.X) * int64(l.block.Y) * int64(l.interleaved()) * int64(max(l.sample.Bytes, 4))
}

func (l *layout) checkVariant() error {
	scheme, named := schemes[l.compression]
	if !named {
		scheme.name = fmt.Sprint("number ", l.compression)
	}
	kind := l.sample.Kind
	switch {
	case scheme.expand == nil && l.compression != jpegCompressed:
		return fmt.Errorf("TIFF compression %s is not supported; %s", scheme.name, convert)
	case kind == 5 || kind == 6:
		return errors.New("complex samples are not supported; convert it with: gdal_translate -ot Float32 IN.tif OUT.tif")
	case kind < raster.Unsigned || kind > raster.Float || kind == raster.Float && l.bits == 8 ||
		l.packed() && (kind != raster.Unsigned || l.bits < 1 || l.bits > 32 || l.predictor != 1):
		return fmt.Errorf("%d-bit samples of format %d are not supported; convert it with: gdal_translate -ot Float32 IN.tif OUT.tif", l.bits, kind)
	case l.predictor < 1 || l.predictor > 3:
		return fmt.Errorf("TIFF predictor %d is not supported; %s", l.predictor, convert)
	case l.compression == jpegCompressed && (l.bits != 8 || l.interleaved() != 1 && l.interleaved() != 3):
		return fmt.Errorf("JPEG compression of %d bands of %d bits is not supported; %s", l.bands, l.bits, convert)
	case l.photometric > 4 && (l.photometric != colourYCbCr || l.compression != jpegCompressed):
		return fmt.Errorf("CMYK, Lab and plain YCbCr colours (here number %d) are not supported; %s", l.photometric, convert)
	}
	return nil
}

func (l *layout) packed() bool { return l.bits != 8 && l.bits != 16 && l.bits != 32 && l.bits != 64 }

// interleaved is the number of bands in one block.
func (l *layout) interleaved() int {
	if l.planar {
		return 1
	}
	return l.bands
}

func (l *layout) blocksAcross() int { return (l.size.X + l.block.X - 1) / l.block.X }

// area returns what the block in a column and a row of blocks holds. Tiles overhang the image, and strips do not.
func (l *layout) area(at image.Point) image.Rectangle {
	area := image.Rectangle{Max: l.block}.Add(image.Pt(at.X*l.block.X, at.Y*l.block.Y))
	if !l.tiled {
		area.Max.Y = min(area.Max.Y, l.size.Y)
	}
	return area
}

// eachBlock visits the blocks that an area touches, several at once unless they are large.
func (l *layout) eachBlock(area image.Rectangle, visit func(at image.Point) error) error {
	first := image.Pt(area.Min.X/l.block.X, area.Min.Y/l.block.Y)
	across, down := (area.Max.X-1)/l.block.X-first.X+1, (area.Max.Y-1)/l.block.Y-first.Y+1
	atOnce := int(min(max(limits.Block/l.blockBytes(), 1), raster.AtOnce))
	return raster.Each(across*down, atOnce, func(i int) error { return visit(first.Add(image.Pt(i%across, i/across))) })
}
