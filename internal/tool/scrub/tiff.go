package scrub

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/gpu"
)

// keptTags are those that say how pixels are stored, and where on the Earth they lie.
var keptTags = func() map[uint16]bool {
	kept := map[uint16]bool{}
	for _, tag := range []uint16{
		tagSubfile, tagWidth, tagHeight, tagBits, tagBands, tagStripOffsets, tagStripLengths, tagTileOffsets, tagTileLengths,
		259, 262, 266, 278, 284, 292, 293, 317, // compression, photometric, fill order, rows in a strip, planes, fax options, predictor
		282, 283, 296, // resolution, which baseline TIFF requires
		320, 322, 323, 338, 339, // palette, tile size, extra samples, sample format
		347, 529, 530, 531, 532, // JPEG tables, YCbCr
		33550, 33922, 34264, 34735, 34736, 34737, // GeoTIFF
		tagGDALMetadata, 42113, // and GDAL's nodata
	} {
		kept[tag] = true
	}
	return kept
}()

// scrubTIFF writes all directories first and then the strips or tiles in their original order, so that a
// cloud-optimised GeoTIFF (COG) can still be streamed.
func scrubTIFF(w io.Writer, r io.ReaderAt, size int64, role Role) error {
	f, err := openTIFF(r, size)
	if err != nil {
		return err
	}
	images, err := f.drawnImages(role)
	if err != nil {
		return err
	}
	var notices imageNotices
	var metadata string
	notices.addTags(images[0])
	metadata, notices.rights = scrubGDALMetadata(images[0][tagGDALMetadata].data, notices.rights)
	var used []byteRange
	blocks := make([][]byteRange, len(images))
	for i, d := range images {
		maps.DeleteFunc(d, func(tag uint16, _ tiffField) bool { return !keptTags[tag] || tag == tagGDALMetadata })
		blocks[i] = f.blocks(d)
		used = append(used, blocks[i]...)
	}
	for tag, text := range map[uint16]string{tagGDALMetadata: metadata, tagCopyright: strings.Join(notices.lines(), "\n")} {
		if text != "" {
			images[0][tag] = tiffField{typeASCII, []byte(text + "\x00")}
		}
	}

	packed := packRanges(used)
	var head []byte
	for range 2 { // the first pass finds where the blocks will start
		for i, d := range images {
			f.placeBlocks(d, blocks[i], packed, uint64(len(head)))
		}
		head = f.encode(images)
	}
	if last := len(packed.ranges) - 1; f.word == 4 && last >= 0 && uint64(len(head))+packed.newOffset(packed.ranges[last].end) > 1<<32 {
		return errors.New("its copy would be too large for a TIFF; convert it with: gdal_translate -of COG -co BIGTIFF=YES IN.tif OUT.tif")
	}
	_, err = w.Write(head)
	buffer := make([]byte, 1<<20)
	for _, s := range packed.ranges {
		if err == nil {
			_, err = io.CopyBuffer(struct{ io.Writer }{w}, io.NewSectionReader(r, int64(s.start), int64(s.end-s.start)), buffer)
		}
	}
	return err
}

// drawnImages returns the first image, and those of its overviews and masks that a role reads. Thumbnails and further pages are left out.
func (f *tiffFile) drawnImages(role Role) ([]tiffDirectory, error) {
	const maxDirectories, overview, mask = 64, 1, 4 // the last two are bits of NewSubfileType
	first, next, err := f.directory(f.first)
	if err != nil {
		return nil, err
	}
	images := []tiffDirectory{first}
	withOverviews := role == Heights || max(f.integer(first[tagWidth]), f.integer(first[tagHeight])) > gpu.MaxTextureSize
	for read := 1; role != Texture && next != 0 && read < maxDirectories; read++ {
		var d tiffDirectory
		d, next, err = f.directory(next)
		if err != nil {
			return nil, err
		}
		same := func(tag uint16) bool { return max(f.integer(d[tag]), 1) == max(f.integer(first[tag]), 1) }
		switch kind := f.integer(d[tagSubfile]); {
		case kind&(overview|mask) == 0:
			return images, nil
		case kind&mask != 0 && (withOverviews || same(tagWidth)), withOverviews && same(tagBands) && same(tagBits):
			images = append(images, d)
		}
	}
	return images, nil
}

