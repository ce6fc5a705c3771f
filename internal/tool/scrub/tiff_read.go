package scrub

import "io"

// Tags and types of TIFF 6, GDAL, XMP and IPTC.
const (
	tagSubfile      = 254
	tagWidth        = 256
	tagHeight       = 257
	tagBits         = 258
	tagDescription  = 270
	tagStripOffsets = 273
	tagBands        = 277
	tagStripLengths = 279
	tagArtist       = 315
	tagTileOffsets  = 324
	tagTileLengths  = 325
	tagXMP          = 700
	tagCopyright    = 33432
	tagIPTC         = 33723
	tagGDALMetadata = 42112

	typeASCII = 2
	typeLong  = 4
	typeLong8 = 16
)

// typeBytes is the size of one value, by its type.
var typeBytes = map[uint16]uint64{1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}

// tiffFile is a TIFF or a BigTIFF.
type tiffFile struct {
	r         io.ReaderAt
	size      uint64
	bigEndian bool
	word      uint64 // the size of an offset in bytes: 4, or 8 in a BigTIFF
	first     uint64 // the offset of the first directory
}

// tiffField is a tag's values, in the file's byte order.
type tiffField struct {
	kind uint16
	data []byte
}

// tiffDirectory is the fields of one image, by tag.
type tiffDirectory map[uint16]tiffField

func openTIFF(r io.ReaderAt, size int64) (*tiffFile, error) {
	const bigTIFF = 43
	f := &tiffFile{r: r, size: uint64(size), word: 4}
	head, err := f.read(0, 16)
	if err != nil {
		return nil, err
	}
	f.bigEndian = head[0] == 'M'
	if f.number(head[2:4]) == bigTIFF {
		f.word = 8
	}
	f.first = f.number(head[f.word:][:f.word])
	return f, nil
}

func (f *tiffFile) read(offset, length uint64) ([]byte, error) {
	if offset > f.size || length > f.size-offset {
		return nil, errDamaged
	}
	data := make([]byte, length)
	_, err := io.ReadFull(io.NewSectionReader(f.r, int64(offset), int64(length)), data)
	return data, err
}

func (f *tiffFile) number(data []byte) uint64 { return decodeInteger(data, f.bigEndian) }

// countBytes is the size of the count of entries that starts a directory.
func (f *tiffFile) countBytes() uint64 { return map[uint64]uint64{4: 2, 8: 8}[f.word] }

// directory reads the fields that are kept or may hold a notice, and the offset of the next directory.
func (f *tiffFile) directory(offset uint64) (d tiffDirectory, next uint64, err error) {
	data, err := f.read(offset, f.countBytes())
	if err != nil {
		return nil, 0, err
	}
	entryBytes := 4 + 2*f.word
	data, err = f.read(offset+f.countBytes(), min(f.number(data), 1<<16)*entryBytes+f.word)
	if err != nil {
		return nil, 0, err
	}
	d = tiffDirectory{}
	for ; uint64(len(data)) > f.word; data = data[entryBytes:] {
		tag, kind, count, value := uint16(f.number(data[:2])), uint16(f.number(data[2:4])), f.number(data[4:][:f.word]), data[4+f.word:][:f.word]
		length := min(count, f.size) * typeBytes[kind]
		if _, repeated := d[tag]; length == 0 || !keptTags[tag] && (repeated || !noticeTags[tag]) {
			continue
		}
		if length <= f.word { // short values are stored in the offset field
			d[tag] = tiffField{kind, value[:length]}
		} else if values, err := f.read(f.number(value), length); err == nil {
			d[tag] = tiffField{kind, values}
		} else if err != errDamaged { // skip a field that points outside the file: the reader did not need it
			return nil, 0, err
		}
	}
	return d, f.number(data), nil
}

func (f *tiffFile) integers(field tiffField) (values []uint64) {
	for data, size := field.data, typeBytes[field.kind]; len(data) > 0; data = data[size:] {
		values = append(values, f.number(data[:size]))
	}
	return values
}

// integer returns a field's first value, or 0.
func (f *tiffFile) integer(field tiffField) uint64 {
	return f.number(field.data[:typeBytes[field.kind]])
}
