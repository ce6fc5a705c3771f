package geotiff

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/scarp3d/scarp/internal/heightfield/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// convertHint ends the error for an unsupported variant.
const convertHint = "convert it with: gdal_translate -of COG IN.tif OUT.tif"

// Photometric interpretations.
const (
	whiteIsZero = 0
	paletted    = 3
	colourYCbCr = 6
)

// Values of the Predictor tag.
const (
	noPredictor         = 1
	horizontalPredictor = 2
	floatPredictor      = 3
)

// layout is how one image of a file is stored, in blocks: tiles or strips.
type layout struct {
	*file
	size, block      image.Point // of the image and of one block, in samples
	sample           raster.Type
	bits             int // per sample; samples are bit-packed unless it is 8, 16, 32 or 64
	bands            int
	alpha            int // the index of the alpha band, or 0 for none
	planar, tiled    bool
	stripRows        int // rows per stored strip; a block may be only part of an uncompressed strip
	compression      uint64
	predictor        uint64
	photometric      uint64
	offsets, lengths field
	jpegTables       []byte
	mask             *layout // the transparency mask, or nil
}

// open returns the tags of a file's first image, and the layouts of that image and of its overviews, largest first.
func open(ctx context.Context, r io.ReaderAt, size int64) (*tags, []*layout, error) {
	list, err := readDirectories(ctx, r, size)
	if err != nil {
		return nil, nil, err
	}
	const overview, mask = 1, 4 // bits of the subfile type
	var levels, masks []*layout
	for i, t := range list {
		kind := t.integer(tagSubfile, 0)
		if i > 0 && kind&(overview|mask) == 0 && t.err == nil {
			break // the next page of a multi-page file
		}
		l, err := t.layout()
		switch {
		case t.err != nil:
			return nil, nil, t.err
		case err != nil && (i == 0 || kind&mask != 0):
			return nil, nil, err
		case err != nil: // skip an overview that cannot be read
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

// layout reads and validates how the directory's image is stored.
func (t *tags) layout() (*layout, error) {
	number := func(tag, otherwise uint64) int { return int(min(t.integer(tag, otherwise), 1<<30)) }
	l := &layout{
		file: t.file, size: image.Pt(number(tagWidth, 0), number(tagHeight, 0)), bits: number(tagBits, 1), bands: number(tagBands, 1),
		planar: number(tagPlanar, 1) == 2, compression: t.integer(tagCompression, uncompressed), predictor: t.integer(tagPredictor, noPredictor),
		photometric: t.integer(tagPhotometric, 1),
		offsets:     t.fields[tagStripOffsets], lengths: t.fields[tagStripLengths],
	}
	l.sample = raster.Type{Kind: raster.Kind(number(tagSampleFormat, 1)), Bytes: l.bits / 8, BigEndian: t.bigEndian}
	l.block = image.Pt(l.size.X, min(number(tagStripRows, 1<<30), l.size.Y))
	_, l.tiled = t.fields[tagTileWidth]
	if l.tiled {
		l.block = image.Pt(number(tagTileWidth, 0), number(tagTileHeight, 0))
	}
	if at, ok := t.fields[tagTileOffsets]; ok {
		l.offsets, l.lengths = at, t.fields[tagTileLengths]
	}
	if first := t.integer(tagExtraBands, 0); first == 1 || first == 2 { // associated or unassociated alpha
		l.alpha = l.bands - int(min(t.fields[tagExtraBands].count, uint64(l.bands)))
	}
	if l.compression == jpegCompressed {
		l.jpegTables = t.bytes(tagJPEGTables)
	}
	if l.compression == uncompressed || l.compression == packBits {
		l.predictor = noPredictor // the tag does not apply to these compressions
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
	blocks := uint64(l.blocksAcross()) * uint64((l.size.Y+l.block.Y-1)/l.block.Y) * uint64(l.bands/l.bandsPerBlock())
	if min(l.offsets.count, l.lengths.count) < blocks {
		return nil, fmt.Errorf("the TIFF is damaged: it lists %d blocks of the %d in %dx%d", min(l.offsets.count, l.lengths.count), blocks, l.size.X, l.size.Y)
	}
	if !t.contains(l.offsets) || !t.contains(l.lengths) {
		return nil, raster.ErrTruncated
	}
	// An uncompressed strip can be read in parts, so divide it into blocks of about 64K samples.
	l.stripRows = l.block.Y
	if l.compression == uncompressed && !l.tiled {
		for l.block.Y > 1 && (l.block.Y > 1<<16/l.block.X || l.stripRows%l.block.Y != 0) {
			l.block.Y--
		}
	}
	maxBytes := int64(limits.Block)
	if l.block == l.size {
		maxBytes = limits.WholeImageBlock
	}
	if l.blockBytes() > maxBytes {
		return nil, fmt.Errorf("blocks of %dx%d are over the limit of %d MB when decoded; %s", l.block.X, l.block.Y, maxBytes>>20, convertHint)
	}
	return l, nil
}

// blockBytes returns the size of a decompressed block, in its stored type or as float32, whichever is larger.
func (l *layout) blockBytes() int64 {
	return int64(l.block.X) * int64(l.block.Y) * int64(l.bandsPerBlock()) * int64(max(l.sample.Bytes, 4))
}

// checkVariant returns an error for a compression, sample type or colour space that is not supported.
func (l *layout) checkVariant() error {
	scheme, named := compressions[l.compression]
	if !named {
		scheme.name = fmt.Sprint("number ", l.compression)
	}
	kind := l.sample.Kind
	switch {
	case scheme.decompress == nil && l.compression != jpegCompressed:
		return fmt.Errorf("TIFF compression %s is not supported; %s", scheme.name, convertHint)
	case kind == 5 || kind == 6: // complex integers and complex floats
		return errors.New("complex samples are not supported; convert it with: gdal_translate -ot Float32 IN.tif OUT.tif")
	case kind < raster.Unsigned || kind > raster.Float || kind == raster.Float && l.bits == 8 ||
		l.isBitPacked() && (kind != raster.Unsigned || l.bits < 1 || l.bits > 32 || l.predictor != noPredictor):
		return fmt.Errorf("%d-bit samples of format %d are not supported; convert it with: gdal_translate -ot Float32 IN.tif OUT.tif", l.bits, kind)
	case l.predictor < noPredictor || l.predictor > floatPredictor:
		return fmt.Errorf("TIFF predictor %d is not supported; %s", l.predictor, convertHint)
	case l.compression == jpegCompressed && (l.bits != 8 || l.bandsPerBlock() != 1 && l.bandsPerBlock() != 3):
		return fmt.Errorf("JPEG compression of %d bands of %d bits is not supported; %s", l.bands, l.bits, convertHint)
	case l.photometric > 4 && (l.photometric != colourYCbCr || l.compression != jpegCompressed):
		return fmt.Errorf("CMYK, Lab and plain YCbCr colours (here number %d) are not supported; %s", l.photometric, convertHint)
	}
	return nil
}

func (l *layout) isBitPacked() bool {
	return l.bits != 8 && l.bits != 16 && l.bits != 32 && l.bits != 64
}

// bandsPerBlock returns the number of bands that are interleaved in one block.
func (l *layout) bandsPerBlock() int {
	if l.planar {
		return 1
	}
	return l.bands
}

func (l *layout) blocksAcross() int { return (l.size.X + l.block.X - 1) / l.block.X }

// area returns the samples that the block in column at.X and row at.Y covers. Tiles may overhang the image; strips do not.
func (l *layout) area(at image.Point) image.Rectangle {
	area := image.Rectangle{Max: l.block}.Add(image.Pt(at.X*l.block.X, at.Y*l.block.Y))
	if !l.tiled {
		area.Max.Y = min(area.Max.Y, l.size.Y)
	}
	return area
}

// eachBlock calls visit for each block that an area touches, concurrently as far as the memory limit allows.
func (l *layout) eachBlock(area image.Rectangle, visit func(at image.Point) error) error {
	first := image.Pt(area.Min.X/l.block.X, area.Min.Y/l.block.Y)
	across, down := (area.Max.X-1)/l.block.X-first.X+1, (area.Max.Y-1)/l.block.Y-first.Y+1
	atOnce := int(min(max(limits.Block/l.blockBytes(), 1), raster.MaxConcurrentReads))
	return raster.ForEach(across*down, atOnce, func(i int) error { return visit(first.Add(image.Pt(i%across, i/across))) })
}