// blockTags returns the tags that list an image's strips or tiles.
func blockTags(d tiffDirectory) (offsets, lengths uint16) {
	if _, tiled := d[tagTileOffsets]; tiled {
		return tagTileOffsets, tagTileLengths
	}
	return tagStripOffsets, tagStripLengths
}

// blocks returns where an image's strips or tiles are. One that a sparse file leaves out is empty.
func (f *tiffFile) blocks(d tiffDirectory) []byteRange {
	offsetsTag, lengthsTag := blockTags(d)
	offsets, lengths := f.integers(d[offsetsTag]), f.integers(d[lengthsTag])
	ranges := make([]byteRange, min(len(offsets), len(lengths)))
	for i := range ranges {
		start := min(offsets[i], f.size)
		ranges[i] = byteRange{start, start + min(lengths[i], f.size-start)}
	}
	return ranges
}

// placeBlocks rewrites a directory's block offsets for packed data that begins at the file offset start.
func (f *tiffFile) placeBlocks(d tiffDirectory, blocks []byteRange, packed packedRanges, start uint64) {
	kind := map[uint64]uint16{4: typeLong, 8: typeLong8}[f.word]
	var offsets, lengths []byte
	for _, block := range blocks {
		var offset uint64
		if block != (byteRange{}) {
			offset = start + packed.newOffset(block.start)
		}
		offsets, lengths = f.appendNumber(offsets, offset, f.word), f.appendNumber(lengths, block.end-block.start, f.word)
	}
	offsetsTag, lengthsTag := blockTags(d)
	d[offsetsTag], d[lengthsTag] = tiffField{kind, offsets}, tiffField{kind, lengths}
}

func (f *tiffFile) appendNumber(out []byte, value, size uint64) []byte {
	if f.bigEndian {
		return append(out, be.AppendUint64(nil, value)[8-size:]...)
	}
	return append(out, le.AppendUint64(nil, value)[:size]...)
}

// encode returns a file's header, and each directory followed by its values.
func (f *tiffFile) encode(images []tiffDirectory) []byte {
	out := f.appendNumber([]byte(map[bool]string{false: "II", true: "MM"}[f.bigEndian]), 41+f.word/4, 2) // 42, or 43 for BigTIFF
	if f.word == 8 {
		out = f.appendNumber(f.appendNumber(out, f.word, 2), 0, 2)
	}
	out = f.appendNumber(out, 2*f.word, f.word)
	for i, d := range images {
		out = f.appendNumber(out, uint64(len(d)), f.countBytes())
		valuesAt := uint64(len(out)) + uint64(len(d))*(4+2*f.word) + f.word
		var values []byte
		for _, tag := range slices.Sorted(maps.Keys(d)) {
			field := d[tag]
			length := uint64(len(field.data))
			out = f.appendNumber(f.appendNumber(f.appendNumber(out, uint64(tag), 2), uint64(field.kind), 2), length/typeBytes[field.kind], f.word)
			if length <= f.word {
				out = append(append(out, field.data...), bytes.Repeat([]byte{0}, int(f.word-length))...)
			} else {
				out = f.appendNumber(out, valuesAt+uint64(len(values)), f.word)
				values = append(append(values, field.data...), make([]byte, length%2)...) // offsets are even
			}
		}
		var next uint64
		if i+1 < len(images) {
			next = valuesAt + uint64(len(values))
		}
		out = append(f.appendNumber(out, next, f.word), values...)
	}
	return out
}
