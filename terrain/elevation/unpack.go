package elevation

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/scarp3d/scarp/terrain/internal/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Files are unpacked into memory, and only to the length that their headers state.

var errOverLimit = errors.New("over the limit")

func checkUnpacked(length, most int64) error {
	if length > most || length < 0 {
		return fmt.Errorf("it unpacks to %d MB, %w of %d MB; unpack it first", uint64(length)>>20, errOverLimit, most>>20)
	}
	return nil
}

func (in input) with(content []byte) input {
	in.r, in.size, in.remote = bytes.NewReader(content), int64(len(content)), false
	return in
}

// holding returns the input with a stream of some length as its content.
func (in input) holding(r io.Reader, length int64) (input, error) {
	if err := checkUnpacked(length, min(limits.Unpacked, in.room)); err != nil {
		return in, err
	}
	data := make([]byte, length)
	if _, err := io.ReadFull(r, data); err != nil {
		return in, fmt.Errorf("it is truncated or damaged: %w", err)
	}
	// The checksum is at the end.
	if _, err := io.ReadFull(r, make([]byte, 1)); err != io.EOF {
		return in, cmp.Or(err, errors.New("it is longer than it says; unpack it first"))
	}
	return in.with(data), nil
}

// unzipped returns a zip file as a folder.
func (in input) unzipped() (input, error) {
	archive, err := zip.NewReader(in.r, in.size)
	if err != nil {
		return in, fmt.Errorf("the zip file is truncated or damaged: %w", err)
	}
	var total int64
	for _, file := range archive.File {
		if file.UncompressedSize64/limits.DeflateRatio > min(file.CompressedSize64, uint64(in.size)) && file.Method <= zip.Deflate {
			return in, fmt.Errorf("the zip file is truncated or damaged: it cannot hold the %d bytes of %q", file.UncompressedSize64, file.Name)
		}
		total += int64(min(file.UncompressedSize64, 1<<40))
		if err := checkUnpacked(total, in.room); err != nil {
			return in, err
		}
	}
	return input{fsys: archive, name: ".", depth: in.depth, room: in.room}, nil
}

// gunzipped returns the content of a gzip file, whose last four bytes are its length.
func (in input) gunzipped(ctx context.Context) (input, error) {
	unpacker, err := gzip.NewReader(in.stream())
	if err != nil {
		return in, err
	}
	var tail [4]byte
	if err := raster.ReadAt(ctx, in.r, tail[:], in.size-4); err != nil {
		return in, err
	}
	length := int64(binary.LittleEndian.Uint32(tail[:]))
	if length/limits.DeflateRatio > in.size {
		return in, raster.ErrTruncated
	}
	if in.extension() == ".gz" {
		in.name = strings.TrimSuffix(in.name, path.Ext(in.name))
	}
	return in.holding(unpacker, length)
}
