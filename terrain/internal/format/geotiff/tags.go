package geotiff

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Tags of TIFF 6, GeoTIFF and GDAL.
const (
	tagSubfile      = 254
	tagWidth        = 256
	tagHeight       = 257
	tagBits         = 258
	tagCompression  = 259
	tagPhotometric  = 262
	tagStripOffsets = 273
	tagBands        = 277
	tagStripRows    = 278
	tagStripLengths = 279
	tagPlanar       = 284
	tagPredictor    = 317
	tagPalette      = 320
	tagTileWidth    = 322
	tagTileHeight   = 323
	tagTileOffsets  = 324
	tagTileLengths  = 325
	tagExtraBands   = 338
	tagSampleFormat = 339
	tagJPEGTables   = 347
	tagPixelScale   = 33550
	tagTiePoints    = 33922
	tagMatrix       = 34264
	tagGeoKeys      = 34735
	tagGeoDoubles   = 34736
	tagGeoText      = 34737
	tagGDALMetadata = 42112
	tagGDALNodata   = 42113
	maxFieldBytes   = 1 << 22 // bytes
)

// file is a TIFF or a BigTIFF.
type file struct {
	r           io.ReaderAt
	size        uint64
	bigEndian   bool
	offsetBytes int // 4 in TIFF, and 8 in BigTIFF
}

// field locates a tag's values in the file. They are read on demand, because a large image has millions of block offsets.
type field struct {
	bytes         int // of one value
	count, offset uint64
}

// fieldBytes maps a TIFF field type to the size of one value.
var fieldBytes = map[uint64]int{1: 1, 2: 1, 3: 2, 4: 4, 6: 1, 7: 1, 8: 2, 9: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}

func (f *file) read(ctx context.Context, offset, length uint64) ([]byte, error) {
	if offset > f.size || length > f.size-offset {
		return nil, raster.ErrTruncated
	}
	data := make([]byte, length)
	return data, raster.ReadAt(ctx, f.r, data, int64(offset))
}

func (f *file) number(data []byte, bytes int) uint64 {
	return raster.Type{Bytes: bytes, BigEndian: f.bigEndian}.Bits(data)
}

// readDirectories returns the tags of each image file directory (IFD).
func readDirectories(ctx context.Context, r io.ReaderAt, size int64) (list []*tags, err error) {
	f := &file{r: r, size: uint64(size), offsetBytes: 4}
	head, err := f.read(ctx, 0, 16)
	if err != nil {
		return nil, err
	}
	if !Is(head) {
		return nil, errors.New("not a TIFF file")
	}
	f.bigEndian = head[0] == 'M'
	if f.number(head[2:], 2) == 43 { // BigTIFF's version number
		f.offsetBytes = 8
	}
	const maxDirectories = 64 // an image, its overviews and their masks
	countBytes, entryBytes := map[int]int{4: 2, 8: 8}[f.offsetBytes], uint64(4+2*f.offsetBytes)
	for offset := f.number(head[f.offsetBytes:], f.offsetBytes); offset != 0 && len(list) < maxDirectories; {
		data, err := f.read(ctx, offset, uint64(countBytes))
		if err != nil {
			return nil, err
		}
		count := min(f.number(data, countBytes), math.MaxUint16)
		offset += uint64(countBytes)
		data, err = f.read(ctx, offset, count*entryBytes+uint64(f.offsetBytes))
		if err != nil {
			return nil, err
		}
		t := &tags{file: f, ctx: ctx, fields: map[uint64]field{}}
		for i := range count {
			entry := data[i*entryBytes:]
			at := field{fieldBytes[f.number(entry[2:], 2)], f.number(entry[4:], f.offsetBytes), f.number(entry[4+f.offsetBytes:], f.offsetBytes)}
			if at.bytes == 0 || at.count == 0 {
				continue
			}
			if at.count <= uint64(f.offsetBytes/at.bytes) { // values that fit are stored in place of the offset
				at.offset = offset + i*entryBytes + uint64(4+f.offsetBytes)
			}
			t.fields[f.number(entry, 2)] = at
		}
		list, offset = append(list, t), f.number(data[count*entryBytes:], f.offsetBytes)
	}
	if list == nil {
		return nil, errors.New("the TIFF holds no image")
	}
	return list, nil
}

// contains reports whether all of a field's values lie within the file.
func (f *file) contains(at field) bool {
	return at.offset <= f.size && at.count <= (f.size-at.offset)/uint64(at.bytes)
}

// element returns one of a field's integers.
func (f *file) element(ctx context.Context, at field, index uint64) (uint64, error) {
	data, err := f.read(ctx, at.offset+index*uint64(at.bytes), uint64(at.bytes))
	if err != nil {
		return 0, err
	}
	return f.number(data, at.bytes), nil
}

// tags is one image file directory, in use only while the file is being opened. Its methods record the first error in err.
type tags struct {
	*file
	ctx    context.Context
	fields map[uint64]field
	err    error
}

func (t *tags) bytes(tag uint64) []byte {
	at, ok := t.fields[tag]
	if !ok || t.err != nil {
		return nil
	}
	if at.count > maxFieldBytes/uint64(at.bytes) {
		t.err = fmt.Errorf("the TIFF is damaged: tag %d has %d values", tag, at.count)
		return nil
	}
	data, err := t.read(t.ctx, at.offset, at.count*uint64(at.bytes))
	t.err = err
	if err != nil {
		return nil
	}
	return data
}

func (t *tags) text(tag uint64) string { return strings.TrimRight(string(t.bytes(tag)), "\x00") }

func (t *tags) integers(tag uint64) (values []uint64) {
	for data, size := t.bytes(tag), t.fields[tag].bytes; len(data) > 0; data = data[size:] {
		values = append(values, t.number(data, size))
	}
	return values
}

func (t *tags) integer(tag, otherwise uint64) uint64 {
	at, ok := t.fields[tag]
	if !ok || t.err != nil {
		return otherwise
	}
	var first uint64
	first, t.err = t.element(t.ctx, at, 0)
	return first
}

func (t *tags) doubles(tag uint64) (values []float64) {
	for _, bits := range t.integers(tag) {
		values = append(values, math.Float64frombits(bits))
	}
	return values
}
