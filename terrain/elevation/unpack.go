package elevation

import (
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

	"github.com/scarp3d/scarp/internal/codec/zipfile"
	"github.com/scarp3d/scarp/terrain/internal/limits"
	"github.com/scarp3d/scarp/terrain/internal/raster"
)

// Files are unpacked into memory, and only to the length that their headers state.

func (in input) with(content []byte) input {
	in.r, in.size, in.remote = bytes.NewReader(content), int64(len(content)), false
	return in
}

// holding returns the input with a stream of some length as its content.
func (in input) holding(r io.Reader, length int64) (input, error) {
	if err := zipfile.CheckUnpacked(length, min(limits.Unpacked, in.room)); err != nil {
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
	archive, err := zipfile.Open(in.r, in.size, in.room)
	if err != nil {
		return in, err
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
	if length/zipfile.DeflateRatio > in.size {
		return in, raster.ErrTruncated
	}
	if in.extension() == ".gz" {
		in.name = strings.TrimSuffix(in.name, path.Ext(in.name))
	}
	return in.holding(unpacker, length)
}
